"""What the card form and a set's page remember, and the preview's promise."""

import json
import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from games.models import CardSet
from games.rules.limits import MAX_VISITOR_CARDS
from tests.support.client import PASSWORD
from tests.support.photos import photo_file

pytestmark = pytest.mark.django_db

WORDS = "\n".join(f"word{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
CLUES = "Sums:\n" + "\n".join(f"answer{n}\tWhat is the clue for number {n}?" for n in range(9))
ACCOUNT = {"username": "new", "password1": PASSWORD, "password2": PASSWORD}
FORM = {"source": "paste", "text": WORDS, "count": 7, "free_centre": "on"}


def make(client, fields=FORM, **more):
    response = client.post("/cards/new/", {**fields, **more})
    assert response.status_code == 302, response.context["form"].errors
    return CardSet.objects.first()


def as_sent(response):
    """What a browser would send from the form on a page."""
    form = response.context["form"]
    values = {field.name: field.value() for field in (*form, *form.print_form)}
    return {name: value for name, value in values.items() if value or value == ""}


def all_but_the_cards(card_set):
    names = "game snapshot size free_centre free_text free_picture title seed card_count choices"
    return {name: getattr(card_set, name) for name in (*names.split(), "is_blank")}


@pytest.mark.parametrize(
    "fields",
    [
        {"title": "Week 1", "size": 4, "free_centre": "", "paper": "letter", "name_line": "yes"},
        {"text": CLUES, "clues_on_cards": "on", "list_language": "de", "free_text": ""},
        {
            "text": "🐮 cow\n🐖 pig\nhorse\nduck\ngoat\ndog\ncat\nhen",
            "free_picture": "⭐",
            "ink": "outline",
        },
        {"source": "90", "per_page": 6, "accent": "green", "seed": "x"},
        {"names": "Lee, Ann\nBo\nBo", "count": "", "heading": "MERRY", "logo": "⭐"},
        {
            "names": "Bo",
            "instructions": "Find someone who…",
            "sign_line": "yes",
            "no_hyphens": "yes",
        },
        {"blank": "on", "text": "", "size": 3, "heading": "Toys, , Clothes"},
    ],
)
def test_make_again_sends_all_that_made_the_set(client, fields):
    first = make(client, **fields)
    link = re.search(r'href="([^"]*)"[^>]*>Make again', client.get(first.get_absolute_url()).text)
    second = make(client, as_sent(client.get(link[1])))
    assert second != first
    assert all_but_the_cards(second) == all_but_the_cards(first)


def test_only_its_keeper_makes_a_set_again_with_its_photos(client):
    photo = client.post("/photos/", {"file": SimpleUploadedFile("a.png", photo_file())}).json()
    first = make(client, photo=photo["picture"], photo_name="Our barn")
    other = Client()
    page = other.get("/cards/new/", {"again": first.token})
    assert "noindex" in page["X-Robots-Tag"]
    assert "left out" in page.text
    assert not make(other, as_sent(page)).photo_keys
    again = make(client, as_sent(client.get("/cards/new/", {"again": first.token})))
    assert again.photo_keys == first.photo_keys != set()


@pytest.mark.parametrize("fields", [{}, {"seed": "x"}, {"source": "75"}, {"source": "90"}])
def test_the_preview_shows_the_cards_that_are_made(client, fields):
    preview = client.post(reverse("new-set-preview"), FORM | fields)
    shuffle = re.search(r'name="shuffle" value="(\w+)"', preview.text)[1]
    page = client.get(make(client, **fields, shuffle=shuffle).get_absolute_url())
    assert page.context["svg"].pages == preview.context["svg"].pages
    assert shuffle not in client.post(reverse("new-set-preview"), FORM | fields).text


def test_an_emptied_free_square_is_empty(client):
    assert (make(client, free_text="").free_text, make(client).free_text) == ("", "FREE")


def test_a_files_name_is_no_title_but_a_lists_own_name_is(client):
    named = json.dumps({"name": "Farm", "entries": WORDS.split()})
    files = [
        SimpleUploadedFile(*f)
        for f in (("v2 (1).txt", WORDS.encode()), ("Farm.json", named.encode()))
    ]
    assert [make(client, file=file).title for file in files] == ["", "Farm"]


@pytest.mark.parametrize(
    ("languages", "paper"),
    [
        ("en-US,en;q=0.9", "letter"),
        ("fr-CA", "letter"),
        ("de,en-US;q=0.7", "a4"),
        ("ca", "a4"),
        ("", "a4"),
    ],
)
def test_the_first_paper_is_the_regions(client, languages, paper):
    assert as_sent(client.get("/", headers={"Accept-Language": languages}))["paper"] == paper


@pytest.mark.parametrize("who", ["client", "user_client"])
def test_after_that_the_paper_is_the_last_choice(request, who):
    client = request.getfixturevalue(who)
    card_set = make(client, paper="a4")
    assert as_sent(client.get("/", headers={"Accept-Language": "en-US"}))["paper"] == "a4"
    client.post(reverse("keep-choices", args=[card_set.token]), {"paper": "letter"})
    assert as_sent(client.get("/"))["paper"] == "letter"


def test_a_keepers_choices_and_new_name_outlast_add_cards(client):
    card_set = make(client)
    cards = card_set.squares_by_number()
    for choice in ({"paper": "letter"}, {"per_page": 4}, {"accent": "green"}, {"paper": "wrong"}):
        client.post(reverse("keep-choices", args=[card_set.token]), choice)
    client.post(reverse("rename-set", args=[card_set.token]), {"title": "Friday"})
    page = client.post(reverse("more-cards", args=[card_set.token]), {"count": 2}, follow=True)
    options = page.context["print_options"]
    assert (options.paper, options.per_page, options.accent) == ("letter", 4, "green")
    assert page.context["card_set"].title == "Friday"
    assert card_set.squares_by_number(1, 7) == cards


def test_signing_up_at_the_limit_brings_the_form_back(client):
    file = SimpleUploadedFile("words.txt", WORDS.encode())
    fields = FORM | {"count": MAX_VISITOR_CARDS + 1, "title": "Fête", "text": "", "file": file}
    link = re.search(
        r'<a href="([^"]*)">Sign up</a>, which', client.post("/cards/new/", fields).text
    )
    card_set = make(client, as_sent(client.post(unescape(link[1]), ACCOUNT, follow=True)))
    assert (card_set.title, card_set.card_count) == ("Fête", MAX_VISITOR_CARDS + 1)
    assert not client.get("/cards/new/").context["form"].is_bound


def test_the_address_of_a_refused_add_cards_leads_back_to_the_set(client):
    card_set = make(client)
    address = reverse("more-cards", args=[card_set.token])
    assert "Sign up</a>, which" in client.post(address, {"count": MAX_VISITOR_CARDS}).text
    assert client.get(address).url == card_set.get_absolute_url()


def test_next_cards_leaves_the_pdf_whole(client):
    sheet = reverse("sheet", args=[make(client, count=61).token])
    page = client.get(
        sheet + unescape(re.search(r'href="([^"]*)">Next cards', client.get(sheet).text)[1])
    )
    assert page.context["part"].numbers == range(61, 62)
    assert re.search(r'cards\.pdf\??">Download PDF', page.text)
    assert "Next cards" not in page.text


def test_make_again_speaks_of_no_plan_where_there_was_none(client):
    page = client.get(make(client).get_absolute_url()).text
    link = unescape(re.search(r'href="([^"]*)"[^>]*>Make again', page)[1])
    assert "From your plan" not in client.get(link).text


def test_a_plan_reaches_the_set_through_make_again_and_signing_up(client):
    plan = {"game": "words", "size": 5, "pattern": "corners", "count": MAX_VISITOR_CARDS + 1}
    query = plan | {"again": make(client).token}
    refusal = client.post(
        "/cards/new/", as_sent(client.get("/cards/new/", query)), query_params=query
    )
    link = re.search(r'<a href="([^"]*)">Sign up</a>, which', refusal.text)[1]
    page = client.post(unescape(link), ACCOUNT, follow=True)
    client.post(page.redirect_chain[-1][0], as_sent(page))
    card_set = CardSet.objects.first()
    assert (card_set.pattern, card_set.card_count) == ("corners", MAX_VISITOR_CARDS + 1)
    assert "pattern=corners" in client.get(card_set.get_absolute_url()).text
