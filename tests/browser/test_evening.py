import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, button, join


def test_an_evening_from_its_programme_to_its_results(new_page, server):
    host, floor = new_page(timezone_id="Asia/Tokyo"), new_page(viewport=PHONE)
    host.goto(f"{server.url}/programmes/new/?ready=hour-90")
    host.get_by_label("Books to print").fill("2")
    host.get_by_label("What it wins").first.fill("A hamper")
    host.get_by_label("Break after it").first.fill("10")
    expect(host.locator("#length")).to_contain_text("8 sheets")
    button(host, "Make the books").click()
    host.get_by_label("Books sold").fill("2")
    host.get_by_label("real cage").check()
    button(host, "Start the evening").click()
    expect(host.locator("#evening")).to_contain_text("GMT+9")
    phone = join(new_page(viewport=PHONE), server, host.url.split("/")[-2], "Sam")
    first_card = phone.locator(".bingo-card").text_content()

    host.get_by_label("Check card").fill("B2")
    top_row = host.locator("#checked tbody tr").first
    for number in top_row.inner_text().split():
        button(host, number).click()
    expect(host.locator("#verdict")).to_contain_text("Card 25 has won")
    floor.goto(host.locator("#checker a").get_attribute("href"))
    for key in ("2", "B, for a book", "Check card"):
        button(floor, key).click()
    floor.get_by_label("The winner’s name").fill("Doris")
    button(floor, "Pass the win to the host").click()
    expect(host.locator(".winner")).to_contain_text("A hamper")

    floor.goto(f"{host.url.partition('?')[0]}board/")
    host.on("dialog", lambda dialog: dialog.accept())
    button(host, "Next game").click()
    expect(floor.get_by_role("timer")).to_contain_text("9:")
    assert_accessible(floor)
    expect(phone.locator("#now")).to_contain_text("Orange page")
    expect(phone.locator(".bingo-card")).not_to_have_text(first_card)

    host.get_by_role("link", name="Results").click()
    expect(host.get_by_label("Who held card 25")).to_have_value("Doris")
    expect(host.locator("#csv")).to_have_attribute("href", re.compile("zone=Asia%2FTokyo"))
    assert_accessible(host)
    host.get_by_label("Who held card 25").fill("Doris Day")
    host.emulate_media(media="print")
    expect(host.get_by_text("Doris Day")).to_be_visible()
