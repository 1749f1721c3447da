import re

from games.printing.options import Orientation, PrintOptions
from games.printing.typesetter import Typesetter
from games.printing.warnings import print_warnings
from games.rules.cards import Game
from tests.support.lists import words
from tests.support.printing import TYPESETTER, printed_set

WORDY = (
    "The chair reads out every word of last month's minutes and then asks if anyone has read them"
)


def warnings_for(printed, **options):
    return print_warnings(printed, PrintOptions(**options), TYPESETTER)


def test_ordinary_cards_get_no_warning():
    assert warnings_for(printed_set(40), per_page=6) == []
    assert warnings_for(printed_set(game=Game.BALL_90), per_page=6) == []


def test_a_missing_character_is_named_with_its_entry():
    (warning,) = warnings_for(printed_set([*words(23), "eye 𓂀"]))
    assert "“𓂀” (U+13080, egyptian hieroglyph d010)" in warning
    assert "“eye 𓂀”" in warning


def test_many_missing_characters_make_few_warnings():
    warnings = warnings_for(printed_set(words(24, prefix="𓂀"), title="ཀ"))
    assert "U+0F40" in warnings[0]
    assert len(warnings) == 6
    assert warnings[-1].endswith("and 15 more.")


def test_tiny_text_is_named_with_a_layout_that_cures_it():
    printed = printed_set([*words(500), WORDY])
    (warning,) = warnings_for(printed, per_page=6)
    assert warning.startswith("“The chair reads out")
    per_page, orientation = re.search(r"Choose (\d) a page, (\w+),", warning).groups()
    assert int(per_page) > 1
    assert not warnings_for(printed, per_page=int(per_page), orientation=Orientation(orientation))


def test_the_warning_says_when_no_layout_is_enough():
    (warning,) = warnings_for(printed_set([*words(23), "館" * 300]))
    assert "No layout cures it" in warning


def test_a_tiny_title_is_warned_of_too():
    (warning,) = warnings_for(printed_set(24, title="館" * 100), per_page=6)
    assert warning.startswith("“館館")


def test_a_very_long_list_is_checked_from_its_longest_entries_and_no_further():
    class Counting(Typesetter):
        characters = 0

        def too_small(self, labels):
            self.characters += sum(len(label.text) for label in labels)
            return TYPESETTER.too_small(labels)

    printed, typesetter = printed_set([f"{n:04}" + "館" * 116 for n in range(5_000)]), Counting()
    (warning,) = print_warnings(printed, PrintOptions(), typesetter)
    assert "and many more will print smaller" in warning
    assert "Choose 1 a page" in warning
    assert typesetter.characters < 5_000 * 120 / 20
