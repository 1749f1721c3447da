"""The admin. Importing a module here registers its models."""

from games.admin import accounts, hilow

__all__ = ["accounts", "hilow"]
