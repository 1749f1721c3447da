import json

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.lists import words
from tests.support.rooms import stored_set


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_game_is_stepped_played_paused_skipped_and_replayed(new_page, server):
    page = new_page(reduced_motion="reduce")
    page.clock.install()
    page.goto(f"{server.url}/watch/?cards=5&seed=a")
    page.clock.pause_at("2100-01-01")
    calls = json.loads(page.locator("#game").text_content())["calls"]
    count = page.locator("#call-count")

    button(page, "Step").click()
    page.clock.run_for(10_000)
    expect(count).to_have_text("Call 1")
    expect(page.locator("#call-name")).to_have_text(calls[0]["name"])

    page.get_by_label("Speed").fill("4")
    button(page, "Play").click()
    page.clock.run_for(1_000)
    button(page, "Pause").click()
    page.clock.run_for(10_000)
    expect(count).to_have_text("Call 5")
    called = {str(call["number"]) for call in calls[:5]}
    held = [text.split()[0] for text in page.locator(".player .square").all_text_contents()]
    marked = [text.split()[0] for text in page.locator(".is-marked").all_text_contents()]
    assert marked == [number for number in held if number in called] != []
    expect(page.locator("#result")).to_be_empty()

    button(page, "Skip to the end").click()
    winner = page.locator(".player:has(.is-winning)")
    name = winner.locator("caption").inner_text()
    expect(page.locator("#result")).to_contain_text(f"{name} wins on call {len(calls)}.")
    expect(winner.locator(".is-winning")).to_have_count(5)

    button(page, "Replay").click()
    page.clock.run_for(100)
    expect(count).to_have_text("Call 1")
    expect(winner).to_have_count(0)
    page.clock.run_for(60_000)
    expect(count).to_have_text(f"Call {len(calls)}")
    page.clock.resume()
    assert_accessible(page)


def test_a_ball_rolls_out_of_the_cage_before_it_is_called(page, server):
    page.goto(f"{server.url}/watch/?game=90&cards=2")
    expect(page.locator("#call-count")).to_have_text("Eyes down")
    at_rest = (
        "cage.getContext('2d').getImageData(cage.width * 0.8, cage.height * 0.66, 1, 1).data[3]"
    )
    assert page.evaluate(at_rest) == 0
    button(page, "Step").click()
    expect(page.locator("#call-count")).to_have_text("Call 1")
    page.wait_for_function(f"() => {at_rest} === 255")


def test_the_planner_answers_as_the_form_changes(page, server):
    page.goto(f"{server.url}/planner/")
    answer, words = page.locator("#answer"), page.get_by_label("List size")
    expect(words).to_be_hidden()
    page.get_by_label("Words", exact=True).check()
    expect(answer).to_contain_text("11.69")

    words.fill("20")
    words.press("Enter")
    expect(page.get_by_text("needs 24 words").first).to_be_visible()
    expect(words).to_be_focused()
    page.get_by_label("Grid").select_option("3")
    expect(page.locator(".pattern-squares input")).to_have_count(9)
    expect(page.locator(".invalid-feedback")).to_have_count(0)

    page.get_by_label("Draw your own").check()
    expect(page.locator(".invalid-feedback")).to_contain_text("The pattern is empty")
    page.get_by_label("Row 1, column 1").check()
    page.get_by_label("Cards in play").fill("1")
    button(page, "Work it out").click()
    expect(answer).to_contain_text("10.50")
    page.reload()
    page.get_by_text("The figures for each call").click()
    expect(page.get_by_role("row", name="10 3.3 5.00% 50.00%")).to_be_visible()
    assert_accessible(page)

    page.context.set_offline(True)
    button(page, "Work it out").click()
    expect(answer).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(answer).to_contain_text("10.50")

    page.get_by_label("Cards in play").fill("7")
    page.get_by_role("link", name="What fits my time?").click()
    expect(page.get_by_label("Longest list")).to_have_value("20")
    expect(page.get_by_label("Cards in play")).to_have_value("7")
    assert_accessible(page)


def test_both_pages_work_without_javascript(new_page, server):
    page = new_page(java_script_enabled=False)
    page.goto(f"{server.url}/planner/")
    page.get_by_label("Cards in play").fill("100")
    page.get_by_label("Four corners").check()
    button(page, "Work it out").click()
    expect(page.locator("#answer")).to_contain_text("25.21")
    page.goto(f"{server.url}/watch/")
    expect(page.get_by_role("heading", name="Bingo!")).to_be_visible()
    expect(button(page, "Play")).to_be_hidden()


def test_a_long_word_stays_whole_on_a_small_card(new_page, server):
    texts = ["Spontaneous", *words(23)]
    token = stored_set(server.site, texts=texts).split("/")[-2]
    page = new_page(viewport=PHONE)
    page.goto(f"{server.url}/watch/?set={token}&cards=1")
    lines = "t => (r => (r.selectNode(t.firstChild), r.getClientRects().length))(new Range())"
    assert page.locator(".player td", has_text="Spontaneous").evaluate(lines) == 1
