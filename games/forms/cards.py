from dataclasses import replace
from typing import Any

from django import forms
from django.conf.locale import LANG_INFO
from django.contrib.auth.models import AnonymousUser

from games.forms.fields import LineField
from games.forms.importing import ListSourceForm
from games.models import CardSet, WordList
from games.models.keepers import Keeper
from games.rules.cards import WORD_SIZES, Game, Grid
from games.rules.errors import RefusalError
from games.rules.limits import MAX_CARDS, MAX_FREE_TEXT_LENGTH, MAX_NAME_LENGTH
from games.rules.quotas import fillable_grids, recipe_for
from games.rules.wordlists import Pool
from games.services.cards import check_count, draft_set

PASTE, STORED = "paste", "list"
_BALL_GAMES = (Game.BALL_75, Game.BALL_90)
_LANGUAGES = sorted(
    [
        *(
            (code, str(info["name"]))
            for code, info in LANG_INFO.items()
            if len(code) == 2 and "name" in info
        ),
        ("zh-CN", "Chinese, simplified"),
        ("zh-TW", "Chinese, traditional"),
    ],
    key=lambda language: language[1],
)


def _count_field(label: str, initial: int) -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        initial=initial,
        min_value=1,
        max_value=MAX_CARDS,
        error_messages={
            "min_value": "The number of cards must be at least 1.",
            "max_value": f"A set holds at most {MAX_CARDS:,} cards.",
        },
    )


class NewSetForm(ListSourceForm):
    """After validation, `draft` is the unsaved set, if the choices describe one."""

    source = forms.ChoiceField(
        label="What goes on the cards?",
        choices=[
            (PASTE, "My own words"),
            (STORED, "A saved list"),
            *((game.value, game.label) for game in _BALL_GAMES),
        ],
        initial=PASTE,
        widget=forms.RadioSelect,
    )
    word_list = forms.ModelChoiceField(
        WordList.objects.none(),
        label="List",
        to_field_name="slug",
        required=False,
        empty_label="Choose a list",
    )
    title = LineField(max_length=MAX_NAME_LENGTH, required=False)
    count = _count_field("Number of cards", 30)
    size = forms.TypedChoiceField(
        label="Grid",
        choices=[("", "Automatic"), *((n, f"{n}×{n}") for n in WORD_SIZES)],
        coerce=int,
        empty_value=None,
        required=False,
    )
    free_centre = forms.BooleanField(initial=True, required=False)
    free_text = LineField(
        label="Text of the free square",
        max_length=MAX_FREE_TEXT_LENGTH,
        initial="FREE",
        required=False,
    )
    clues_on_cards = forms.BooleanField(
        label="Put the clues on the cards, and have the caller read the entries", required=False
    )
    language = forms.ChoiceField(
        choices=[("", "The list's own, or English"), *_LANGUAGES],
        required=False,
        help_text="For hyphenation, and the forms of Chinese characters.",
    )
    seed = LineField(
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text="The same seed deals the same cards again.",
    )
    save_list = forms.BooleanField(label="Also save this list under My lists", required=False)

    def __init__(self, *args: Any, keeper: Keeper, **options: Any) -> None:
        super().__init__(*args, **options)
        self.keeper = keeper
        self.draft: CardSet | None = None
        chooser = self.fields["word_list"]
        assert isinstance(chooser, forms.ModelChoiceField)
        chooser.queryset = WordList.objects.visible_to(keeper.user or AnonymousUser())
        self.fields["title"].widget.attrs["dir"] = "auto"

    def clean(self) -> dict[str, Any]:
        source = self.cleaned_data.get("source")
        # Read even when another source is chosen, so that a chosen file survives an error.
        super().clean()
        if source != PASTE:
            self.errors.pop("text", None)
            self.errors.pop("file", None)
        if source in _BALL_GAMES:
            self.draft = self._draft(Game(source))
        elif pool := self._chosen_pool():
            self.draft = self._word_draft(pool)
        if self.draft and "count" in self.cleaned_data:
            try:
                check_count(self.draft, self.cleaned_data["count"])
            except RefusalError as error:
                self.add_error("count", str(error))
        return self.cleaned_data

    @property
    def pasted_pool(self) -> Pool | None:
        """The pasted or uploaded list, if that is what the cards are made from."""
        if self.cleaned_data.get("source") != PASTE or not self.reading:
            return None
        pool = self._in_chosen_language(self.reading.pool)
        return replace(pool, name=self.cleaned_data.get("title") or pool.name)

    @property
    def size_note(self) -> str:
        """Says so when the form, and not the user, chose a smaller grid."""
        draft = self.draft
        if not draft or not draft.pool or self.cleaned_data.get("size") or draft.size == 5:
            return ""
        return (
            f"The cards are {draft.grid}, the largest grid that these "
            f"{len(draft.pool.entries):,} entries can fill."
        )

    @property
    def folded_errors(self) -> bool:
        return bool(self.errors.keys() & {"free_text", "clues_on_cards", "language", "seed"})

    def _chosen_pool(self) -> Pool | None:
        if self.cleaned_data.get("source") != STORED:
            return self.pasted_pool
        word_list: WordList | None = self.cleaned_data.get("word_list")
        if word_list:
            return self._in_chosen_language(word_list.to_pool())
        if "word_list" not in self.errors:
            self.add_error("word_list", "Choose a list.")
        return None

    def _in_chosen_language(self, pool: Pool) -> Pool:
        return replace(pool, language=self.cleaned_data.get("language") or pool.language)

    def _word_draft(self, pool: Pool) -> CardSet | None:
        if self.cleaned_data["clues_on_cards"]:
            if not pool.has_clues:
                self.add_error("clues_on_cards", "This list has no clues to put on the cards.")
            pool = pool.with_clues_on_cards()
        free_centre = self.cleaned_data["free_centre"]
        size = self.cleaned_data.get("size") or _largest_size(pool, free_centre)
        try:
            recipe_for(pool, Grid.of(Game.WORDS, size, free_centre))
        except RefusalError as error:
            self.add_error("size", str(error))
            return None
        return self._draft(Game.WORDS, pool=pool, size=size, free_centre=free_centre)

    def _draft(self, game: Game, pool: Pool | None = None, **grid: Any) -> CardSet:
        return draft_set(
            game=game,
            pool=pool,
            free_text=self.cleaned_data.get("free_text") or "FREE",
            title=self.cleaned_data.get("title") or (pool.name if pool else ""),
            seed=self.cleaned_data.get("seed", ""),
            keeper=self.keeper,
            **grid,
        )


def _largest_size(pool: Pool, free_centre: bool) -> int:
    """The largest size that a list fills, or else the one whose refusal is the most use."""
    fillable = fillable_grids(pool)
    grids = [Grid.of(Game.WORDS, size, free_centre) for size in WORD_SIZES]
    fitting = [grid for grid in grids if grid in fillable]
    within_reach = [grid for grid in grids if grid.items_per_card <= len(pool.entries)]
    return (fitting or within_reach or grids[:1])[-1].rows


class MoreCardsForm(forms.Form):
    count = _count_field("More cards", 20)
