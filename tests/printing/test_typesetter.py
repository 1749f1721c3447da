from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.printing import fonts
from games.printing._sure_fits import surely_fits
from games.printing.fonts import families_for, locale_for
from games.printing.glyphs import merge_glyphs
from games.printing.marks import BOLD, Document, Group, Label
from games.printing.text import is_right_to_left, printable
from games.printing.typesetter import READABLE_SIZE, Typesetter
from tests.support.printing import TYPESETTER, page_texts, pdf_of, phrases, pixels_of


def fit(text, width=70, height=70, language="en"):
    return TYPESETTER.fit([Label(text, width, height, 14, language)])[0]


def ink_of(text, *, width=70, size=14, language="en"):
    page = [Group("", (0, 0), [((10, 10), Label(text, width, 70, size, language))])]
    return pixels_of(pdf_of(Document("", (width + 20, 90), [page])))[:, :, 0] < 128


def ink_width(text):
    columns = ink_of(text, width=200).any(axis=0).nonzero()[0]
    return columns[-1] - columns[0]


def test_a_short_word_takes_the_largest_size():
    assert fit("cat")[:2] == (14, "spaces")


@pytest.mark.parametrize(
    "word", ["chlorophyll", "thermodynamics", "either/or/both", "도서관에서는"]
)
def test_a_word_shrinks_to_stay_whole_while_it_is_comfortable(word):
    found = fit(word)
    assert found.breaks == "spaces"
    assert 8 <= found.size < 14


def test_a_longer_word_is_hyphenated_by_the_lists_language():
    word = "Rindfleischetikettierungsaufgabe"
    found = fit(word, language="de")
    assert found.breaks == "hyphens"
    assert found.size > 9
    assert (ink_of(word, language="de") != ink_of(word, language="en")).any()


def test_a_word_with_no_syllables_breaks_anywhere():
    found = fit("7" * 40)
    assert found.breaks == "anywhere"
    assert found.size > READABLE_SIZE


def test_too_small_agrees_with_the_fit():
    labels = [Label(text, 45, 38, 9) for text in phrases(60, seed=3)]
    sizes = [found.size for found in TYPESETTER.fit(labels)]
    tiny = [label for label, size in zip(labels, sizes, strict=True) if size < READABLE_SIZE]
    assert 5 < len(tiny) < 55
    assert TYPESETTER.too_small(labels) == tiny


def test_a_line_that_all_but_fills_its_box_still_fits():
    # Ten digits at 7 pt are 40.04 pt wide.
    labels = [Label("0" * 10, 40.041 + n / 500, 9, 7) for n in range(20)]
    assert not TYPESETTER.too_small(labels)


@pytest.mark.parametrize("weight", [500, BOLD])
def test_no_ascii_is_taken_to_fit_that_a_layout_would_not_fit(weight):
    # A box is one line high, and so many ems a letter.
    labels = [
        Label(chr(code) * 8, 8 * READABLE_SIZE * ems, height, READABLE_SIZE, weight=weight)
        for code in range(33, 127)
        for ems, height in ((0.6, 8), (0.69, 8), (1.09, 8), (1.12, 7.5))
    ]
    sure = [label for label in labels if surely_fits(label, label.largest)]
    assert len(labels) / 3 < len(sure) < len(labels)
    laid_out = TYPESETTER._ask("unshrunk", sure, 5_000)
    assert [fit._asdict() for fit in TYPESETTER.fit(sure)] == laid_out


def test_right_to_left_punctuation_ends_on_the_left():
    ink = ink_of("שלום.", size=25)
    columns = ink.any(axis=0).nonzero()[0]
    first, last = (ink[:, column].sum() for column in (columns[3], columns[-4]))
    assert first < last / 1.5


def test_arabic_joins_and_indic_and_emoji_combine():
    joiner, parter = "\u200d", "\u200c"
    assert ink_width("سسس") < ink_width(parter.join("سسس")) * 0.9
    assert ink_width("क्ष") < ink_width(f"क्{parter}ष") * 0.8
    assert ink_width(f"👩{joiner}🚀") < ink_width("👩🚀") * 0.7


def test_han_characters_take_the_forms_of_the_lists_language():
    forms = {ink_of("骨直", size=30, language=code).tobytes() for code in ("ja", "zh", "zh-TW")}
    assert len(forms) == 3
    assert locale_for("直す", "en") == ("ja", None)
    assert locale_for("骨", "yue") == ("zh", "HK")


def test_a_script_gets_its_own_sans_font():
    assert families_for("abc ספר")[:2] == ["Noto Sans", "Noto Sans Hebrew"]


def test_missing_characters_are_found_and_only_those():
    known = "".join(phrases(40, seed=1))
    assert TYPESETTER.missing_characters(known + "𓂀 ཀ \u0378") == {"𓂀", "ཀ", "\u0378"}


@given(st.text(st.characters(), max_size=30), st.sampled_from(["en", "zh-Hant", "xx", "", "€"]))
def test_any_text_can_be_drawn(text, language):
    label = Label(text, 50, 40, 12, language)
    (svg,) = TYPESETTER.draw_svgs([label])
    assert merge_glyphs(svg, "#000000").startswith("<path")
    assert 0 < TYPESETTER.fit([label])[0].size <= 12


def test_a_glyph_that_is_a_picture_is_kept_as_it_is():
    body = '<use href="#g"/><defs><symbol id="g"><image width="9"/></symbol></defs>'
    assert merge_glyphs(f'<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>', "#000000") == body


def test_threads_can_share_a_typesetter():
    labels = [[Label(f"thread {n} word {m}", 40, 30, 12) for m in range(8)] for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Typesetter().fit, labels)) == list(map(TYPESETTER.fit, labels))


def test_text_is_cleaned_and_its_direction_found():
    assert printable(" a\0\ud800\n\tb\u200d ") == "a b\u200d"
    assert is_right_to_left("3 ספרים and more")
    assert not is_right_to_left("3 books ספר")
    assert not is_right_to_left("123")


def test_the_fonts_have_every_character_that_is_taken_on_trust(monkeypatch):
    trusted = "".join(c for c in map(chr, range(0x80, 0x10000)) if not fonts.in_doubt(c))
    assert len(trusted) > 30_000
    monkeypatch.setattr(fonts, "in_doubt", set)
    assert Typesetter().missing_characters(trusted) == set()


def test_labels_that_shrink_and_labels_that_do_not_keep_their_order():
    texts = ["cat", "thermodynamics", "either/or", "cat", "chlorophyll", "B 12"]
    together = Typesetter().fit([Label(text, 70, 70, 14) for text in texts])
    assert together == [fit(text) for text in texts]
    assert [found.size == 14 for found in together] == [True, False, True, True, False, True]


def test_batches_that_are_drawn_side_by_side_come_back_in_order(monkeypatch):
    monkeypatch.setattr("games.printing.typesetter._DRAWN_AT_ONCE", 30)
    labels = [Label(f"word {n}", 70, 20, 12) for n in range(20)]
    pages = [[Group("", (0, 0), [((0, 0), label)])] for label in labels]
    pdf = pdf_of(Document("", (70, 20), pages))
    assert [text.strip() for text in page_texts(pdf)] == [label.text for label in labels]
