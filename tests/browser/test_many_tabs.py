"""One browser has six connections to a site, however many of its tabs show a room."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, expect_call, join, start_game
from tests.support.rooms import stored_set

_COUNT_STREAMS = """
    window.streams = [];
    window.EventSource = class extends EventSource {
        constructor(url) { super(url); streams.push(this); }
    };
"""


@pytest.fixture(scope="module")
def numbers_set(server):
    return stored_set(server.site)


def set_hidden(page, hidden):
    """Without a screen, Chromium counts every tab as visible."""
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_ten_tabs_all_follow_the_game_and_the_site_still_answers(page, server, numbers_set):
    code = start_game(page, server, numbers_set)
    tabs = [page, join(page.context.new_page(), server, code, "Sam")]
    for path in [f"/rooms/{code}/board/", f"/play/{code}/"] * 3 + [f"/rooms/{code}/"] * 2:
        tabs.append(page.context.new_page())
        tabs[-1].goto(server.url + path)
    for number, host in enumerate((tabs[0], tabs[-1]), start=1):
        button(host, "Call next").click()
        expect_call(number, *tabs)
    button(tabs[1], "Bingo!").click()
    expect(tabs[1].get_by_text("Not yet")).to_be_visible()
    assert page.context.new_page().goto(server.url).ok
    assert not [tab for tab in tabs if tab.get_by_text("Connection lost").is_visible()]


def test_a_hidden_host_calls_and_speaks_and_a_hidden_phone_catches_up(page, server, numbers_set):
    page.context.add_init_script(_COUNT_STREAMS)
    page.add_init_script("window.said = []; speechSynthesis.speak = (u) => said.push(u.text)")
    code = start_game(page, server, numbers_set)
    page.get_by_label("Read calls aloud").check()
    phone = join(page.context.new_page(), server, code, "Sam")
    other = page.context.new_page()
    other.goto(page.url)
    for tab in (page, phone):
        set_hidden(tab, True)

    other.get_by_label("Time between calls").select_option("3")
    with other.expect_response("**/start-timer/"):
        button(other, "Start timer").click()
    other.close()
    page.wait_for_function("() => said.filter(Boolean).length >= 2")
    assert phone.evaluate("streams.every(stream => stream.readyState === EventSource.CLOSED)")
    set_hidden(phone, False)
    expect(phone.locator("#history li").nth(1)).to_be_visible()
