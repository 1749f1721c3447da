import base64
import json

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, button, sign_up
from tests.support.photos import photo_file

FARM = "cow\npig\nhorse\nduck\ngoat\ntractor\ndog\nslurry"


def given(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def tile(page, word):
    return button(page, f"Picture for {word}").locator("img")


def test_a_visitor_adds_pictures_and_photos_and_back_loses_none(page, server):
    page.goto(server.url)
    page.get_by_label("Paste your list").fill(FARM)
    button(page, "Add pictures").click()
    expect(tile(page, "tractor")).to_have_attribute("src", "/pictures/1f69c.svg")

    page.get_by_role("group", name="slurry").get_by_role("button", name="Search").press("Enter")
    page.keyboard.type("honeybee")
    expect(page.locator("dialog [data-picture]").first).to_have_attribute("title", "honeybee")
    assert_accessible(page)
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(tile(page, "slurry")).to_have_attribute("src", "/pictures/1f41d.svg")
    expect(button(page, "Picture for slurry")).to_be_focused()

    files = [given("IMG_1.png", photo_file()), given("torn.jpg", b"\xff\xd8")]
    page.get_by_label("Or choose a file").set_input_files([*files, given("clip.mov", bytes(99))])
    expect(page.get_by_role("alert").filter(has_text="Left out: clip.mov")).to_be_in_viewport()
    expect(page.get_by_role("alert").filter(has_text="torn.jpg")).to_be_visible()
    page.get_by_label("The photo’s name").fill("Our barn")
    expect(page.locator(".reading-summary")).to_contain_text("9 different")
    assert_accessible(page)
    page.locator("summary", has_text="On the card").click()
    page.get_by_label("Logo").click()
    page.keyboard.type("rainbow")
    page.locator("dialog [title=rainbow]").click()
    button(page, "Make cards").click()
    button(page, "Download PDF").wait_for()

    page.go_back()
    expect(page.locator("[name=logo]")).to_have_value("🌈")
    expect(page.get_by_label("The photo’s name")).to_have_value("Our barn")
    expect(tile(page, "slurry")).to_have_attribute("src", "/pictures/1f41d.svg")


def test_a_large_export_is_imported_and_a_row_loses_its_picture(page, server):
    photo = base64.b64encode(photo_file() + bytes(3 * 2**20)).decode()
    entries = [
        {"text": "Barn", "picture": f"data:image/png;base64,{photo}"},
        {"text": "cow", "picture": "🐄"},
    ]
    sign_up(page, server, "photographer")
    page.goto(f"{server.url}/lists/new/")
    page.get_by_label("Or choose a file").set_input_files(
        given("farm.json", json.dumps({"entries": entries}).encode())
    )
    button(page, "Save list").click()
    expect(page.get_by_role("img", name="Barn")).to_be_visible()

    page.get_by_role("link", name="Edit entries").click()
    page.get_by_role("group", name="Row 2").get_by_role("button", name="Picture").click()
    button(page, "No picture").click()
    button(page, "Save changes").click()
    page.get_by_role("link", name="Pictures", exact=True).click()
    expect(tile(page, "Barn")).to_be_visible()
    expect(tile(page, "cow")).to_have_count(0)
