"""HiLow sessions, to look at only: the boards are made from their games."""

from django.contrib import admin
from django.http import HttpRequest

from games.language.lazy import gettext_lazy
from games.models import HiLowGame, HiLowSession
from games.rules.playing_cards import write_cards


class _GameInline(admin.TabularInline):
    model = HiLowGame
    fields = ["cards_seen", "guesses", "outcome", "stake", "prize", "ended_at"]
    readonly_fields = ["cards_seen"]
    ordering = ["pk"]
    can_delete = False

    @admin.display(description=gettext_lazy("Cards seen"))
    def cards_seen(self, game: HiLowGame) -> str:
        # Never the deck, since an admin plays too.
        return write_cards(game.state.seen) if game.deck else ""


@admin.register(HiLowSession)
class HiLowSessionAdmin(admin.ModelAdmin):
    list_display = ["__str__", "user", "points", "peak", "started_at", "ended_at"]
    list_select_related = ["user"]
    search_fields = ["user__username"]
    inlines = [_GameInline]
    view_on_site = False  # That page is its player's alone.

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: HiLowSession | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: HiLowSession | None = None) -> bool:
        return False
