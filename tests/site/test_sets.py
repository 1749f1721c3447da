import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games.models import Card, CardSet, WordList
from games.rules.cards import Game
from games.rules.errors import RefusalError
from games.rules.wordlists import Quota
from games.services.cards import add_cards, create_set, draft_set
from games.services.wordlists import create_list
from tests.support.lists import plain_pool, pool_of, words

pytestmark = pytest.mark.django_db
WITH_CLUES = "Word\tClue\n" + "\n".join(f"mot {n}\tword {n}" for n in range(30))


def make(client, path="/cards/new/", **fields):
    usual = {"source": "paste", "text": "\n".join(words(30)), "count": 30, "free_centre": "on"}
    return client.post(path, usual | fields, follow=True)


def test_a_visitor_pastes_a_list_and_gets_numbered_cards(client):
    page = make(client, title="Week 3", free_text="Gratis", paper="letter")
    card_set = CardSet.objects.get()
    assert page.redirect_chain == [(card_set.get_absolute_url(), 302)]
    assert list(card_set.squares_by_number()) == list(range(1, 31))
    assert (card_set.title, card_set.free_text) == ("Week 3", "Gratis")
    assert card_set.print_choices == {"paper": "letter"}
    assert "about 3.7 × 10<sup>29</sup> different cards" in page.text
    assert "deleted after 90 days unused" in page.text


def test_24_entries_make_24_factorial_cards_and_a_warning(client):
    page = make(client, text="\n".join(words(24)))
    assert "620,448,401,733,239,439,360,000 different cards" in page.text
    assert "(24!)" in page.text
    assert "would reach a full card together" in page.text


def test_a_short_list_gets_the_largest_grid_that_it_fills_and_says_so(client):
    page = make(client, text="\n".join([*words(20), "WORD 1"]))
    assert CardSet.objects.get().size == 4
    assert "The cards are 4×4" in page.text
    assert "Merged 1 repeat" in page.text


def test_notes_are_not_repeated_after_a_preview_of_the_same_list(client):
    text = "\n".join([*words(30), "WORD 1"])
    preview = make(client, "/cards/new/preview/", text=text).text
    seen = re.search(r'name="notes_seen" value="(\d+)"', preview)[1]
    assert "Merged" not in make(client, text=text, notes_seen=seen).text
    assert "Merged 2 repeats" in make(client, text=f"{text}\nWORD 2", notes_seen=seen).text


@pytest.mark.parametrize(
    ("fields", "field", "message"),
    [
        ({"text": "\n".join(words(20)), "size": 5}, "size", "Add 4, or choose 4×4."),
        ({"text": "one\ntwo"}, "size", "A 3×3 card needs 8 entries and this list has 2."),
        ({"text": ""}, "text", "Paste a list"),
        ({"count": 0}, "count", "at least 1"),
        ({"count": 1_001}, "count", "Without an account a set holds at most 1,000"),
        ({"count": 10**30}, "count", "at most 10,000"),
        ({"source": "list"}, "word_list", "Choose a list."),
        ({"clues_on_cards": "on"}, "clues_on_cards", "no clues"),
    ],
)
def test_a_refusal_stands_by_its_field_and_keeps_what_was_typed(client, fields, field, message):
    page = make(client, title="Still here", **fields)
    assert message in page.context["form"].errors[field][0]
    assert message in page.text
    assert 'value="Still here"' in page.text
    assert not CardSet.objects.exists()


def test_an_unknown_paper_stores_nothing(client):
    assert "Paper must be a4 or letter." in make(client, paper="a9").text
    assert not CardSet.objects.exists()


def test_a_file_survives_an_error_elsewhere(client):
    upload = SimpleUploadedFile("spellings.txt", "\n".join(words(25, "filed")).encode())
    kept = make(client, text="", file=upload, count=0).context["form"].upload.packed()
    make(client, text="", kept_file=kept)
    assert CardSet.objects.get().items[0] == "filed 1"


@pytest.mark.parametrize(("game", "squares"), [("75", 25), ("90", 27)])
def test_a_game_of_numbers_needs_no_list(client, game, squares):
    make(client, source=game, text="", count=7)
    assert [len(card.squares) for card in Card.objects.all()] == [squares] * 7


@pytest.mark.parametrize(("swap", "shown", "read"), [("", "mot", "word"), ("on", "word", "mot")])
def test_clues_go_to_the_caller_or_on_the_cards(client, swap, shown, read):
    make(client, text=WITH_CLUES, clues_on_cards=swap)
    card_set = CardSet.objects.get()
    assert card_set.cards.first().squares[0].startswith(shown)
    assert card_set.pool.entries[0].clue == f"{read} 0"


def test_a_user_can_keep_the_pasted_list(user_client, user):
    make(user_client, save_list="on", language="de")
    word_list = user.word_lists.get()
    assert (word_list.name, word_list.language) == ("Untitled list", "de")
    assert word_list.entries.count() == 30


def test_a_list_that_an_expired_login_cannot_keep_is_not_dropped_in_silence(client):
    assert "the list was not saved" in make(client, save_list="on").text


def test_a_visitor_who_logs_in_can_keep_the_words_of_their_set(client, user):
    make(client, text=WITH_CLUES, title="Week 3", language="fr")
    card_set = CardSet.objects.get()
    client.force_login(user)
    assert "Save these words as a list" in client.get(card_set.get_absolute_url()).text
    client.post(f"{card_set.get_absolute_url()}list/")
    assert user.word_lists.get(name="Week 3").to_pool() == card_set.pool


def test_a_set_that_makes_no_list_says_why(user_client):
    address = make(user_client, source="75").redirect_chain[0][0]
    assert "no list to save" in user_client.post(f"{address}list/", follow=True).text
    assert not WordList.objects.exists()


def test_someone_elses_private_list_cannot_be_dealt(user_client, stranger):
    private = create_list(plain_pool(30, name="Secret"), owner=stranger)
    assert "Secret" not in user_client.get(f"/cards/new/?list={private.slug}").text
    assert make(user_client, source="list", word_list=private.slug).context["form"].errors
    assert not CardSet.objects.exists()


def test_a_set_outlives_its_list_and_says_what_was_borrowed(client):
    pool = pool_of((Quota("a", 3, 3, "b"), 1), (Quota("b"), 30))
    word_list = create_list(pool, owner=None, is_public=True)
    assert "borrows 2 from “b”" in make(client, source="list", word_list=word_list.slug).text
    address = CardSet.objects.get().get_absolute_url()
    before = client.get(f"{address}print/").context["svg"].pages
    word_list.delete()
    assert client.get(f"{address}print/").context["svg"].pages == before

    page = client.post(f"{address}more/", {"count": 20}, follow=True)
    assert page.redirect_chain == [(f"{address}?from=31&to=50#main", 302)]
    cards = CardSet.objects.get().squares_by_number()
    assert list(cards) == list(range(1, 51))
    assert all("a 1" in card for card in cards.values())
    assert len({frozenset(card) for card in cards.values()}) == 50


def test_a_seed_deals_the_same_cards_again(client):
    for seed in ("one", "one", "two", "", ""):
        make(client, seed=seed)
    dealt = [tuple(each.squares_by_number().values()) for each in CardSet.objects.order_by("pk")]
    assert dealt[0] == dealt[1]
    assert len(set(dealt)) == 4


def test_additions_stop_at_the_limit(client):
    address = make(client).redirect_chain[0][0]
    assert "this would be 1,001" in client.post(f"{address}more/", {"count": 971}).text
    assert Card.objects.count() == 30


def test_the_second_of_two_additions_at_once_adds_nothing():
    first = create_set(draft_set(game=Game.BALL_75), count=5)
    second = CardSet.objects.get()
    add_cards(first, count=5)
    with pytest.raises(RefusalError, match="nothing was added"):
        add_cards(second, count=5)
    assert Card.objects.count() == CardSet.objects.get().card_count == 10


@pytest.mark.parametrize(
    "address",
    ["/sets/{}/", "/sets/{}/cards.pdf", "/planner/?set={}", "/watch/?set={}&cards=1&seed=a"],
)
def test_a_set_that_goes_while_its_page_is_being_made_is_not_found(client, address):
    token = create_set(draft_set(game=Game.BALL_75), count=2).token
    Card.objects.all().delete()
    assert client.get(address.format(token)).status_code == 404


def test_only_its_maker_lists_adds_to_or_deletes_a_set(client):
    address = make(client, title="Mine").redirect_chain[0][0]
    other = Client()
    assert "Mine" in other.get(address).text
    assert "Mine" not in other.get("/sets/").text
    assert other.post(f"{address}more/", {"count": 1}).status_code == 403
    assert other.post(f"{address}delete/").status_code == 403
    assert "Mine" in client.get("/sets/").text
    assert "cannot be undone" in client.get(f"{address}delete/").text
    client.post(f"{address}delete/")
    assert not Card.objects.exists()


def test_a_visitors_sets_become_theirs_when_they_log_in(client, user):
    make(client)
    make(Client())
    client.force_login(user)
    assert [each.owner for each in CardSet.objects.order_by("pk")] == [user, None]


def test_the_preview_shows_a_real_page_and_warnings_and_stores_nothing(client):
    page = make(client, "/cards/new/preview/", text="\n".join(words(24)), per_page=4)
    assert "4 a page" in page.text
    assert "24 read, 24 different" in page.text
    assert "would reach a full card together" in page.text
    assert not CardSet.objects.exists()
