"""A game from the planner, on its way to the cards and the room that are to play it."""

from typing import Any

from django import forms
from django.http import QueryDict

from games.forms.patterns import PatternField
from games.language import gettext as _
from games.language import ngettext
from games.models import CardSet
from games.rules.cards import WORD_SIZES, Game, Grid
from games.rules.limits import MAX_ENTRIES
from games.rules.odds import Question
from games.rules.patterns import carried_over


def planned_query(question: Question) -> dict[str, Any]:
    """What `PlannedCardsForm` reads."""
    grid = question.grid
    query = {"game": grid.game.value, "count": question.cards, "pattern": question.pattern.key}
    if not grid.spec.has_balls:
        query |= {"size": grid.rows, "words": question.items, "no_free": not grid.free_centre}
    return query


class PlannedCardsForm(forms.Form):
    """The address of the form that makes cards. It is valid only if it names a plan."""

    count = forms.IntegerField(required=False, min_value=1)
    words = forms.IntegerField(required=False, min_value=1, max_value=MAX_ENTRIES)
    no_free = forms.BooleanField(required=False)

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query)
        game = next((game for game in Game if game == query.get("game")), Game.WORDS)
        size = next((size for size in WORD_SIZES if str(size) == query.get("size")), 5)
        self.grid = Grid.of(game, size, not self["no_free"].data)
        self.fields["pattern"] = PatternField(self.grid)

    def choices(self) -> dict[str, Any]:
        """What the form that makes cards starts with."""
        self.full_clean()
        count = {"count": count} if (count := self.cleaned_data.get("count")) else {}
        return count | ({"free_centre": False} if self.cleaned_data["no_free"] else {})

    def carry_into(self, draft: CardSet) -> str:
        """Give a set the plan's pattern, and say so if its game is not the one planned."""
        if not self.is_valid():
            return ""
        pattern = carried_over(self.cleaned_data["pattern"], self.grid, draft.grid)
        draft.pattern = pattern.key
        words, entries = self.cleaned_data["words"], len(draft.items)
        if draft.grid != self.grid:
            return _(
                "These are not the cards that you planned, so look at the game’s length again."
            )
        if words and words != entries:
            return ngettext(
                "The plan was for %(count)s word and this list has %(entries)s, so look "
                "at the game’s length again.",
                "The plan was for %(count)s words and this list has %(entries)s, so look "
                "at the game’s length again.",
                words,
                entries=entries,
            )
        return ""


class PlannedRoomForm(forms.Form):
    """Cleans to arguments of `open_room`. What is missing or wrong is left to the set."""

    def __init__(self, card_set: CardSet, data: QueryDict) -> None:
        super().__init__(data)
        self.fields["pattern"] = PatternField(card_set.grid)
        self.fields["cards"] = forms.IntegerField(min_value=1, max_value=card_set.card_count)

    def clean_pattern(self) -> str:
        return str(self.cleaned_data["pattern"].key)
