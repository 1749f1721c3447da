from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.functional import lazy

from games.language import any_of
from games.language import gettext as _
from games.language.lazy import gettext_lazy
from games.models import CardSet
from games.printing.design import PrintedSet
from games.printing.jobs import Kind, PrintJob
from games.printing.options import PER_PAGE, Accent, Orientation, Paper
from games.rules.pictures import Ink, Show
from games.services.printing import print_job

# Each game has defaults of its own, and the game may not be chosen yet.
_AUTOMATIC = ("", gettext_lazy("Automatic"))


def _choice(label: Any, choices: list[tuple[Any, Any]], **options: Any) -> forms.TypedChoiceField:
    allowed = lazy(any_of, str)([str(value) for value, _label in choices if value])
    refusal = gettext_lazy("%(label)s must be %(values)s.", label=label, values=allowed)
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        required=False,
        empty_value=None,
        error_messages={"invalid_choice": refusal},
        **options,
    )


def _labelled(
    members: Iterable[Paper | Orientation | Accent | Show | Ink],
) -> list[tuple[Any, Any]]:
    return [(member.value, lazy(getattr, str)(member, "label")) for member in members]


def idle_choices(printed: PrintedSet) -> list[str]:
    """The fields that would change nothing on this set's paper, and so are not offered."""
    matters = {
        "show": printed.pool and printed.pool.has_pictures,
        "ink": printed.pictures or printed.has_emoji,
    }
    return [name for name, offered in matters.items() if not offered]


def as_fields(choices: Mapping[str, Any]) -> dict[str, Any]:
    """A set's choices as a browser would send them."""
    return {
        name: ("yes" if value else "no") if isinstance(value, bool) else value
        for name, value in choices.items()
    }


class PrintOptionsForm(forms.Form):
    """How a new set is to be printed. Every field is optional, and a select."""

    paper = _choice(gettext_lazy("Paper"), _labelled(Paper))
    orientation = _choice(gettext_lazy("Orientation"), [_AUTOMATIC, *_labelled(Orientation)])
    per_page = _choice(
        gettext_lazy("Cards a page"), [_AUTOMATIC, *((n, str(n)) for n in PER_PAGE)], coerce=int
    )
    name_line = _choice(
        gettext_lazy("Name line"),
        [("no", gettext_lazy("No")), ("yes", gettext_lazy("Yes"))],
        coerce="yes".__eq__,
    )
    accent = _choice(gettext_lazy("Accent colour"), _labelled(Accent))
    show = _choice(gettext_lazy("Squares show"), _labelled(Show))
    ink = _choice(gettext_lazy("Pictures in"), _labelled(Ink))

    def choices(self) -> dict[str, Any]:
        """What was chosen, leaving out whatever is empty or wrong."""
        self.is_valid()  # Fills cleaned_data, if the form is bound.
        cleaned = self.cleaned_data if self.is_bound else {}
        names = PrintOptionsForm.base_fields
        return {name: cleaned[name] for name in names if cleaned.get(name) is not None}

    def save_on(self, draft: CardSet) -> None:
        """Have a set remember these choices. It does not write to the database."""
        draft.remember(self.choices())


class PrintSetForm(PrintOptionsForm):
    """The query string of a stored set's PDFs and sheet. What it leaves out, the set supplies."""

    def __init__(self, card_set: CardSet, query: dict[str, str]) -> None:
        self.card_set = card_set
        job = print_job(card_set, {})
        usual = as_fields(card_set.choices | asdict(job.options))
        super().__init__(usual | {name: value for name, value in query.items() if value})
        for name in ("orientation", "per_page"):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [choice for choice in field.widget.choices if choice != _AUTOMATIC]
        for name in idle_choices(job.printed):
            del self.fields[name]
        self.fields["from"] = self._card_number(_("From card"), placeholder=1)
        self.fields["to"] = self._card_number(_("To card"), placeholder=card_set.card_count)

    def clean(self) -> None:
        first, last = self.cleaned_data.get("from"), self.cleaned_data.get("to")
        if first and last and last < first:
            self.add_error(
                "to",
                _(
                    "The last card cannot come before the first, which is %(first)s.",
                    first=str(first),
                ),
            )

    def job(self, kind: Kind = Kind.CARDS) -> PrintJob:
        """What a valid form asks for."""
        choices = self.choices()
        first = self.cleaned_data["from"] or 1
        last = self.cleaned_data["to"] or self.card_set.card_count
        return print_job(self.card_set, choices, kind=kind, numbers=range(first, last + 1))

    def _card_number(self, label: str, *, placeholder: int) -> forms.IntegerField:
        count = self.card_set.card_count
        message = _("This set has cards 1 to %(last)s. Choose a number between them.", last=count)
        return forms.IntegerField(
            label=label,
            required=False,
            min_value=1,
            max_value=count,
            widget=forms.NumberInput({"placeholder": placeholder}),
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), message),
        )
