"""The admin. Importing a module here registers its models."""

from games.admin import accounts, hilow, rooms

__all__ = ["accounts", "hilow", "rooms"]
