"""The admin. Importing a module here registers its models."""

from django.contrib import admin

from games.admin import accounts, cards, entries, hilow, rooms, wordlists
from games.language.lazy import gettext_lazy

__all__ = ["accounts", "cards", "entries", "hilow", "rooms", "wordlists"]

admin.site.site_header = admin.site.site_title = gettext_lazy("Bingosite admin")
