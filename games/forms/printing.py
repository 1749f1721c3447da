from dataclasses import asdict
from typing import Any

from django import forms

from games.models import CardSet
from games.printing.jobs import Kind, PrintJob
from games.printing.options import PER_PAGE, Accent, Orientation, Paper
from games.services.printing import print_job

# Tickets for 90-ball have defaults of their own, and the game may not be chosen yet.
_AUTOMATIC = ("", "Automatic")


def _choice(label: str, choices: list[tuple[Any, str]], **options: Any) -> forms.TypedChoiceField:
    *others, last = (str(value) for value, _ in choices if value)
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        required=False,
        empty_value=None,
        error_messages={"invalid_choice": f"{label} must be {', '.join(others)} or {last}."},
        **options,
    )


class PrintOptionsForm(forms.Form):
    """How a new set is to be printed. Every field is optional, and a select.

    Bind it to the same data as the form that makes the set, and call `save_on(draft)` before
    the draft is stored.
    """

    paper = _choice("Paper", [(paper.value, paper.title()) for paper in Paper])
    orientation = _choice("Orientation", [_AUTOMATIC, *((o.value, o.title()) for o in Orientation)])
    per_page = _choice("Cards a page", [_AUTOMATIC, *((n, str(n)) for n in PER_PAGE)], coerce=int)
    name_line = _choice("Name line", [("no", "No"), ("yes", "Yes")], coerce="yes".__eq__)
    accent = _choice("Accent colour", [(accent.value, accent.title()) for accent in Accent])

    def choices(self) -> dict[str, Any]:
        """What was chosen, leaving out whatever is empty or wrong."""
        self.is_valid()  # Fills cleaned_data, if the form is bound.
        cleaned = self.cleaned_data if self.is_bound else {}
        names = PrintOptionsForm.base_fields
        return {name: cleaned[name] for name in names if cleaned.get(name) is not None}

    def save_on(self, draft: CardSet) -> None:
        """Have a set remember these choices. It does not write to the database."""
        draft.print_choices = self.choices()


class PrintSetForm(PrintOptionsForm):
    """The query string of a stored set's PDFs and sheet. What it leaves out, the set supplies."""

    def __init__(self, card_set: CardSet, query: dict[str, str]) -> None:
        self.card_set = card_set
        usual = asdict(print_job(card_set, {}).options)
        usual["name_line"] = "yes" if usual["name_line"] else "no"
        super().__init__(usual | {name: value for name, value in query.items() if value})
        for name in ("orientation", "per_page"):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [choice for choice in field.widget.choices if choice != _AUTOMATIC]
        self.fields["from"] = self._card_number("From card", placeholder=1)
        self.fields["to"] = self._card_number("To card", placeholder=card_set.card_count)

    def clean(self) -> None:
        first, last = self.cleaned_data.get("from"), self.cleaned_data.get("to")
        if first and last and last < first:
            self.add_error("to", f"The last card cannot come before the first, which is {first}.")

    def job(self, kind: Kind = Kind.CARDS) -> PrintJob:
        """What a valid form asks for."""
        choices = self.choices()
        first = self.cleaned_data["from"] or 1
        last = self.cleaned_data["to"] or self.card_set.card_count
        return print_job(self.card_set, choices, kind=kind, numbers=range(first, last + 1))

    def _card_number(self, label: str, *, placeholder: int) -> forms.IntegerField:
        count = self.card_set.card_count
        message = f"This set has cards 1 to {count:,}. Choose a number between them."
        return forms.IntegerField(
            label=label,
            required=False,
            min_value=1,
            max_value=count,
            widget=forms.NumberInput({"placeholder": placeholder}),
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), message),
        )
