import io
import re
from dataclasses import replace

import pikepdf
import pytest

from games.pictures import outline_of
from games.printing.jobs import Kind, PrintJob
from games.printing.marks import Label, Picture
from games.printing.options import PrintOptions
from games.printing.svg import draw_svg
from games.printing.warnings import print_warnings
from games.rules.pictures import Ink, Show
from tests.support.photos import photo_file
from tests.support.printing import (
    ANIMALS,
    TYPESETTER,
    assert_clear_margin,
    assert_ink_in_squares,
    lay_out,
    page_texts,
    pdf_of,
    pictured_set,
    pixels_of,
    printed_set,
)

KEY = "a" * 32
PHOTOS = {KEY: photo_file("blue", (90, 30), "JPEG")}
MIXED = [f"photo:{KEY}", "", "🇯🇵", *ANIMALS[:5]]


def document_of(printed, count=None, **choices):
    layout, cards = lay_out(printed, count, **choices)
    return layout.document(cards)


def coloured_share(pixels):
    return (pixels.max(axis=2) - pixels.min(axis=2) > 40).mean()


@pytest.mark.parametrize(("show", "per_page"), [(Show.BOTH, 6), (Show.PICTURES, 1)])
def test_pictures_stay_in_their_squares(show, per_page):
    layout, cards = lay_out(pictured_set(MIXED, size=3, show=show), accent="red", per_page=per_page)
    pixels = pixels_of(pdf_of(layout.document(cards), photos=PHOTOS))
    assert_ink_in_squares(pixels, layout, cards.values())
    assert_clear_margin(pixels)


@pytest.mark.parametrize(
    ("show", "pictures", "words"), [(Show.BOTH, 7, 8), (Show.PICTURES, 7, 1), (Show.WORDS, 0, 8)]
)
def test_squares_show_what_was_chosen_and_an_entry_with_no_picture_its_word(show, pictures, words):
    marks = document_of(pictured_set(MIXED, size=3, show=show)).marks()
    labels = [mark.text for mark in marks if isinstance(mark, Label)]
    assert sum(isinstance(mark, Picture) for mark in marks) == pictures
    assert sum(text.startswith("word") for text in labels) == words
    assert any("OpenMoji" in text for text in labels) == bool(pictures)


def test_a_photo_is_in_the_file_once_as_it_was_stored_and_is_named():
    printed = pictured_set(MIXED, size=3, show=Show.PICTURES, free_picture=MIXED[0])
    with pikepdf.open(io.BytesIO(pdf_of(document_of(printed, 8), photos=PHOTOS))) as pdf:
        assert not pdf.check_pdf_syntax()
        streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
        images = [each.read_raw_bytes() for each in streams if each.get("/Subtype") == "/Image"]
        forms = b"".join(each.read_bytes() for each in streams if each.get("/Subtype") == "/Form")
    assert images == [PHOTOS[KEY]]
    named = {
        bytes.fromhex(text.decode()).decode("utf-16") for text in re.findall(rb"/Alt<(\w+)>", forms)
    }
    assert named == {"FREE", *(f"word {n}" for n in (0, 2, 3, 4, 5, 6, 7))}


def test_outline_ink_has_no_colour_and_no_dark_photo():
    printed = replace(pictured_set(MIXED, size=3, ink=Ink.OUTLINE), title="Cake 🎂")
    pixels = pixels_of(pdf_of(document_of(printed), photos=PHOTOS))
    assert coloured_share(pixels) == 0
    assert (pixels[:, :, 0] < 60).mean() < 0.08
    assert outline_of("🇯🇵") != outline_of("🇫🇷")


def test_emoji_in_a_phrase_are_in_colour_and_fit_and_digits_stay_type():
    texts = ["🎂", "🧑‍🚀🇫🇷", "a ☀️ b", "1️⃣ x", "👍🏽 " * 30, "🐙 1 # *", "🌳🌳🌳", "猫 🐈"]
    printed = replace(printed_set(texts, size=3), ink=Ink.COLOUR)
    layout, cards = lay_out(printed, accent="red", per_page=6)
    pdf = pdf_of(layout.document(cards))
    assert_ink_in_squares(pixels_of(pdf), layout, cards.values())
    assert "🐙 1 # *" in " ".join(page_texts(pdf)[0].split())
    (svg,) = TYPESETTER.draw_svgs([layout.design.label("🐙 1 # *")])
    assert svg.count("<image") == 1


def test_the_svg_gives_each_address_once_and_reads_each_word_once():
    svg = draw_svg(document_of(pictured_set(MIXED, size=3)), TYPESETTER, lambda m: f"/{m.picture}")
    assert svg.definitions.count("<image") == 7
    assert svg.definitions.count(f'href="/photo:{KEY}"') == 1
    assert svg.pages[0].count('aria-label="word 0"') == 2


@pytest.mark.parametrize(
    ("kind", "pages"),
    [(Kind.CALLER, 1), (Kind.SLIPS, 1), (Kind.CALLING_CARDS, 2), (Kind.LARGE_CALLING_CARDS, 8)],
)
def test_the_caller_has_every_picture_and_word_whatever_the_squares_show(kind, pages):
    job = PrintJob(pictured_set(MIXED, size=3, show=Show.WORDS), PrintOptions(), kind)
    document = job.document({})
    assert {m.picture for m in document.marks() if isinstance(m, Picture)} == set(MIXED) - {""}
    pdf = pdf_of(document, photos=PHOTOS)
    texts = page_texts(pdf)
    assert ["OpenMoji" in text for text in texts] == [True] * pages
    assert len(re.findall(r"word\s+\d", " ".join(texts))) == 8
    assert_clear_margin(pixels_of(pdf))


def test_pictures_that_differ_only_in_colour_are_warned_of_in_outline():
    printed = pictured_set(["🔴", "🔵", *ANIMALS[:6]], size=3, show=Show.PICTURES)
    assert print_warnings(printed, PrintOptions(), TYPESETTER) == []
    (warning,) = print_warnings(replace(printed, ink=Ink.OUTLINE), PrintOptions(), TYPESETTER)
    assert warning.startswith("“word 0” and “word 1” will look the same.")
