import io
import re

import pikepdf
import pytest

from games.printing.caller import slips, tick_list
from games.printing.design import PrintedSet
from games.printing.marks import Label
from games.printing.options import PrintOptions
from games.printing.pdf import write_pdf
from games.printing.typesetter import READABLE_SIZE
from games.rules.cards import Game, Grid, call_name
from games.rules.wordlists import Pool, PoolEntry
from tests.support.printing import (
    TYPESETTER,
    assert_clear_margin,
    lay_out,
    page_sizes,
    page_texts,
    pdf_of,
    phrases,
    pixels_of,
    printed_set,
)


def cards_pdf(printed, count=None, **choices):
    layout, cards = lay_out(printed, count, **choices)
    return pdf_of(layout.document(cards))


@pytest.mark.parametrize(
    ("choices", "pages", "size"),
    [
        ({}, 15, (842, 595)),
        ({"per_page": 4, "orientation": "portrait"}, 8, (595, 842)),
        ({"per_page": 6, "paper": "letter"}, 5, (792, 612)),
        ({"per_page": 1, "paper": "letter", "orientation": "portrait"}, 30, (612, 792)),
    ],
)
def test_thirty_cards_take_the_right_paper(choices, pages, size):
    assert page_sizes(cards_pdf(printed_set(24), 30, **choices)) == [size] * pages


def test_every_card_of_a_long_run_has_its_own_number_in_a_small_file():
    pdf = cards_pdf(printed_set(game=Game.BALL_75), 250)
    assert re.findall(r"Card (\d+)", " ".join(page_texts(pdf))) == [str(n) for n in range(1, 251)]
    assert len(pdf) < 30_000 + 250 * 400


def test_the_file_is_sound_with_its_fonts_embedded_and_reprints_byte_for_byte():
    printed = printed_set(phrases(24, seed=0))
    data = cards_pdf(printed)
    assert cards_pdf(printed) == data
    with pikepdf.open(io.BytesIO(data)) as pdf:
        assert not pdf.check_pdf_syntax()
        dictionaries = [each for each in pdf.objects if isinstance(each, pikepdf.Dictionary)]
        fonts = [each for each in dictionaries if each.get("/Type") == "/FontDescriptor"]
        assert len(fonts) > 10
        assert all("/FontFile2" in font or "/FontFile3" in font for font in fonts)


@pytest.mark.parametrize(
    "text",
    [
        "Rindfleischetikettierungsüberwachungsaufgabe",
        '#panic("x") <i>$y$</i>',
        "도서관에서 만나요",
        "ผู้ใหญ่ที่นี่น้ำแข็ง",
        "पुस्तकालय",
        "مستشفى",
        "ירושלים",
        "大学生",
    ],
)
def test_an_entry_can_be_found_as_typed(text):
    (page,) = page_texts(cards_pdf(printed_set([text, *"abcdefg"], size=3), 1, per_page=6))
    assert "".join(text.split()) in "".join(page.split())


def test_a_card_shows_its_title_heading_code_and_chosen_extras():
    printed = printed_set(game=Game.BALL_75, title="Hall night")
    (plain,) = page_texts(cards_pdf(printed, 1))
    assert re.match(r"Hall night\s+B\s*I\s*N\s*G\s*O", plain)
    assert all(part in plain for part in ("FREE", "Card 1", "Set K7QX"))
    assert "Name" not in plain
    (chosen,) = page_texts(cards_pdf(printed, 1, name_line=True, accent="blue"))
    assert "Name" in chosen
    assert "Blue" in chosen


@pytest.mark.parametrize(
    "printed",
    [printed_set(game=Game.BALL_75), printed_set([str(7**n) for n in range(8)], size=3)],
)
def test_numbers_are_all_one_size(printed):
    layout, cards = lay_out(printed, per_page=6)
    labels = {layout.design.label(item) for card in cards.values() for item in card if item}
    assert len({fit.size for fit in TYPESETTER.fit(list(labels))}) == 1


def test_short_words_and_lone_emoji_are_set_large():
    def size(text, texts):
        design = lay_out(printed_set(texts))[0].design
        return TYPESETTER.fit([design.label(text)])[0].size

    sentences = [f"a phrase of some length {n}" for n in range(24)]
    assert size("a", list("abcdefghijklmnopqrstuvwx")) > 2 * size("a", sentences)
    assert size("🐙", sentences) > 2 * size("a", sentences)


def test_a_strip_of_tickets_has_a_page_to_itself_whatever_the_range():
    layout, cards = lay_out(printed_set(game=Game.BALL_90), 14)
    pages = page_texts(pdf_of(layout.document({n: cards[n] for n in range(5, 15)})))
    assert [re.findall(r"Strip (\d)", page) for page in pages] == [["1"] * 2, ["2"] * 6, ["3"] * 2]
    numbers = re.findall(r"\d+", re.sub(r"(Ticket|Strip) \d+|K7QX", "", pages[1]))
    assert sorted(map(int, numbers)) == list(range(1, 91))


def test_progress_only_rises():
    layout, cards = lay_out(printed_set(24), 250, per_page=1)
    shares = []
    write_pdf(layout.document(cards), TYPESETTER, io.BytesIO(), shares.append)
    assert shares == sorted(shares)
    assert shares[0] < 0.1
    assert shares[-1] == 1


@pytest.mark.parametrize("make", [tick_list, slips])
def test_the_caller_gets_every_entry_and_clue_in_order_and_readable(make):
    entries = [PoolEntry(f"entry {n}.", f"clue {n}." * (n % 3)) for n in range(90, 0, -1)]
    entries.append(PoolEntry("Émigré " * 17, "a long clue " * 25))
    document = make(
        PrintedSet(Grid.of(Game.WORDS), Pool(tuple(entries)), "", "K7QX"), PrintOptions()
    )
    pdf = pdf_of(document)
    text = " ".join(page_texts(pdf))
    assert re.findall(r"entry (\d+)\.", text) == [str(n) for n in range(1, 91)]
    assert text.index("Émigré") < text.index("entry 1.")
    assert all(entry.clue in text for entry in entries[:90])
    labels = [mark for mark in document.marks() if isinstance(mark, Label)]
    assert min(fit.size for fit in TYPESETTER.fit(labels)) >= READABLE_SIZE
    assert_clear_margin(pixels_of(pdf))


@pytest.mark.parametrize("make", [tick_list, slips])
@pytest.mark.parametrize("game", [Game.BALL_75, Game.BALL_90])
def test_the_caller_gets_every_ball(make, game):
    document = make(printed_set(game=game), PrintOptions.of(game, {"paper": "letter"}))
    texts = [mark.text for mark in document.marks() if isinstance(mark, Label)]
    calls = [call_name(game, ball) for ball in range(1, int(game) + 1)]
    assert [text for text in texts if text in calls] == calls
    pdf = pdf_of(document)
    assert set(page_sizes(pdf)) == {(612, 792)}
    assert_clear_margin(pixels_of(pdf))


@pytest.mark.parametrize(("count", "size"), [(30, 16), (400, 11)])
def test_a_short_tick_list_is_set_larger(count, size):
    document = tick_list(printed_set([f"word {n}" for n in range(count)]), PrintOptions())
    labels = [mark for mark in document.marks() if isinstance(mark, Label)]
    assert {label.largest for label in labels if label.text.startswith("word")} == {size}
