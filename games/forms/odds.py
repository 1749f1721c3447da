from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.http import QueryDict

from games.forms.fields import offer_lists
from games.forms.patterns import PatternField
from games.language.lazy import gettext_lazy
from games.models import CardSet, User, WordList
from games.rules.cards import READY_GAMES, WORD_SIZES, Game, Grid
from games.rules.errors import RefusalError
from games.rules.limits import MAX_ENTRIES, USUAL_CARDS
from games.rules.odds import Odds, Question, check_cards, check_words
from games.rules.patterns import built_in_patterns, pattern_for
from games.rules.planning import OPEN_GRIDS, Plan, fit_new_list, fit_patterns, forecast
from games.rules.quotas import fillable_grids, recipe_for
from games.rules.wordlists import Pool
from games.services.odds import set_odds, set_question

_ONE_TAB_ONLY = ("minutes", "size", "no_free", "pattern", "pattern_squares", "picked_on")


class GameForm(forms.Form):
    """A game chosen in a link, or that of a stored set. What the link leaves out has a default."""

    game = forms.ChoiceField(
        label=gettext_lazy("Game"),
        choices=[
            (game.value, gettext_lazy(game.spec.label)) for game in (*READY_GAMES, Game.WORDS)
        ],
        widget=forms.RadioSelect,
    )
    cards = forms.IntegerField(
        label=gettext_lazy("Cards in play"), widget=forms.NumberInput({"min": 1})
    )

    def __init__(
        self, query: QueryDict, card_set: CardSet | None, defaults: Mapping[str, object]
    ) -> None:
        self.query = query.copy()
        if card_set and "pattern" in defaults:
            self.query.setdefault("pattern", card_set.pattern)
        for name, value in defaults.items():
            self.query.setdefault(name, str(value))
        super().__init__(self.query)
        self.card_set = card_set
        if card_set:
            del self.fields["game"]

    @property
    def grid(self) -> Grid:
        """Known before the form is checked, since the choice of patterns depends on it."""
        if self.card_set:
            return self.card_set.grid
        game = next((game for game in Game if game == self.query["game"]), Game.BALL_75)
        size = next((size for size in WORD_SIZES if str(size) == self.query.get("size")), 5)
        return Grid.of(game, size, not ("no_free" in self.fields and self["no_free"].data))

    @property
    def games(self) -> list[tuple[Any, Game]]:
        """Each radio button, with its game."""
        return [(button, Game(button.data["value"])) for button in self["game"]]

    def clean_cards(self) -> int:
        cards: int = self.cleaned_data["cards"]
        try:
            check_cards(cards, in_set=self.card_set.card_count if self.card_set else None)
        except RefusalError as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return cards


class _PlannerForm(GameForm):
    list = forms.ModelChoiceField(
        WordList.objects.none(),
        label=gettext_lazy("List"),
        to_field_name="slug",
        required=False,
        empty_label=gettext_lazy("A new list"),
    )
    seconds = forms.IntegerField(label=gettext_lazy("Seconds a call"), min_value=1, max_value=3_600)
    deck = forms.IntegerField(label=gettext_lazy("Pictures in the deck"), required=False)

    defaults: Mapping[str, object]

    def __init__(
        self, query: QueryDict, card_set: CardSet | None, user: User | AnonymousUser
    ) -> None:
        defaults = {"seconds": 20, **self.defaults}
        if "words" in query or "list" in query:
            defaults["game"] = Game.WORDS
        if card_set:
            defaults["cards"] = card_set.card_count
        super().__init__(query, card_set, defaults)
        self.query.setdefault("deck", str(max(game.spec.deck for game in Game)))
        self.pool: Pool | None = None
        offer_lists(self.fields["list"], user)

    def clean(self) -> dict[str, Any]:
        # The page hides the fields that do not apply, so an error in one could not be mended.
        if self.card_set or not self.grid.spec.deck:
            self._ignore("deck")
        else:
            self._check("deck", lambda: check_words(self._deck, self.grid))
        if self.card_set or self.grid.spec.has_own_grid:
            self._ignore("list", "words", "size")
        elif word_list := self.cleaned_data.get("list"):
            self._ignore("words")
            self.pool = word_list.to_pool()
            self._check("list", self.check_pool)
        elif "words" in self.cleaned_data:
            self._check("words", self.check_words)
        return self.cleaned_data

    @property
    def _deck(self) -> int:
        """How many pictures there are to call, in a game that has a deck. Otherwise 0."""
        usual, given = self.grid.spec.deck, self.cleaned_data.get("deck")
        return usual and (usual if given is None else given)

    def check_pool(self) -> None:
        raise NotImplementedError

    def check_words(self) -> None:
        raise NotImplementedError

    def question(self, grid: Grid) -> Question:
        """The question asked, about any line if the form has no pattern."""
        pattern = self.cleaned_data.get("pattern") or pattern_for(grid, "line")
        cards = self.cleaned_data["cards"]
        if self.card_set:
            return set_question(self.card_set, pattern, cards)
        if self.pool:
            return Question(grid, pattern, cards, len(self.pool.entries), self.pool)
        items = len(grid.spec.balls) or self._deck or self.cleaned_data["words"]
        return Question(grid, pattern, cards, items)

    def carried(self) -> Sequence[tuple[str, str]]:
        """What only the other tab asks, which this one keeps for the way back."""
        names = [name for name in _ONE_TAB_ONLY if name.removesuffix("_squares") not in self.fields]
        if "pattern" in self.fields:
            names.remove("picked_on")
        return [(name, value) for name in names for value in self.query.getlist(name)]

    def tab_query(self) -> QueryDict:
        """The whole question, since the tabs have different defaults."""
        query = self.query.copy()
        if not self.grid.spec.deck:
            del query["deck"]
        if "pattern" in self.fields:
            query["picked_on"] = str(self.grid)
        if not query.get("words") or self.grid.spec.has_own_grid:
            query.pop("words", None)
        elif "size" not in query and (words := self.cleaned_data.get("words")):
            filled = [grid.rows for grid in OPEN_GRIDS if grid.items_per_card <= words]
            query["size"] = str(max(filled, default=min(WORD_SIZES)))
        return query

    def _ignore(self, *names: str) -> None:
        for name in names:
            self.errors.pop(name, None)

    def _check(self, name: str, check: Callable[[], None]) -> None:
        try:
            check()
        except RefusalError as refusal:
            self.add_error(name, str(refusal))


class LengthForm(_PlannerForm):
    """How long will this game last?"""

    words = forms.IntegerField(label=gettext_lazy("List size"))
    size = forms.ChoiceField(
        label=gettext_lazy("Grid"), choices=[(n, f"{n}×{n}") for n in WORD_SIZES]
    )
    no_free = forms.BooleanField(label=gettext_lazy("No free square"), required=False)

    defaults = {
        "game": Game.BALL_75,
        "cards": USUAL_CARDS,
        "words": 40,
        "size": 5,
        "pattern": "line",
    }

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        grid = self.grid
        self.fields["pattern"] = PatternField(grid)
        # A pattern that was picked for another grid gives way, rather than being an error.
        kept = [pattern.key for pattern in built_in_patterns(grid)]
        picked, picked_on = self["pattern"].data, self.query.get("picked_on")
        is_built_in = any(picked in game.spec.patterns for game in Game)
        if picked_on is not None and picked not in kept and (is_built_in or picked_on != str(grid)):
            self.query["pattern"] = kept[0]

    def check_pool(self) -> None:
        assert self.pool
        recipe_for(self.pool, self.grid)

    def check_words(self) -> None:
        check_words(self.cleaned_data["words"], self.grid)

    def asked(self) -> Question:
        """The question without a stored set's cards, which are slow to read."""
        if not self.card_set:
            return self.question(self.grid)
        chosen = self.cleaned_data
        return Question(self.grid, chosen["pattern"], chosen["cards"], len(self.card_set.items))

    def odds(self) -> Odds:
        if self.card_set:
            return set_odds(self.card_set, self.cleaned_data["pattern"], self.cleaned_data["cards"])
        return forecast(self.question(self.grid))


class FitForm(_PlannerForm):
    """Which game lasts this long?"""

    minutes = forms.FloatField(
        label=gettext_lazy("Minutes to fill"), min_value=0.1, max_value=1_440
    )
    words = forms.IntegerField(
        label=gettext_lazy("Longest list"),
        required=False,
        help_text=gettext_lazy("In words. Leave it empty for any length."),
    )

    defaults = {"game": Game.WORDS, "cards": 25, "minutes": 10}

    def check_pool(self) -> None:
        assert self.pool
        if not fillable_grids(self.pool):
            recipe_for(self.pool, OPEN_GRIDS[0])

    def check_words(self) -> None:
        if self.cleaned_data["words"] is not None:
            check_words(self.cleaned_data["words"], OPEN_GRIDS[0])

    @property
    def calls(self) -> float:
        return float(self.cleaned_data["minutes"] * 60 / self.cleaned_data["seconds"])

    def plans(self) -> Sequence[Plan]:
        if self.card_set or self.grid.spec.has_own_grid:
            return fit_patterns([self.question(self.grid)], self.calls)
        if self.pool:
            return fit_patterns([*map(self.question, fillable_grids(self.pool))], self.calls)
        most_words = self.cleaned_data["words"] or MAX_ENTRIES
        return fit_new_list(self.cleaned_data["cards"], self.calls, most_words)
