"""The main flows outside Chromium. A new page for players needs a test here."""

import numpy as np
import pytest

from tests.support.client import PASSWORD, HttpClient
from tests.support.hilow import RISING, stack_on
from tests.support.printing import page_sizes, pixels_of
from tests.support.rooms import Host, stored_picture_set, stored_set

ANIMALS = ["cat", "dog", "owl", "fox", "hen", "élan", "yak", "bee", "ram"]
_UNSENT = "return Object.keys(localStorage).some(key => key.startsWith('unsent'))"
_MOVING = "return document.getAnimations().some(moving => moving.playState === 'running')"


@pytest.fixture(scope="module")
def numbers_set(server):
    return stored_set(server.site)


@pytest.fixture(scope="module")
def pictures_set(server):
    return stored_picture_set(server.site)


def ink_size(pdf, page):
    """The shorter and the longer side of what is printed, whichever way up it lies."""
    rows, columns = np.nonzero(pixels_of(pdf, page).min(axis=2) < 128)
    return sorted([np.ptp(rows), np.ptp(columns)])


def test_a_pasted_list_becomes_cards(engine):
    engine.visit("/")
    engine.fill("text", ", ".join(ANIMALS))
    engine.press("Make cards", among="button")
    engine.see("30 cards · 3×3 words")
    engine.see("30 cards on 15 pages", within="#print-preview")


@pytest.mark.parametrize("query", ["", "?orientation=portrait"], ids=["default", "portrait"])
def test_the_sheet_prints_as_large_as_the_pdf(engine, server, numbers_set, query):
    engine.visit(f"{numbers_set}print/{query}")
    printout = engine.printout()
    pdf = HttpClient(server.url).get(f"{numbers_set}cards.pdf{query}").body
    a4 = pytest.approx([595, 842], abs=1)
    assert [sorted(size) for size in page_sizes(printout)] == [a4] * 3
    for page in (0, 2):
        assert ink_size(printout, page) == pytest.approx(ink_size(pdf, page), rel=0.01)


def test_a_player_joins_marks_and_claims(engine, server, numbers_set):
    host = Host(HttpClient(server.url), numbers_set)
    engine.fill("code", host.code.lower())
    engine.press("Join", among="button")
    engine.fill("name", "Zoë")
    engine.press("Join", among="button")
    engine.press("Bingo!")
    engine.see("Not yet")

    top_row = engine.texts("tbody tr:first-child button")
    for number in top_row:
        engine.press(number)
    engine.until(lambda: not engine.driver.execute_script(_UNSENT), "end to the unsent marks")
    engine.driver.refresh()
    assert engine.texts("[aria-pressed=true]") == top_row

    server.site.python(
        "from tests.support.rooms import Room, call_these;"
        f"call_these(Room.objects.get(code={host.code!r}), {list(map(int, top_row))})"
    )
    engine.see("Call 5 of 75", within="#now")
    engine.press("Bingo!")
    engine.see("You have won!")
    assert "Zoë" in host.page().partition("winner-names")[2]


def test_a_call_in_mid_press_does_not_cost_a_claim(engine, server, numbers_set):
    host = Host(HttpClient(server.url), numbers_set)
    engine.visit(f"/play/{host.code}/")
    engine.fill("name", "Zoë")
    engine.press("Join", among="button")
    with engine.holding("Bingo!"):
        host.move("call")
        engine.see("Call 1 of 75", within="#now")
    engine.see("Not yet")


def test_a_game_by_link_is_started_ticked_and_noted(engine, pictures_set):
    engine.visit(pictures_set)
    engine.press("Play by link")
    engine.press("Play too")
    engine.fill("name", "Zoë")
    engine.press("Join", among="button")
    engine.see("Any line: 2 to go")
    for square in engine.texts("tbody tr:first-child button"):
        engine.press(square)
    engine.see("Bingo! Any line.")
    engine.see("Your place: 1")
    engine.press("Add a note")
    engine.fill("text", "Seen from the bus")
    engine.press("Save", among="button")
    engine.see("Seen from the bus", within=".notes")


def test_a_card_of_pictures_is_drawn_in_equal_squares(engine, server, pictures_set):
    engine.visit(f"/play/{Host(HttpClient(server.url), pictures_set).code}/")
    engine.fill("name", "Zoë")
    engine.press("Join", among="button")
    engine.see("Pictures by OpenMoji")
    pictures = engine.driver.execute_script(
        "return [...document.images].map(e => [e.naturalWidth && e.width / e.height, e.width])"
    )
    assert len(pictures) >= 8
    assert pictures == [pytest.approx([10 / 7, pictures[0][1]], rel=0.03)] * len(pictures)


def test_a_host_calls_and_checks_a_card(engine, numbers_set):
    engine.visit(numbers_set)
    engine.press("Start a game")
    engine.press("Call next")
    engine.see("Call 1 of 75", within="#now")
    engine.fill("card", "2")
    engine.see("Card 2 has not won")


def test_a_checker_types_a_card_on_the_keypad(engine, server, numbers_set):
    engine.visit(Host(HttpClient(server.url), numbers_set).checker_path())
    engine.press("2", among="button")
    engine.press("Check card")
    engine.see("Card 2 has not won")


def test_a_game_of_hilow_is_won(engine, server):
    name = f"{type(engine).__name__}-player"
    engine.visit("/accounts/signup/?next=/hilow/")
    for field, text in {"username": name, "password1": PASSWORD, "password2": PASSWORD}.items():
        engine.fill(field, text)
    engine.press("Sign up", among="button")
    engine.press("Deal")
    engine.see("is dealt")
    stack_on(server.site, name, RISING)
    for card in ("5 of diamonds", "8 of hearts", "jack of spades", "king of hearts"):
        # The table takes no click until its card has turned.
        engine.until(lambda: not engine.driver.execute_script(_MOVING), "table at rest")
        engine.press("Higher")
        engine.see(f"The {card} is higher.")
    engine.see("110", within="#points")


def test_the_daily_game_is_practised(engine):
    engine.visit("/hilow/practice/")
    engine.press("Deal")
    engine.see("is dealt")
    engine.until(lambda: not engine.driver.execute_script(_MOVING), "table at rest")
    engine.press("Higher")
    engine.see("50", within="#left")


def test_a_leagues_link_is_copied(engine):
    name = f"{type(engine).__name__}-owner"
    engine.visit("/accounts/signup/?next=/leagues/")
    for field, text in {"username": name, "password1": PASSWORD, "password2": PASSWORD}.items():
        engine.fill(field, text)
    engine.press("Sign up", among="button")
    engine.see("Make a league")
    engine.fill("name", "The office")
    engine.press("Make league", among="button")
    engine.press("Copy the link")
    engine.see("Copied")
