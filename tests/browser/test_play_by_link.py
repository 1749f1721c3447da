"""Each way to play by link, with three players, through a kill of the server."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, button
from tests.support.by_link import open_link, squares, start_by_link
from tests.support.rooms import HOSTILE, stored_set

WORDS = [HOSTILE, *(f"word {number}" for number in range(11))]
END_SOON = """
from datetime import timedelta
from django.utils import timezone
from games.models import Room
from games.services._link_games import set_end
set_end(Room.objects.latest("pk"), ends_at=timezone.now() + timedelta(seconds=2))
"""


def gather(site, new_page, way, teams=("", "", "")):
    server, maker = site.serve(), new_page()
    maker.on("dialog", lambda question: question.accept())
    link = start_by_link(maker, server.url + stored_set(site, texts=WORDS, size=3), way)
    names = zip(("Sam", "Sue", HOSTILE), teams, strict=True)
    return server, maker, [open_link(new_page(viewport=PHONE), link, *who) for who in names]


def marked(page):
    return page.locator("#cards [aria-pressed=true]")


def test_a_card_each(site, new_page):
    server, maker, (sam, sue, kim) = gather(site, new_page, "A card each")
    board = maker.context.new_page()
    board.goto(f"{maker.url}board/")
    for position in (0, 1, 2):
        squares(sam).nth(position).click()
    expect(sam.locator("#won")).to_have_text("Bingo! Any line.")
    expect(sam.locator("#aim")).to_have_text("Two lines: 1 to go")
    for page in (sue, board, maker):
        expect(page.locator(".winners li")).to_have_text(["Sam"])

    # Sam's personal link, on a second device.
    sam.get_by_text("Play on another device").click()
    button(sam, "Copy the link").click()
    expect(button(sam, "Copied")).to_be_visible()
    laptop = new_page(viewport={"width": 1366, "height": 625})
    laptop.goto(sam.get_by_label("Your personal link").input_value())
    assert laptop.url == sam.url
    expect(marked(laptop)).to_have_count(3)
    for part in ("#cards", "#won", "#leaders"):
        expect(laptop.locator(part)).to_be_in_viewport(ratio=1)

    server.kill()
    expect(sue.get_by_text("Connection lost")).to_be_visible()
    for position in (0, 1, 2):
        squares(sue).nth(position).click()
    squares(laptop).nth(0).click()
    squares(sam).nth(7).click()
    server.start()
    # Unticking took Sam's win back, and his two devices agree.
    for page in (kim, board):
        expect(page.locator(".winners li")).to_have_text(["Sue"])
    for page in (sam, laptop):
        expect(squares(page).nth(0)).to_have_attribute("aria-pressed", "false")
        expect(marked(page)).to_have_count(3)
        expect(page.locator("#won")).to_be_hidden()
        expect(page.locator("#place")).to_have_text("Your place: 2")

    sue.get_by_role("link", name="Add a note").click()
    sue.get_by_label("Note", exact=False).fill(HOSTILE)
    sue.get_by_label("Share it").check()
    button(sue, "Save").click()
    kim.locator("#leaders").get_by_role("link", name="Sue").click()
    expect(kim.locator(".notes dd")).to_contain_text(HOSTILE)
    expect(kim.locator(".is-marked")).to_have_count(3)

    button(maker, "Hide the cards").dblclick()
    expect(kim.get_by_text("players cannot open each other’s cards")).to_be_visible()
    button(maker, "Remove Sue").click()
    expect(sue.get_by_text("has removed you")).to_be_visible()
    button(maker, "New round").click()
    expect(marked(sam)).to_have_count(0)
    expect(maker.locator("#controls")).to_contain_text("Round 2")
    # A tick that misses the end is not shown as if it counted.
    sam.route("**/ticks/", lambda route: route.abort())
    squares(sam).first.click()
    button(maker, "End it now").click()
    expect(squares(sam).first).to_be_disabled()
    sam.wait_for_load_state()
    expect(marked(sam)).to_have_count(0)
    expect(maker.get_by_text("Nobody new can join.")).to_be_visible()


def test_a_race(site, new_page):
    server, maker, (sam, sue, kim) = gather(site, new_page, "Race", ("Reds", "", "REDS"))
    assert squares(sam).all_inner_texts() == squares(sue).all_inner_texts()
    expect(sam.locator("#leaders")).to_contain_text("3 players")
    squares(sam).nth(0).click()
    expect(sue.locator("#cards .initial")).to_have_text(["R"])
    expect(marked(kim)).to_have_count(1)
    # A team-mate gives the slip back.
    squares(kim).nth(0).click()
    expect(sue.locator(".is-taken")).to_have_count(0)

    server.kill()
    for page in (sam, sue):
        squares(page).nth(1).click()
    server.start()
    expect(kim.locator(".is-taken")).to_have_count(1)
    winner, loser = (sam, sue) if kim.locator("#cards .initial").inner_text() == "R" else (sue, sam)
    expect(loser.locator("#refusal")).to_have_text(re.compile("(Reds|Sue) got “.+” first."))
    expect(marked(loser)).to_have_count(0)
    expect(marked(winner)).to_have_count(1)

    for position in (0, 2, 3, 4, 5):
        squares(sue).nth(position).click()
    results = (sam.locator("#won"), maker.locator(".winner"))
    for result in results:
        expect(result).to_have_text("Sue has won the race!")

    # Two are given back, so only the end decides it: one that is set while the pages are open.
    for position in (4, 5):
        squares(sue).nth(position).click()
    for result in results:
        expect(result).to_be_hidden()
    site.python(END_SOON)
    for result in results:
        expect(result).to_have_text("Sue has won the race!")
    # Her place comes by the stream, whose last event is from before the end.
    expect(sue.locator("#won")).to_be_visible()
    expect(sue.locator("#place")).to_have_text("Your place: 1")
    expect(sue.locator("#won")).to_be_visible()


def test_a_pot_luck(site, new_page):
    server, maker, phones = gather(site, new_page, "Pot luck")

    def send(phone, text):
        phone.get_by_label("A square for the cards").fill(text)
        button(phone, "Send").click()
        expect(phone.locator("#sent")).to_contain_text(text)

    for phone, texts in zip(phones, (["Rain", "Rude"], ["RAIN"], [HOSTILE * 2]), strict=True):
        for text in texts:
            send(phone, text)
    expect(maker.locator("#pot-size")).to_have_text("3 squares in the pot")
    phones[1].get_by_label("A square for the cards").fill("Half typed")

    server.kill()
    server.start()
    button(maker, "Strike out Rude").click()
    expect(phones[0].locator("#sent")).to_contain_text("Struck out")
    expect(phones[1].locator("#leaders")).to_contain_text("2 squares in the pot")
    expect(phones[1].get_by_label("A square for the cards")).to_have_value("Half typed")
    button(maker, "Deal the cards").click()
    for phone in phones:
        expect(squares(phone)).to_have_count(8)
        assert "Rude" not in squares(phone).all_inner_texts()
    squares(phones[2]).first.click()
    expect(maker.locator("#standings li").first).to_contain_text(HOSTILE)
    expect(maker.locator("#pot-luck")).to_have_count(0)
