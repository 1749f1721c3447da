from dataclasses import replace
from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe

from games.forms._corrections import languages
from games.forms._picture_field import PictureField
from games.forms.fields import LineField, offer_lists
from games.forms.importing import ListSourceForm
from games.forms.printing import PrintOptionsForm
from games.importing.choices import Choices
from games.language import gettext as _
from games.language.lazy import gettext_lazy, ngettext_lazy
from games.models import CardSet, WordList
from games.models.keepers import Keeper
from games.rules.cards import BALL_GAMES, READY_GAMES, WORD_SIZES, Game
from games.rules.limits import MAX_CARDS, MAX_FREE_TEXT_LENGTH, MAX_NAME_LENGTH, USUAL_CARDS
from games.rules.pictures import is_built_in, photo_key
from games.rules.wordlists import Pool
from games.services._decks import deck_text
from games.services.photos import photo_is_gone
from games.services.set_plans import SetPlan, plan_set

PASTE = "paste"
STORED = "list"
_SOURCES = ("text", "file", "kept_file")
# The fields that are arguments of `plan_set`.
_FOLDED = ("clues_on_cards", "free_text", "free_picture", "language", "seed")
_PLANNED = ("count", "size", "title", "blank", "shuffle", *_FOLDED)


def _count_field(label: Any, initial: int) -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        initial=initial,
        min_value=1,
        max_value=MAX_CARDS,
        error_messages={
            "min_value": gettext_lazy("The number of cards must be at least 1."),
            "max_value": ngettext_lazy(
                "A set holds at most %(count)s card.",
                "A set holds at most %(count)s cards.",
                MAX_CARDS,
            ),
        },
    )


def with_sign_up_link(refusal: str, back_to: str) -> str:
    address = reverse("signup", query={"next": back_to})
    cure = _(
        '<a href="%(address)s">Sign up</a>, which is free, to make up to %(most)s.',
        address=escape(address),
        most=MAX_CARDS,
    )
    return format_html("{} {}", refusal, mark_safe(cure))


class NewSetForm(ListSourceForm):
    """After validation, `plan` is what the choices come to, if they name a game or a list."""

    source = forms.ChoiceField(
        label=gettext_lazy("What goes on the cards?"),
        choices=[
            (PASTE, gettext_lazy("My own words")),
            (STORED, gettext_lazy("A saved list")),
            *((game.value, gettext_lazy(game.spec.label)) for game in READY_GAMES),
        ],
        initial=PASTE,
        widget=forms.RadioSelect,
    )
    word_list = forms.ModelChoiceField(
        WordList.objects.none(),
        label=gettext_lazy("List"),
        to_field_name="slug",
        required=False,
        empty_label=gettext_lazy("Choose a list"),
    )
    title = LineField(label=gettext_lazy("Title"), max_length=MAX_NAME_LENGTH, required=False)
    count = _count_field(gettext_lazy("Number of cards"), USUAL_CARDS)
    size = forms.TypedChoiceField(
        label=gettext_lazy("Grid"),
        choices=[("", gettext_lazy("Automatic")), *((n, f"{n}×{n}") for n in WORD_SIZES)],
        coerce=int,
        empty_value=None,
        required=False,
    )
    free_centre = forms.BooleanField(
        label=gettext_lazy("Free centre"), initial=True, required=False
    )
    free_text = LineField(
        label=gettext_lazy("Text of the free square"),
        max_length=MAX_FREE_TEXT_LENGTH,
        initial=gettext_lazy("FREE"),
        required=False,
    )
    free_picture = PictureField(label=gettext_lazy("Its picture"), required=False)
    clues_on_cards = forms.BooleanField(
        label=gettext_lazy("Put the clues on the cards, and have the caller read the entries"),
        required=False,
    )
    blank = forms.BooleanField(
        label=gettext_lazy("Blank cards, for guests to fill in. They need no list"), required=False
    )
    language = forms.ChoiceField(
        label=gettext_lazy("Language of the list"),
        choices=lambda: [("", _("Automatic")), *languages()],
        required=False,
        help_text=gettext_lazy("For hyphenation, and the forms of Chinese characters."),
    )
    seed = LineField(
        label=gettext_lazy("Seed"),
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text=gettext_lazy("The same seed deals the same cards again."),
    )
    # The first preview draws one, and the set is dealt by it.
    shuffle = LineField(max_length=32, required=False, widget=forms.HiddenInput)
    save_list = forms.BooleanField(
        label=gettext_lazy("Also save this list under My lists"), required=False
    )

    def __init__(self, *args: Any, keeper: Keeper, **options: Any) -> None:
        super().__init__(*args, keeper=keeper, **options)
        self.plan: SetPlan | None = None
        self.draft: CardSet | None = None
        self.print_form = PrintOptionsForm(
            self.data if self.is_bound else None, initial=self.initial, keeper=keeper
        )
        self.fields["count"].required = not self.print_form.choices().get("names")
        self.fields["count"].widget.attrs |= {
            "data-usual": USUAL_CARDS,
            "data-for-names": _("One for each name"),
        }
        offer_lists(self.fields["word_list"], keeper.user or AnonymousUser())
        self.fields["title"].widget.attrs["dir"] = "auto"

    def clean_free_picture(self) -> str:
        picture: str = self.cleaned_data["free_picture"]
        if photo_key(picture) and not self.usable_photos([picture]):
            raise forms.ValidationError(photo_is_gone(self.cleaned_data.get("free_text", "")))
        return picture

    def clean(self) -> dict[str, Any]:
        source, game = self.cleaned_data.get("source"), self._game
        if self.uses_source and not (self.photos or any(map(self.cleaned_data.get, _SOURCES))):
            self.cleaned_data["text"] = deck_text(game)
        # Read even when another source is chosen, so that a chosen file survives an error.
        super().clean()
        # A preview has its own control for the language, and then the page hides this one.
        if self._is_pasted and "list_language" in self.data:
            self.cleaned_data["language"] = ""
        if not self.uses_source:
            self.errors.pop("text", None)
            self.errors.pop("file", None)
        if source in BALL_GAMES:
            self._plan(game, None)
        elif self.cleaned_data["blank"]:
            self._plan(Game.WORDS, None)
        elif pool := self._chosen_pool():
            self._plan(game, pool)
        return self.cleaned_data

    @property
    def uses_source(self) -> bool:
        return self._is_pasted and not self.cleaned_data.get("blank")

    @property
    def _game(self) -> Game:
        source = self.cleaned_data.get("source")
        return next((game for game in READY_GAMES if game == source), Game.WORDS)

    @property
    def _is_pasted(self) -> bool:
        """A deck is what the box holds, unless a saved list is chosen in its place."""
        if self._game.spec.deck:
            return not self["word_list"].data
        return self.cleaned_data.get("source") == PASTE

    def _choices(self, accept_language: str) -> Choices:
        """A deck that keeps any of the ready one is in its language, whatever the browser's."""
        choices, typed = super()._choices(accept_language), self.cleaned_data.get("text") or ""
        if any(line in typed for line in deck_text(self._game).splitlines()):
            return replace(choices, likely_languages=(self._game.spec.language,))
        return choices

    @property
    def shows_built_in_pictures(self) -> bool:
        fields = self["free_picture"], self.print_form["logo"]
        return super().shows_built_in_pictures or any(is_built_in(f.value() or "") for f in fields)

    @property
    def pasted_pool(self) -> Pool | None:
        """The pasted or uploaded list, if that is what the cards are made from."""
        chosen = self.cleaned_data
        if not self.uses_source or not self.reading:
            return None
        pool = self.reading.pool
        name, language = chosen.get("title") or pool.name, chosen.get("language") or pool.language
        return replace(pool, name=name, language=language)

    @property
    def previews_at_once(self) -> bool:
        """Whether its page comes with something to show, and no error for a preview to repeat."""
        has_source = self["source"].value() != PASTE or self["text"].value() or self.reading
        return bool((has_source or self["blank"].value()) and not self.errors)

    @property
    def size_note(self) -> str:
        return self.plan.size_note if self.plan else ""

    @property
    def folded_errors(self) -> bool:
        return bool(self.errors.keys() & _FOLDED)

    @property
    def sources(self) -> list[tuple[Any, Game | None]]:
        """Each radio button, with the ready game that it stands for."""
        games = {game.value: game for game in READY_GAMES}
        return [(button, games.get(button.data["value"])) for button in self["source"]]

    @property
    def decks(self) -> dict[Game, str]:
        return {game: deck_text(game) for game in READY_GAMES if game.spec.deck}

    def _chosen_pool(self) -> Pool | None:
        if self._is_pasted or "source" not in self.cleaned_data:
            return self.pasted_pool
        word_list: WordList | None = self.cleaned_data.get("word_list")
        if not word_list and "word_list" not in self.errors:
            self.add_error("word_list", _("Choose a list."))
        return self.add_pictures(word_list.to_pool()) if word_list else None

    def _plan(self, game: Game, pool: Pool | None) -> None:
        # A field that is empty or wrong is left to the plan, so that the preview still has one.
        chosen = {name: value for name in _PLANNED if (value := self.cleaned_data.get(name))}
        if self.data.get("free_text") is not None and not self.cleaned_data.get("free_text", True):
            chosen["free_text"] = ""
        if self.uses_source and self.reading and self.reading.is_named_after_file:
            chosen.setdefault("title", "")
        self.plan = plan_set(
            game=game,
            pool=pool,
            free_centre=self.cleaned_data["free_centre"],
            print_choices=self.print_form.choices(),
            keeper=self.keeper,
            **{"count": 1, **chosen},
        )
        self.draft = self.plan.draft
        for name, refusal in self.plan.refusals.items():
            if name == "count" and self.plan.needs_account:
                back_to = reverse("new-set", query=self.request.GET if self.request else None)
                self.add_error(name, with_sign_up_link(self.plan.needs_account, back_to))
            elif name == "size" and game.spec.has_own_grid:  # The page hides that field.
                self.add_error("source", refusal)
            elif name in self.print_form.fields:
                self.print_form.add_error(name, refusal)
            elif name != "pool":  # Too many photos, which `add_pictures` has said.
                self.add_error(name, refusal)


class MoreCardsForm(forms.Form):
    count = _count_field(gettext_lazy("More cards"), 20)


class RenameForm(forms.Form):
    title = LineField(
        label=gettext_lazy("Title"),
        max_length=MAX_NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"dir": "auto"}),
    )
