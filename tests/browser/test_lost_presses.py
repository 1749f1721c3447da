"""What is pressed or typed before a page's script has arrived, or while the page is redrawn."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, button, expect_call, join, start_game
from tests.support.by_link import open_link, start_by_link
from tests.support.client import HttpClient
from tests.support.rooms import Host, Phone, stored_set


@pytest.fixture(scope="module")
def words_set(server):
    return stored_set(server.site, texts=list("abcdefghijkl"), size=3)


def held_up(page, url, cause):
    """The next request for `url`, not yet answered."""
    held = []
    page.route(url, lambda route: held.append(route), times=1)
    cause()
    for _ in range(600):
        if held:
            return held[0]
        page.wait_for_timeout(50)
    raise AssertionError(f"{url} was not asked for")


def tell(stream, state):
    """Answers a held-up stream with one event."""
    stream.fulfill(content_type="text/event-stream", body=f"data: {json.dumps(state)}\n\n")


def assert_waits_for_its_script(page, buttons):
    """Presses them all in a page whose script is held up. None may leave it or stop its loading."""
    script = held_up(page, "**/rooms-stream.js*", lambda: page.reload(wait_until="commit"))
    sent = []
    page.wait_for_function("document.readyState === 'interactive'")
    page.on("request", lambda request: request.is_navigation_request() and sent.append(request.url))
    assert page.locator(buttons).evaluate_all("all => all.map(each => each.click()).length")
    script.continue_()
    page.wait_for_load_state()
    assert sent == []


def test_a_called_games_buttons_wait_for_their_script(new_page, server, words_set):
    host = new_page()
    phone = join(new_page(viewport=PHONE), server, start_game(host, server, words_set), "Sam")
    assert_waits_for_its_script(host, "button[form=move]")
    assert_waits_for_its_script(phone, "#claim button")
    button(host, "Call next").click()
    expect_call(1, host, phone)
    button(phone, "Bingo!").click()
    expect(phone.get_by_text("Not yet")).to_be_visible()


def test_a_game_by_links_buttons_wait_for_their_script(new_page, server, words_set):
    maker = new_page()
    link = start_by_link(maker, server.url + words_set, "A card each")
    phone = open_link(new_page(viewport=PHONE), link, "Sam")
    for page in (maker, phone):
        assert_waits_for_its_script(page, "[data-move] button, [data-confirm]")
        expect(page.locator("[data-confirm]:disabled")).to_have_count(0)
    button(maker, "Lock the game").click()
    expect(maker.get_by_text("Nobody new can join.")).to_be_visible()


def test_a_makers_move_is_not_dropped_while_another_is_on_its_way(page, server, words_set):
    start_by_link(page, server.url + words_set, "A card each")
    locking = held_up(page, "**/moves/lock/", button(page, "Lock the game").click)
    button(page, "Hide the cards").click()
    expect(button(page, "Show the cards")).to_be_visible()
    locking.continue_()
    expect(button(page, "Unlock the game")).to_be_visible()


def test_names_that_are_typed_before_the_script_arrives_reach_the_cards(page, server):
    page.goto(f"{server.url}/cards/new/?game=75")
    script = held_up(page, "**/keep-choices.js*", button(page, "Make cards").click)
    page.get_by_text("On the card", exact=True).press("Enter")
    page.get_by_label("Names").fill("Zoë\nBo")
    script.continue_()
    expect(page.get_by_text("2 names, from Zoë to Bo")).to_be_visible()


def test_a_press_outlasts_the_redrawing_of_its_button(page, server, words_set):
    code = start_game(page, server, words_set)
    button(page, "Lock the room").hover()
    # The page waits only so long for a press, so the slow steps come before it.
    sam = HttpClient(server.url)
    refresh = held_up(page, page.url, lambda: sam.post(f"/play/{code}/", {"name": "Sam"}))
    with_sam = page.request.get(page.url)
    page.mouse.down()
    refresh.fulfill(response=with_sam)
    # Long enough to redraw the button, if the page were going to.
    page.wait_for_timeout(200)
    page.mouse.up()
    expect(button(page, "Unlock the room")).to_be_visible()
    expect(page.locator("#door")).to_contain_text("1 player")


def test_a_press_outlasts_the_redrawing_of_the_standings(new_page, server, words_set):
    link = start_by_link(new_page(), server.url + words_set, "Race")
    phone = open_link(new_page(), link, "Sam")
    stream = held_up(phone, "**/news/", phone.reload)
    phone.get_by_role("link", name="Everyone").hover()
    phone.mouse.down()
    tell(stream, {"leaders": ""})
    phone.wait_for_timeout(200)
    phone.mouse.up()
    expect(phone.locator("div#everyone")).to_contain_text("Sam")


@pytest.mark.parametrize(
    ("answer", "notice"),
    [({"status": 409, "body": "Not yet"}, "Not yet"), ({"body": "waiting"}, "host is looking")],
    ids=["refusal", "verdict"],
)
def test_the_answer_to_a_claim_outlasts_a_stream_that_opens_late(
    new_page, server, words_set, answer, notice
):
    host = Host(HttpClient(server.url), words_set)
    phone = join(new_page(viewport=PHONE), server, host.code, "Sam")
    with Phone(HttpClient(server.url), host.code, "Sue") as sue:
        state = {**sue.hear(), "regions": {"history": "Heard"}}
    phone.route("**/claim/", lambda route: route.fulfill(content_type="text/plain", **answer))
    stream = held_up(phone, "**/events/", phone.reload)
    button(phone, "Bingo!").click()
    expect(phone.get_by_text(notice)).to_be_visible()
    next_stream = held_up(phone, "**/events/", lambda: tell(stream, state))
    expect(phone.locator("#history")).to_have_text("Heard")
    expect(phone.get_by_text(notice)).to_be_visible()
    host.move("call")
    next_stream.continue_()
    expect(phone.get_by_text(notice)).to_be_hidden()
