from django.contrib import admin
from django.http import HttpRequest

from games.admin.deleting import AdminOfRooms
from games.models import Room


@admin.register(Room)
class RoomAdmin(AdminOfRooms):
    """To find a room and delete it. Only its host changes it."""

    list_display = ["code", "card_set", "owner", "mode", "created_at"]
    list_select_related = ["card_set", "owner"]
    search_fields = ["code", "card_set__title", "owner__username"]
    fields = ["code", "card_set", "owner", "mode", "locked", "created_at"]
    view_on_site = False  # That page is its host's alone.

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Room | None = None) -> bool:
        return False
