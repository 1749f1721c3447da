from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.client import PASSWORD
from tests.support.lists import words
from tests.support.printing import page_sizes, page_texts

RECORD_SUBMITS = """() => {
  sessionStorage.submits = "";
  addEventListener("submit", (event) => {
    sessionStorage.submits += event.defaultPrevented ? "held " : "sent ";
  });
}"""


def test_a_visitor_has_a_pdf_two_clicks_after_pasting(page, server):
    page.goto(server.url)
    assert_accessible(page)
    page.get_by_label("Paste your list").fill("\n".join(words(24)))
    expect(page.get_by_text("24 read, 24 different")).to_be_visible()
    expect(page.get_by_role("img", name="The first page, as it will print")).to_be_visible()
    expect(page.get_by_text("would reach a full card together")).to_be_visible()
    page.get_by_role("button", name="Make cards").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download PDF").click()
    pdf = Path(download.value.path()).read_bytes()
    assert len(page_sizes(pdf)) == 15
    assert "word 24" in page_texts(pdf)[14]
    page.go_back()
    expect(page.get_by_text("24 read, 24 different")).to_be_visible()


def test_a_double_click_adds_cards_once_and_shows_which_will_print(page, server):
    page.goto(f"{server.url}/cards/new/?game=75")
    page.get_by_role("button", name="Make cards").click()
    add = page.get_by_role("button", name="Add cards")
    page.wait_for_url("**/sets/*/")
    page.evaluate(RECORD_SUBMITS)
    add.evaluate("button => { button.click(); button.click(); }")
    expect(page.get_by_text("Added cards 31 to 50.")).to_be_in_viewport()
    assert page.evaluate("sessionStorage.submits") == "sent held "
    expect(page.get_by_label("From card")).to_be_visible()


def test_the_preview_follows_the_choices(page, server):
    page.goto(f"{server.url}/cards/new/?list=times-tables")
    preview = page.get_by_role("region", name="Preview")
    expect(preview).to_contain_text("A4 landscape, 2 a page")
    expect(page.get_by_label("Paste your list")).to_be_hidden()
    page.get_by_text("More choices").click()
    page.get_by_label("Cards a page").select_option("4")
    expect(preview).to_contain_text("4 a page")
    assert_accessible(page)
    page.get_by_label("Cards a page").select_option("")
    page.get_by_label("90-ball").check()
    expect(preview).to_contain_text("portrait, 6 a page")
    expect(page.get_by_label("Grid")).to_be_hidden()


def test_names_set_the_count_and_what_was_just_typed_is_on_the_pdf(page, server):
    page.goto(f"{server.url}/cards/new/?game=75")
    page.get_by_text("On the card", exact=True).click()
    page.get_by_label("Names").fill("1. Zoë\n2. Bo")
    expect(page.get_by_text("2 names, from Zoë to Bo")).to_be_visible()
    page.get_by_role("button", name="Make cards").click()
    expect(page.get_by_text("2 cards on 1 page")).to_be_visible()
    page.get_by_text("On the card", exact=True).click()
    page.get_by_label("Column headings").fill("JOY")
    page.get_by_role("button", name="Download PDF").click()
    expect(page.get_by_text("these cards have 5 columns")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Column headings").fill("")
    page.get_by_label("Names").fill("Zoë\nCyrus")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download PDF").click()
    assert "Cyrus" not in download.value.url
    assert "Cyrus" in page_texts(download.value.path().read_bytes())[0]
    expect(page.get_by_text("2 names, from Zoë to Cyrus")).to_be_visible()


def test_cards_are_made_added_to_and_deleted_without_javascript(new_page, server):
    page = new_page(java_script_enabled=False)
    page.goto(f"{server.url}/cards/new/")
    page.get_by_label("75-ball").check()
    page.get_by_role("button", name="Make cards").click()
    page.get_by_role("button", name="Add cards").click()
    expect(page.get_by_text("Added cards 31 to 50.")).to_be_visible()
    page.get_by_role("link", name="Delete set").click()
    page.get_by_role("button", name="Delete set").click()
    expect(page.get_by_text("You have no sets yet.")).to_be_visible()


def test_an_admin_pastes_a_list_and_prints_thirty_cards_on_fifteen_pages(page, server):
    page.add_init_script("window.print = () => {}")  # The test prints, below.
    create = ("createsuperuser", "--noinput", "--username", "curator", "--email", "c@example.org")
    server.site.run(*create, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    page.goto(f"{server.url}/admin/games/wordlist/add/")
    page.get_by_label("Username").fill("curator")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.get_by_label("Name:").first.fill("Curated")
    page.get_by_label("Paste your list").fill("\n".join(words(30, "a curated phrase")))
    expect(page.get_by_text("30 read, 30 different")).to_be_visible()
    page.get_by_role("button", name="Save and continue editing").click()
    page.get_by_role("link", name="Delete", exact=True).click()
    expect(page.get_by_role("button", name="Yes, I’m sure")).to_be_in_viewport()
    page.wait_for_load_state()  # Django's way back needs a script that comes late.
    page.get_by_role("link", name="No, take me back").click()
    page.get_by_role("link", name="Sample card").click()
    page.get_by_role("main").get_by_role("link", name="Make cards").click()
    page.get_by_role("button", name="Make cards").click()
    page.get_by_role("button", name="Print", exact=True).click()
    expect(page.get_by_role("group", name="Card 30")).to_be_attached()
    assert page_sizes(page.pdf(prefer_css_page_size=True)) == [(842, 595)] * 15


def test_the_menu_opens_on_a_phone_without_javascript(new_page, server):
    page = new_page(viewport=PHONE, java_script_enabled=False)
    page.goto(server.url)
    expect(page.get_by_role("link", name="Join", exact=True)).to_be_in_viewport(ratio=1)
    link = page.get_by_role("link", name="Yours")
    expect(link).to_be_hidden()
    page.get_by_role("button", name="Menu").click()
    link.click()
    expect(page.get_by_role("heading", name="Your sets")).to_be_visible()
