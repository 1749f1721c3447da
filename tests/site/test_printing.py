import re
from urllib.parse import unquote

import pytest
from django.template.loader import render_to_string

from games.forms.printing import PrintOptionsForm
from games.models import CardSet
from games.models.keepers import Keeper
from games.rules.cards import Game
from games.services.cards import create_set, deal_next, draft_set
from games.services.photos import store_photo
from games.services.set_plans import plan_set
from games.services.throttling import Allowance
from games.views import printing
from tests.support.lists import plain_pool, words
from tests.support.photos import photo_file
from tests.support.printing import ANIMALS, page_sizes, page_texts, pictured_set

pytestmark = pytest.mark.django_db

ADDRESSES = ["print/", "cards.pdf", "caller.pdf", "slips.pdf", "cards.pdf/progress/"]


def make_set(texts=30, count=30, **options):
    return create_set(draft_set(pool=plain_pool(texts), **options), count=count)


def download(client, card_set, address="cards.pdf"):
    response = client.get(card_set.get_absolute_url() + address)
    assert response["Content-Type"] == "application/pdf"
    return response.getvalue()


def test_the_pdf_has_the_range_asked_for_and_no_trace_of_the_link(client):
    card_set = make_set()
    pdf = download(client, card_set, "cards.pdf?from=9&to=13&per_page=4&paper=letter")
    assert page_sizes(pdf) == [(792, 612)] * 2
    text = " ".join(page_texts(pdf))
    assert re.findall(r"Card (\d+)", text) == ["9", "10", "11", "12", "13"]
    assert f"Set {card_set.code}" in text
    assert card_set.token not in text
    assert card_set.token.encode() not in pdf


def test_a_set_remembers_its_makers_choices_and_the_address_overrides_them(client):
    draft = draft_set(pool=plain_pool(30))
    PrintOptionsForm({"paper": "letter", "per_page": "6", "name_line": "yes"}).save_on(draft)
    card_set = create_set(draft, count=6)
    remembered = download(client, card_set)
    assert page_sizes(remembered) == [(792, 612)]
    assert "Name" in page_texts(remembered)[0]
    overridden = download(client, card_set, "cards.pdf?paper=a4&name_line=no&per_page=")
    assert page_sizes(overridden) == [(842, 595)]
    assert "Name" not in page_texts(overridden)[0]


def test_tickets_print_a_strip_to_an_upright_page_by_default(client):
    card_set = create_set(draft_set(game=Game.BALL_90), count=12)
    assert page_sizes(download(client, card_set)) == [(595, 842)] * 2


@pytest.mark.parametrize("address", ["caller.pdf", "slips.pdf"])
def test_the_caller_gets_entries_that_no_card_holds(client, address):
    text = " ".join(page_texts(download(client, make_set(40, count=1), address)))
    assert re.findall(r"word \d+", text) == words(40)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("paper=a3", "Paper must be a4 or letter."),
        ("orientation=%00", "Orientation must be landscape or portrait."),
        ("per_page=3", "Cards a page must be 1, 2, 4 or 6."),
        ("accent=%ED%A0%80", "Accent colour must be none, red"),
        ("from=0", "This set has cards 1 to 30."),
        ("to=31", "This set has cards 1 to 30."),
        pytest.param("to=" + "9" * 5000, "This set has cards 1 to 30.", id="huge"),
        ("from=nan", "This set has cards 1 to 30."),
        ("from=9&to=2", "The last card cannot come before the first, which is 9."),
    ],
)
def test_a_wrong_choice_is_explained(client, query, message):
    url = make_set().get_absolute_url()
    for address in ADDRESSES:
        response = client.get(f"{url}{address}?{query}")
        assert response.status_code == 400
        assert message in response.text
    assert message in client.get(f"{url}print/preview/?{query}").text
    assert "30 cards on 15 pages" in client.get(f"{url}?{query}").text


@pytest.mark.parametrize("address", [*ADDRESSES, "print/preview/"])
def test_an_address_needs_a_real_set_and_only_reads(client, address):
    assert client.get(f"/sets/nothing/{address}").status_code == 404
    assert client.post(make_set(count=1).get_absolute_url() + address).status_code == 405


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("ビンゴ大会", "ビンゴ大会"),
        ('../a"\r\nX: \u202eb', "a X b"),
        ("", "Bingo"),
        ("館" * 100, "館" * 50),
    ],
)
def test_the_download_is_named_for_the_set(client, title, name):
    card_set = make_set(count=3, title=title)
    header = client.get(f"{card_set.get_absolute_url()}cards.pdf?from=2")["Content-Disposition"]
    assert header.isascii()
    assert re.search(f"['\"]{name} {card_set.code} cards 2-3.pdf", unquote(header))


def test_markup_stays_text_on_the_sheet_and_the_set_page(client):
    markup = '"><script>𓂀</script>'
    card_set = make_set([*words(23), markup], count=1, title=markup, free_text=markup)
    for address in ("", "print/"):
        page = client.get(card_set.get_absolute_url() + address).text
        assert "<script>" not in page
        assert 'aria-label="&quot;&gt;&lt;script&gt;𓂀&lt;/script&gt;"' in page
        assert "U+13080" in page


def test_the_sheet_shows_a_long_run_a_part_at_a_time(client):
    url = make_set(count=70).get_absolute_url() + "print/"
    first = client.get(url, {"per_page": 4}).text
    assert re.findall(r'"Card (\d+)"', first) == [str(n) for n in range(1, 61)]
    assert 'href="?per_page=4&amp;start=61">Next cards' in first
    last = client.get(url, {"per_page": 4, "from": 61}).text
    assert re.findall(r'"Card (\d+)"', last) == [str(n) for n in range(61, 71)]
    assert "Next cards" not in last


@pytest.mark.parametrize(
    ("form", "cards"),
    [(PrintOptionsForm(), 2), (PrintOptionsForm({"per_page": "4", "paper": "foolscap"}), 4)],
)
def test_an_unsaved_set_is_previewed_with_its_warnings(form, cards):
    draft = draft_set(pool=plain_pool([*words(23), "𓂀"]))
    context = printing.preview_context(draft, deal_next(draft, 6), form)
    html = render_to_string("printing/_preview.html", context)
    assert len(re.findall(r'"Card \d"', html)) == cards
    assert "U+13080" in html
    assert not CardSet.objects.exists()


def test_a_browser_is_shown_the_progress_of_a_large_pdf_and_a_script_waits_for_it(client):
    card_set = create_set(draft_set(game=Game.BALL_75), count=1_002)
    url = card_set.get_absolute_url() + "cards.pdf"
    browser = {"Accept": "text/html"}
    assert client.get(f"{url}?per_page=6", headers=browser).url == f"{url}/progress/?per_page=6"
    assert len(page_sizes(download(client, card_set, "cards.pdf?per_page=6"))) == 167
    assert "Your PDF is ready" in client.get(f"{url}/progress/?per_page=6").text
    assert client.get(f"{url}/progress/?to=10").url == f"{url}?to=10"


def test_scripts_that_wait_cannot_take_every_thread(client, monkeypatch):
    monkeypatch.setattr("games.services.printing.LargePdf.progress", lambda _: 50)
    url = create_set(draft_set(game=Game.BALL_75), count=1_001).get_absolute_url()
    with printing._WAITING_ROOM, printing._WAITING_ROOM:
        response = client.get(f"{url}cards.pdf")
    assert (response.status_code, response["Retry-After"]) == (503, "5")


@pytest.mark.parametrize("address", ["print/", "cards.pdf", "print/preview/"])
def test_printing_is_throttled(client, monkeypatch, address):
    for name in ("PDFS", "PREVIEWS"):
        monkeypatch.setattr(printing, name, Allowance(name, 1))
    url = make_set(count=1).get_absolute_url() + address
    assert [client.get(url).status_code for _ in range(2)] == [200, 429]


def make_pictured_set(**options):
    photo = store_photo(photo_file("blue"), name="a", keeper=Keeper())
    pool = pictured_set([photo, *ANIMALS[:7]]).pool
    return plan_set(pool=pool, count=2, **options).make()


def test_show_and_ink_are_offered_where_they_matter_and_stored_once(client):
    assert 'name="show"' not in client.get(make_set().get_absolute_url()).text
    card_set = make_pictured_set(print_choices={"show": "pictures", "ink": "outline"})
    assert (card_set.show, card_set.ink, card_set.print_choices) == ("pictures", "outline", {})
    page = client.get(card_set.get_absolute_url()).text
    assert '<option value="pictures" selected>' in page
    assert '<option value="outline" selected>' in page
    assert "word" not in page_texts(download(client, card_set))[0]
    assert "word" in page_texts(download(client, card_set, "cards.pdf?show=both"))[0]


def test_the_sheets_pictures_can_be_fetched_by_anyone_with_the_link_in_either_ink(client):
    sheet = make_pictured_set().get_absolute_url() + "print/?ink="
    colour, outline = (
        {client.get(each).content for each in re.findall(r'<image href="(.*?)"', page.text)}
        for page in (client.get(sheet + ink) for ink in ("colour", "outline"))
    )
    assert len(colour) == len(outline) == 8
    assert colour.isdisjoint(outline)
    assert all(data.startswith((b"<svg", b"\xff\xd8")) for data in colour | outline)
