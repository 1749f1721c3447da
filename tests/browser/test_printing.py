import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games.rules.pictures import Ink
from games.rules.themes import ThemeName
from tests.support.browser import assert_accessible
from tests.support.client import HttpClient
from tests.support.printing import (
    assert_clear_margin,
    assert_ink_in_squares,
    lay_out,
    page_sizes,
    page_texts,
    phrases,
    pixels_of,
    printed_set,
)

TEXTS = phrases(40, seed=7)


def make_set(server, folder, *flags):
    # Seeded, since the ink is judged against thresholds.
    server.site.run("cards", *flags, "--seed", "1", "--output", folder / "set.json")
    return json.loads((folder / "set.json").read_bytes())


@pytest.fixture(scope="module")
def word_set(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("printing")
    (folder / "list.json").write_text(json.dumps({"entries": [{"text": t} for t in TEXTS]}))
    return make_set(server, folder, "--file", folder / "list.json", "--title", "Many scripts")


@pytest.fixture(scope="module")
def large_set(server, tmp_path_factory):
    return make_set(server, tmp_path_factory.mktemp("printing"), "--game", "75", "--count", "1002")


def test_thirty_cards_print_on_fifteen_pages_with_nothing_else(new_page, server, large_set):
    page = new_page(java_script_enabled=False, color_scheme="dark")
    page.goto(f"{server.url}{large_set['url']}?to=30")
    page.get_by_role("button", name="Print", exact=True).click()
    expect(page.get_by_role("group", name="Card 30")).to_be_attached()
    printout = page.pdf(prefer_css_page_size=True, print_background=True)
    assert page_sizes(printout) == [(842, 595)] * 15
    assert not "".join(page_texts(printout)).strip()
    for number in (0, 14):
        assert_clear_margin(pixels_of(printout, number))


@pytest.mark.parametrize(
    ("paper", "orientation", "per_page", "theme"),
    [
        ("a4", "landscape", 6, "classic"),
        ("a4", "portrait", 1, "wedding"),
        ("letter", "landscape", 2, "party"),
        ("letter", "portrait", 4, "classic"),
    ],
)
def test_the_printed_sheet_keeps_ink_in_its_squares_and_matches_the_pdf(
    page, server, word_set, paper, orientation, per_page, theme
):
    query = f"?paper={paper}&orientation={orientation}&per_page={per_page}&accent=red"
    query += f"&to={2 * per_page}&theme={theme}"
    page.goto(f"{server.url}{word_set['url']}print/{query}")
    printout = page.pdf(prefer_css_page_size=True)
    pdf = HttpClient(server.url).get(f"{word_set['url']}cards.pdf{query}").body
    assert page_sizes(printout) == page_sizes(pdf)

    printed = replace(printed_set(TEXTS), ink=Ink.COLOUR, theme=ThemeName(theme))
    layout, _ = lay_out(printed, paper=paper, orientation=orientation, per_page=per_page)
    rows = (card["rows"] for card in word_set["cards"][per_page:])
    free = "its emblem" if theme == "party" else None
    cards = [[square or free for row in card for square in row] for card in rows]
    pixels = pixels_of(printout, page=1)
    assert_ink_in_squares(pixels, layout, cards)
    assert abs(darkness(pixels) - darkness(pixels_of(pdf, page=1))).max() < 0.15


def darkness(pixels):
    """How dark each patch of a page is, from 0 to 1."""
    side = 40
    down, across = pixels.shape[0] // side, pixels.shape[1] // side
    patches = pixels[: down * side, : across * side, 1].reshape(down, side, across, side)
    return 1 - patches.mean(axis=(1, 3)) / 255


def test_choices_change_the_picture_the_warnings_and_the_download(page, server, word_set):
    page.goto(server.url + word_set["url"])
    preview = page.locator("#print-preview")
    expect(preview).to_contain_text("30 cards on 15 pages")
    page.get_by_text("Paper and layout").click()
    page.get_by_label("Cards a page").select_option("6")
    page.get_by_label("From card").fill("19")
    expect(preview).to_contain_text("12 cards on 2 pages")
    expect(preview.locator("[aria-label='Card 24']")).to_be_attached()
    expect(preview).to_contain_text("smaller than 7 pt")
    page.get_by_label("To card").fill("3")
    expect(page.locator("#print-errors")).to_contain_text("cannot come before the first")
    assert_accessible(page)
    page.get_by_label("To card").fill("24")
    expect(page.locator("#print-errors")).to_be_empty()
    page.locator("summary", has_text="Theme").click()
    expect(page.locator(".theme-thumbnail svg")).to_have_count(len(ThemeName))
    page.get_by_label("Classic").press("ArrowRight")
    expect(page.get_by_label("Playroom")).to_be_checked()
    expect(preview.locator("image").first).to_be_attached()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download PDF").click()
    assert download.value.suggested_filename.endswith("cards 19-24.pdf")
    assert len(page_sizes(download.value.path().read_bytes())) == 1


def test_print_opens_the_dialog_and_the_way_back_keeps_the_choices(page, server, large_set):
    page.add_init_script("window.print = () => document.body.dataset.printed = 'yes'")
    page.goto(f"{server.url}{large_set['url']}?to=2&paper=letter")
    page.get_by_role("button", name="Print", exact=True).click()
    expect(page.locator("body")).to_have_attribute("data-printed", "yes")
    assert_accessible(page)
    page.get_by_role("link", name="Back to the set").click()
    expect(page.locator("#print-preview")).to_contain_text("Letter landscape")
    page.goto(f"{server.url}{large_set['url']}print/?paper=a3")
    assert_accessible(page)


@pytest.mark.parametrize(("script", "per_page"), [(True, 6), (False, 2)])
def test_a_large_pdf_shows_progress_and_then_downloads(
    new_page, server, large_set, script, per_page
):
    page = new_page(java_script_enabled=script)
    page.goto(f"{server.url}{large_set['url']}?per_page={per_page}")
    with page.expect_download(timeout=120_000) as download:
        with page.expect_response("**/progress/*") as progress:
            page.get_by_role("button", name="Download PDF").click()
        assert "<progress" in progress.value.text()
    assert len(page_sizes(download.value.path().read_bytes())) == 1002 // per_page
    if script:
        expect(page.get_by_text("Your PDF is ready")).to_be_visible()
        assert_accessible(page)


def test_the_progress_page_says_when_the_site_or_the_set_has_gone(page, server, large_set):
    address = f"{server.url}{large_set['url']}cards.pdf/progress/?per_page=4"
    answers = [lambda route: route.abort()]
    page.route(
        address,
        lambda route: (
            answers[-1](route) if route.request.resource_type == "xhr" else route.continue_()
        ),
    )
    page.goto(address)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    answers.append(lambda route: route.fulfill(status=404))
    expect(page.get_by_text("This set has been deleted")).to_be_visible()
    expect(page.locator("progress:visible, #offline:visible")).to_have_count(0)
