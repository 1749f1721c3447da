from dataclasses import replace
from itertools import product
from pathlib import Path
from urllib.parse import quote

import pytest

from games.printing._geometry import Geometry
from games.printing._squares import SquareDesign
from games.printing.marks import Label, Picture, Shape
from games.printing.options import MARGIN, PER_PAGE, Orientation, PrintOptions
from games.printing.themes import THEMES, WHITE, screen_colours
from games.printing.warnings import print_warnings
from games.rules.cards import Game
from games.rules.pictures import Ink
from games.rules.themes import THEME_FONTS, ThemeName
from tests.support.printing import (
    TYPESETTER,
    assert_clear_margin,
    assert_ink_in_squares,
    lay_out,
    pdf_of,
    phrases,
    pictured_set,
    pixels_of,
    printed_set,
)

DRESSED = [theme for theme in ThemeName if theme is not ThemeName.CLASSIC]
LAYOUTS = list(product(Orientation, PER_PAGE))
AWKWARD = [
    "jiffy",
    "WWW fjord Qj",
    "ÅÉÎ gjpqy ç",
    "(1,000)",
    "incomprehensibilities " * 4,
    "Żółć 🎂",
]


def dressed(printed, theme, ink=Ink.COLOUR):
    return replace(printed, theme=theme, ink=ink)


def marks_of(printed, **choices):
    layout, cards = lay_out(printed, 1, **choices)
    return layout.document(cards).marks()


def contrast(*colours):
    def luminance(colour):
        parts = [part / 255 for part in bytes.fromhex(colour[1:])]
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(map(luminance, colours)) / min(map(luminance, colours))


@pytest.mark.parametrize("theme", DRESSED)
def test_text_stays_in_its_squares_and_ink_is_spared(theme):
    turn = DRESSED.index(theme)
    orientation, per_page = LAYOUTS[turn % len(LAYOUTS)]
    texts = [*AWKWARD, *phrases(10, seed=2 * turn, longest=40)]
    printed = dressed(printed_set(texts, size=4, title="Jolly fjord jig"), theme)
    layout, cards = lay_out(printed, 1, accent="red", orientation=orientation, per_page=per_page)
    pixels = pixels_of(pdf_of(layout.document(cards)))
    assert_ink_in_squares(pixels, layout, cards.values())
    assert_clear_margin(pixels)
    assert (1 - pixels.mean() / 255) * per_page < 0.13


@pytest.mark.parametrize("theme", DRESSED)
def test_a_frame_keeps_the_margin_round_every_kind_of_card(theme):
    sets = [
        printed_set(game=Game.BALL_75, title=""),
        printed_set(game=Game.BALL_90),
        pictured_set(),
    ]
    for turn, printed in enumerate(sets, start=DRESSED.index(theme)):
        orientation, per_page = LAYOUTS[3 * turn % len(LAYOUTS)]
        layout, cards = lay_out(dressed(printed, theme), orientation=orientation, per_page=per_page)
        document = layout.document(cards)
        (width, height), page = document.page_size, document.pages[0]
        # The ends of each step, since a curve's handles lie outside it.
        for x, y in (
            (left + across + points[-1][0], top + down + points[-1][1])
            for _name, (left, top), stamps in page
            for (across, down), mark in stamps
            if isinstance(mark, Shape)
            for _letter, points in mark.outline
            if points
        ):
            assert min(x, y, width - x, height - y) > MARGIN - 0.01


@pytest.mark.parametrize("name", DRESSED)
def test_colours_read_on_paper_and_on_screens(name):
    theme = THEMES[name]
    screen = screen_colours(theme)
    light = (WHITE, theme.tint, *theme.fills, screen["theme-tint"])
    assert all(contrast(theme.ink, ground) >= 4.5 for ground in light)
    assert all(contrast(colour, WHITE) >= 4.5 for colour in theme.colours)
    assert all(contrast(fill, WHITE) < 1.15 for fill in theme.fills)
    # Lines must survive a copier.
    assert all(contrast(line, WHITE) > 2 for line in theme.lines)
    assert contrast(theme.glow, screen["theme-night-3"]) >= 4.5


def test_a_phrase_that_the_font_cannot_set_goes_to_noto_whole():
    texts = ["cat", "café 🎂", "Ελλάδα cat", "猫", "a", "b", "c", "d"]
    printed = dressed(printed_set(texts, size=3, title="Ωμέγα"), ThemeName.PLAYROOM)
    fonts = {mark.text: mark.font for mark in marks_of(printed) if isinstance(mark, Label)}
    assert [fonts[text] for text in (*texts[:4], "Ωμέγα")] == ["ABeeZee", "ABeeZee", "", "", ""]


def test_every_font_is_found_by_typst_and_by_a_browser():
    styles = (Path(__file__).parents[2] / "static/css/themes.css").read_text()
    labels = [Label("bingo", 200, 40, 20, font=family) for family in ("", *THEME_FONTS)]
    assert len(set(TYPESETTER.draw_svgs(labels))) == len(labels)
    for family, (package, name) in THEME_FONTS.items():
        assert f'"{family}"; src: url("../fonts/{package}/{quote(name)}")' in styles


@pytest.mark.parametrize("theme", DRESSED)
def test_outline_ink_leaves_no_colour_and_ornaments_are_credited(theme):
    marks = marks_of(dressed(printed_set(game=Game.BALL_75), theme, Ink.OUTLINE))
    colours = {getattr(mark, part, None) for mark in marks for part in ("stroke", "fill", "colour")}
    assert all(len(set(bytes.fromhex(colour[1:]))) == 1 for colour in colours - {None})
    is_credited = any(isinstance(mark, Label) and "OpenMoji" in mark.text for mark in marks)
    assert is_credited == any(isinstance(mark, Picture) for mark in marks)


def test_a_free_square_never_wears_an_entrys_picture():
    printed = dressed(pictured_set(["🐝", *[""] * 7], size=3), ThemeName.SPRING)
    assert [m.text for m in marks_of(printed) if getattr(m, "picture", "") == "🐝"] == ["word 0"]


@pytest.mark.parametrize(
    ("theme", "pictures"),
    [
        (ThemeName.PLAYROOM, ["☀️"]),
        (ThemeName.SPOOKY, ["🕷️"]),
        (ThemeName.SPOOKY, ["🕸️"]),
        (ThemeName.WEDDING, ["💍"]),
        (ThemeName.CLASSIC, []),
    ],
)
def test_nor_the_like_of_one_and_its_star_gives_way_too(theme, pictures):
    def drawn(*pictures):
        printed = dressed(pictured_set([*pictures, *[""] * 8], size=3), theme)
        card = Geometry(printed, 400, 500, name_line=False)
        stamps = SquareDesign(printed, card, THEMES[theme]).free_square
        return [type(mark) for _, mark in stamps]

    assert drawn(*pictures) == [Shape, Shape, Label]
    assert drawn(*pictures, "⭐") == [Shape, Label]


def test_large_print_starts_at_one_a_page_and_warns_sooner():
    printed = printed_set([f"Somebody asks for number {n} again" for n in range(24)])
    large = dressed(printed, ThemeName.LARGE_PRINT)
    options = PrintOptions.of(Game.WORDS, {"theme": "large-print"})
    assert options.per_page == 1
    assert print_warnings(large, options, TYPESETTER) == []
    assert print_warnings(printed, PrintOptions(), TYPESETTER) == []
    assert "smaller than 14 pt" in print_warnings(large, PrintOptions(), TYPESETTER)[0]
