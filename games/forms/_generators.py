"""A small form for each of `rules.generators`, whose fields are that function's arguments."""

from collections.abc import Callable
from random import Random
from typing import Any

from django import forms

from games.language.lazy import gettext_lazy
from games.rules import generators
from games.rules.errors import RefusalError
from games.rules.generators import Entries, Letters
from games.rules.wordlists import text_key

_LARGEST_NUMBER = 1_000_000
_LARGEST_TABLE = 100


def _number(label: Any, initial: int, least: int = 0, most: int = _LARGEST_NUMBER) -> forms.Field:
    return forms.IntegerField(label=label, initial=initial, min_value=least, max_value=most)


def _factor(label: Any, initial: int) -> forms.Field:
    return _number(label, initial, 1, _LARGEST_TABLE)


def _varied(generate: Callable[..., Entries]) -> Any:
    return staticmethod(lambda **choices: generate(**choices, random=Random()))


class GeneratorForm(forms.Form):
    """After validation, `paste` is the list, as the card form would take it."""

    title: Any
    about: Any
    # The three squares on its tile in the library.
    taste: tuple[str, str, str]
    generate: Callable[..., Entries]
    paste = ""

    def clean(self) -> None:
        if self.errors:
            return
        try:
            entries = self.generate(**self.cleaned_data)
        except RefusalError as error:
            raise forms.ValidationError(str(error)) from error
        self.paste = _as_paste(entries)

    @classmethod
    def matches(cls, words: list[str]) -> bool:
        described = text_key(f"{cls.title} {cls.about}")
        return all(word in described for word in words)


def _as_paste(entries: Entries) -> str:
    if not entries[0].clue:
        return "\n".join(entry.text for entry in entries)
    # The reader knows these headings. Without them it would take the answers for numbering.
    return "\n".join(["answer\tquestion", *(f"{entry.text}\t{entry.clue}" for entry in entries)])


class _Numbers(GeneratorForm):
    title = gettext_lazy("Numbers")
    about = gettext_lazy("Any range of numbers, counting in ones, twos, tens or any other step.")
    taste = ("7", "18", "25")
    generate = staticmethod(generators.numbers)

    least = _number(gettext_lazy("First number"), 1, -_LARGEST_NUMBER)
    most = _number(gettext_lazy("Last number"), 30, -_LARGEST_NUMBER)
    step = _number(gettext_lazy("In steps of"), 1, 1)


class _Alphabet(GeneratorForm):
    title = gettext_lazy("The alphabet")
    about = gettext_lazy("Capital letters, small letters, or the two side by side.")
    taste = ("Aa", "Bb", "Cc")
    generate = staticmethod(generators.alphabet)

    letters = forms.TypedChoiceField(
        label=gettext_lazy("Letters"),
        choices=[
            (Letters.CAPITAL.value, gettext_lazy("Capital letters: A B C")),
            (Letters.SMALL.value, gettext_lazy("Small letters: a b c")),
            (Letters.BOTH.value, gettext_lazy("Both: Aa Bb Cc")),
        ],
        coerce=Letters,
        initial=Letters.CAPITAL.value,
        widget=forms.RadioSelect,
    )


class _Sums(GeneratorForm):
    title = gettext_lazy("Addition")
    about = gettext_lazy("Maths facts: call the sums, and pupils find the answers.")
    taste = ("3 + 4", "9 + 6", "12 + 8")
    generate = _varied(generators.sums)

    least = _number(gettext_lazy("Smallest answer"), 2)
    most = _number(gettext_lazy("Largest answer"), 30)


class _Differences(GeneratorForm):
    title = gettext_lazy("Subtraction")
    about = gettext_lazy("Maths facts: call the take-aways, and pupils find the differences.")
    taste = ("9 − 4", "15 − 7", "20 − 6")
    generate = _varied(generators.differences)

    least = _number(gettext_lazy("Smallest answer"), 0)
    most = _number(gettext_lazy("Largest number"), 30)


class _TimesTables(GeneratorForm):
    title = gettext_lazy("Multiplication")
    about = gettext_lazy("Maths facts from whichever times tables you choose.")
    taste = ("2 × 5", "7 × 8", "9 × 12")
    generate = _varied(generators.times_tables)

    least = _factor(gettext_lazy("First table"), 2)
    most = _factor(gettext_lazy("Last table"), 10)
    up_to = _factor(gettext_lazy("Times up to"), 12)


class _Divisions(GeneratorForm):
    title = gettext_lazy("Division")
    about = gettext_lazy("Maths facts: dividing, with no remainders.")
    taste = ("12 ÷ 3", "35 ÷ 5", "72 ÷ 4")
    generate = _varied(generators.divisions)

    least = _factor(gettext_lazy("Smallest divisor"), 2)
    most = _factor(gettext_lazy("Largest divisor"), 5)
    up_to = _factor(gettext_lazy("Largest answer"), 25)
    up_to.help_text = gettext_lazy("A 5×5 card needs 24 answers. With 12, the cards are 3×3.")


# By their names in addresses.
GENERATORS: dict[str, type[GeneratorForm]] = {
    "numbers": _Numbers,
    "alphabet": _Alphabet,
    "addition": _Sums,
    "subtraction": _Differences,
    "multiplication": _TimesTables,
    "division": _Divisions,
}
