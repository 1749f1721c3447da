import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, button, expect_call


def test_a_tombola_is_shouted_on_the_phone_and_aloud(new_page, server):
    host, phone = new_page(), new_page(viewport=PHONE)
    host.add_init_script(
        "window.said = []; speechSynthesis.speak = u => said.push([u.text, u.lang])"
    )
    host.goto(f"{server.url}/host/")
    button(host, "Start Tombola").click()
    host.get_by_role("link", name="Settings").click()
    host.get_by_label("By hand").check()
    button(host, "Save").click()
    host.get_by_label("Read calls aloud").check()
    phone.goto(f"{server.url}/play/{host.url.split('/')[-2]}/")
    phone.get_by_label("Your name").fill("Gina")
    button(phone, "Join").click()
    button(phone, "Ambo!").wait_for()

    row = phone.locator(".bingo-card tbody tr").first.locator(".square:not(.is-blank)")
    for call, square in enumerate((row.first, row.last), start=1):
        button(host, square.inner_text().strip()).click()
        expect_call(call, phone)
    button(phone, "Ambo!").click()
    expect(phone.locator(".is-winning")).to_have_count(2)
    host.wait_for_function("() => String(said.at(-1)) === 'Ambo!,it'")
    button(host, "Next prize").click()
    expect(button(phone, "Terno!")).to_be_visible()


def test_a_loteria_deck_is_chosen_from_the_pictures(page, server):
    page.goto(server.url)
    box = page.get_by_label("Paste your list")
    page.get_by_role("radio", name="Lotería").check()
    expect(page.locator("#reading")).to_contain_text("54 different")
    expect(page.get_by_label("Grid")).to_be_hidden()
    page.get_by_label("My own words").check()
    expect(box).to_have_value("")

    page.get_by_role("radio", name="Lotería").check()
    expect(page.locator("#reading")).to_contain_text("54 different")
    button(page, "Add a picture to the deck").click()
    expect(button(page, "No picture")).to_be_hidden()
    page.get_by_label("Search the pictures").fill("zorro")
    button(page, "zorro").click()
    page.keyboard.type("El coyote")
    expect(button(page, "Picture for El coyote")).to_be_attached()
    assert_accessible(page)
    page.get_by_label("90-ball").check()
    page.get_by_role("radio", name="Lotería").check()
    assert box.input_value().endswith("🌋 El volcán\n🦊 El coyote\n")
    button(page, "Make cards").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Lotería")


def test_a_deck_is_filled_in_though_its_game_was_chosen_before_the_script_came(page, server):
    held = []
    page.route("**/card-form*.js*", lambda route: held.append(route))
    page.goto(server.url, wait_until="commit")
    page.get_by_role("radio", name="Lotería").press("Space")
    box = page.get_by_label("Paste your list")
    expect(box).to_have_value("")
    held.pop().continue_()
    expect(box).to_have_value(re.compile("El volcán"))
