from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.admin.deleting import AdminOfRooms
from games.models import CardSet


@admin.register(CardSet)
class CardSetAdmin(AdminOfRooms):
    """To find a set and delete it. Nobody changes one, so that it always reprints the same."""

    list_display = ["__str__", "code", "game", "card_count", "owner", "created_at"]
    list_filter = ["game"]
    search_fields = ["title", "code", "owner__username"]
    fields = ["title", "code", "game", "card_count", "owner", "created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[CardSet]:
        return CardSet.objects.select_related("owner").defer("snapshot")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
