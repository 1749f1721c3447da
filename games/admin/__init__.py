"""The admin. Importing a module here registers its models."""

from django.contrib import admin

from games.admin import accounts, cards, entries, hilow, rooms, wordlists

__all__ = ["accounts", "cards", "entries", "hilow", "rooms", "wordlists"]

admin.site.site_header = admin.site.site_title = "Bingosite admin"
