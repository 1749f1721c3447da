from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.services.deleting import delete_with_rooms


class AdminOfRooms(admin.ModelAdmin):
    """For a table whose rows are rooms, or take rooms with them when they are deleted."""

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        delete_with_rooms(self.model.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        delete_with_rooms(queryset)
