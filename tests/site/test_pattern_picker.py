import re

import pytest
from django import forms
from django.http import QueryDict
from django.template import Context, Template

from games.forms.patterns import PatternField
from games.rules.cards import Game, Grid
from games.rules.patterns import pattern_for

GRID = Grid.of(Game.BALL_75)


def picker(query=None, grid=GRID):
    form = forms.Form(None if query is None else QueryDict(query))
    form.fields["pattern"] = PatternField(grid)
    return form


def rendered(form):
    template = Template("{% load crispy_forms_tags %}{{ form.pattern|as_crispy_field }}")
    return template.render(Context({"form": form}))


def checked(form):
    return re.findall(r'value="([^"]+)"[^>]* checked', rendered(form))


@pytest.mark.parametrize(
    ("query", "key", "boxes"),
    [
        ("pattern=frame&pattern_squares=1", "frame", ["frame"]),
        ("pattern=drawn&pattern_squares=7&pattern_squares=1", "drawn:1,7", ["drawn", "1", "7"]),
        ("pattern=drawn:2,25", "drawn:2,25", ["drawn", "2", "25"]),
    ],
)
def test_the_picker_yields_a_pattern_and_shows_it_again(query, key, boxes):
    form = picker(query)
    assert form.is_valid()
    assert form.cleaned_data["pattern"] == pattern_for(GRID, key)
    assert checked(form) == boxes


@pytest.mark.parametrize(
    ("query", "error"),
    [
        ("pattern=drawn", "The pattern is empty"),
        ("pattern=drawn&pattern_squares=13", "The pattern is empty"),
        ("pattern=drawn&pattern_squares=26", "squares 1 to 25"),
        ("pattern=zig%00zag", "no pattern “zigzag”"),
    ],
)
def test_a_pattern_that_cannot_be_played_is_refused_beside_the_picker(query, error):
    html = rendered(picker(query))
    assert error in html
    assert "pattern-picker is-invalid" in html


def test_a_ticket_has_three_patterns_and_no_drawing():
    form = picker(grid=Grid.of(Game.BALL_90))
    assert re.findall(r'value="([^"]+)"', rendered(form)) == ["line", "two-lines", "full"]
    assert checked(form) == ["line"]


def test_a_picture_of_a_drawn_pattern_says_which_squares_it_needs():
    context = Context({"grid": GRID, "pattern": pattern_for(GRID, "drawn:1,2,25")})
    html = Template("{% load patterns %}{% pattern_picture grid pattern %}").render(context)
    assert 'aria-label="Drawn pattern: row 1, column 1, 2; row 5, column 5"' in html
    assert html.count("is-needed") == 3
