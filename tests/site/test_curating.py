"""What a curator can reach, and the tools that they work with."""

import re
from dataclasses import replace
from html import unescape

import pytest
from django.contrib.contenttypes.models import ContentType

from games.models import CardSet, Entry, WordList
from games.rules.wordlists import Pool, PoolEntry, Quota
from games.services.set_plans import plan_set
from games.services.wordlists import create_list, keep_list_of
from tests.support.lists import plain_pool, pool_of, words
from tests.support.staff import log_in_as_staff
from tests.support.tabs import Tab

pytestmark = pytest.mark.django_db
LISTS, CATEGORIES, ENTRIES = (f"/admin/games/{t}/" for t in ("wordlist", "category", "entry"))
SECRET = Pool(
    (PoolEntry("secret word", "secret clue", "secret kind"),),
    (Quota("secret kind"),),
    name="secret name",
    language="sec",
)


@pytest.fixture
def curator(client):
    verbs, tables = ("view", "add", "change", "delete"), ("wordlist", "category", "entry")
    return log_in_as_staff(client, *(f"{verb}_{table}" for verb in verbs for table in tables))


@pytest.fixture
def private(user):
    return create_list(SECRET, owner=user)


@pytest.fixture
def public():
    return create_list(pool_of((Quota("a"), 2), (Quota("b"), 1)), owner=None, is_public=True)


def test_a_curator_gets_public_lists_their_own_and_the_sites(client, curator, private, user):
    create_list(plain_pool(1, name="Shared"), owner=user, is_public=True)
    create_list(plain_pool(1, name="Mine"), owner=curator)
    create_list(plain_pool(1, name="Draft"), owner=None)
    found = client.get(LISTS).context["cl"].result_list
    assert [word_list.name for word_list in found] == ["Draft", "Mine", "Shared"]


def test_no_page_shows_a_curator_anything_of_a_private_list(client, curator, private, public):
    rows = {LISTS: private, CATEGORIES: private.categories.get(), ENTRIES: private.entries.get()}
    pages = [f"{LISTS}{private.pk}/sample/", f"{ENTRIES}?word_list__id__exact={private.pk}"]
    pages += ["/admin/autocomplete/?app_label=games&model_name=entry&field_name=word_list"]
    for table, row in rows.items():
        pages += [table, f"{table}?q=ecret&_facets=True", f"{table}add/?word_list={private.pk}"]
        pages += [f"{table}{row.pk}/{page}/" for page in ("change", "history", "delete")]
    for page in pages:
        response = client.get(page, follow=True)
        assert not re.search(r"secret|\bsec\b", f"{response.text} {response.redirect_chain}"), page


def test_view_on_site_leads_a_curator_only_to_what_they_may_open(client, curator, private, public):
    card_set = plan_set(count=1, pool=plain_pool(9)).make()
    sent_to = [
        client.get(f"/admin/r/{ContentType.objects.get_for_model(row).pk}/{row.pk}/").get(
            "Location"
        )
        for row in (public, private, card_set)
    ]
    assert sent_to == [f"http://testserver{public.get_absolute_url()}", None, None]


def test_a_curator_changes_nothing_in_a_private_list(client, curator, private, public):
    category, entry = private.categories.get(), private.entries.get()
    for table, row in ((ENTRIES, entry), (CATEGORIES, category), (LISTS, private)):
        typed = {"word_list": private.pk, "text": "mine", "name": "mine", "post": "yes"}
        for page in ("add/", f"{row.pk}/change/", f"{row.pk}/delete/"):
            client.post(table + page, typed)
        client.post(table, typed | {"action": "delete_selected", "_selected_action": row.pk})
    client.post(ENTRIES, {"action": "move", "_selected_action": entry.pk, "move": "Move"})
    Tab(client, f"{LISTS}{public.pk}/change/").save(
        {"entries-0-id": entry.pk, "entries-0-clue": "x"}
    )
    assert WordList.objects.get(pk=private.pk).to_pool() == SECRET


def test_a_superuser_opens_a_private_list_as_its_owner_is_told(admin_client, user_client, private):
    assert "secret word" in admin_client.get(f"{LISTS}{private.pk}/change/").text
    assert "you and the site’s administrators" in user_client.get(private.get_absolute_url()).text


def test_a_curator_can_own_a_list_but_not_give_it_away(client, curator, user):
    page = Tab(client, f"{LISTS}add/")
    assert "admin-autocomplete" not in page.text
    assert "Select a valid choice" in page.save({"name": "Mine", "owner": user.pk}).text
    page.save({"owner": curator.pk})
    assert curator.word_lists.get().name == "Mine"


def test_a_curator_can_withdraw_a_users_list_but_not_take_it(client, curator, user):
    shared = create_list(plain_pool(1), owner=user, is_public=True)
    page = Tab(client, f"{LISTS}{shared.pk}/change/")
    page.save({"is_public": "", "owner": curator.pk, "_continue": ""})
    assert "private now, so you cannot open it" in page.text
    assert not user.word_lists.get().is_public


def test_someone_who_may_only_look_turns_pages_by_link(client):
    long = create_list(plain_pool(51), owner=None)
    log_in_as_staff(client, "view_wordlist", "view_category", "view_entry")
    page = client.get(f"{LISTS}{long.pk}/change/").text
    assert ('href="?page=2#' in page, 'name="_page"' in page) == (True, False)
    assert "word 51" in client.get(f"{LISTS}{long.pk}/change/?page=2").text
    assert "word 1" in client.get(f"{ENTRIES}{long.entries.first().pk}/change/").text


def test_a_lists_page_has_each_heading_once_after_a_move(client, public):
    public.entries.filter(text="a 1").update(category=None)
    public.entries.create(text="a 3", category=public.categories.first())
    headings = re.findall("<h3>(.*?)</h3>", client.get(public.get_absolute_url()).text)
    assert headings == ["<bdi>a</bdi>", "<bdi>b</bdi>", "No category"]


@pytest.mark.parametrize(("least", "is_said"), [("2", True), ("", False)])
def test_add_many_says_that_a_category_keeps_its_quota(admin_client, admin_user, least, is_said):
    own = create_list(pool_of((Quota("a", 1), 2)), owner=admin_user)
    text = f"Entry,Category,Least\nx,A,{least}\ny,A,{least}\nz,new,1"
    for page in (f"/lists/{own.slug}/add/", f"{LISTS}{own.pk}/change/"):
        said = Tab(admin_client, page).save({"text": text}).text
        assert ("category “a”, which keeps its own quota" in said) == is_said
    assert own.to_pool().quotas == (Quota("a", 1), Quota("new", 1))


def test_a_move_goes_nowhere_until_a_place_is_chosen(admin_client, public):
    chosen = {"action": "move", "_selected_action": public.entries.first().pk}
    page = admin_client.post(ENTRIES, chosen).text
    offered = re.search(r'<option value="([^"]*)" selected', page)[1]
    chosen["move"] = "Move"
    assert "Choose where" in admin_client.post(ENTRIES, chosen | {"category": offered}).text
    assert not public.entries.filter(category=None).exists()
    admin_client.post(ENTRIES, chosen | {"category": ""})
    assert public.entries.first().category is None


def test_a_category_is_never_its_own_fallback(admin_client, admin_user):
    own = create_list(pool_of((Quota("a", fallback="a"), 1)), owner=admin_user)
    category = own.categories.get()
    for address, box in {
        f"/lists/{own.slug}/categories/": "form-0-fallback",
        f"{LISTS}{own.pk}/change/": "categories-0-fallback",
        f"{CATEGORIES}{category.pk}/change/": "fallback",
    }.items():
        page = Tab(admin_client, address)
        assert ">a<" not in re.search(f'<select name="{box}".*?</select>', page.text, re.S)[0]
        assert f'id="id_{box}_error"' in page.save({box: category.pk}).text
    assert own.to_pool().quotas == (Quota("a"),)


def test_the_list_filter_tells_namesakes_apart_and_drops_the_category(admin_client, public):
    twin = create_list(pool_of((Quota("c"), 4)), owner=None)
    category = f"category__id__exact={public.categories.first().pk}"
    page = admin_client.get(f"{ENTRIES}?word_list__id__exact={public.pk}&{category}").text
    link = unescape(re.search(r'href="([^"]+)">Test list \(test-list-2\)<', page)[1])
    assert link == f"?word_list__id__exact={twin.pk}"
    assert ">Test list (test-list-2)</option>" in admin_client.get(f"{ENTRIES}add/").text
    assert admin_client.get(f"{ENTRIES}{link}&{category}").context["cl"].result_count == 4


@pytest.mark.parametrize("typed", ["éclair", "ÉCLAIR", "Éclair"])
def test_a_search_ignores_the_case_of_any_letter(admin_client, typed):
    entries = (PoolEntry("cake", "Éclair", "Éclairs"), PoolEntry("Éclair"), PoolEntry("eclair"))
    cakes = create_list(Pool(entries, (Quota("Éclairs"),), "Éclairs"), owner=None, is_public=True)
    on_site = admin_client.get(cakes.get_absolute_url(), {"q": typed}).context["page"]
    assert [entry.text for entry in on_site] == ["cake", "Éclair"]
    for table, count in ((ENTRIES, 2), (CATEGORIES, 1), (LISTS, 1)):
        assert admin_client.get(table, {"q": typed}).context["cl"].result_count == count


def test_a_clue_and_a_name_are_found_after_they_are_edited(admin_client, admin_user):
    own = create_list(plain_pool(1), owner=admin_user)
    Tab(admin_client, f"/lists/{own.slug}/entries/").save({"form-0-clue": "Été"})
    Tab(admin_client, f"/lists/{own.slug}/details/").save({"name": "Été"})
    assert Entry.objects.matching("été").count() == 1
    assert admin_client.get(LISTS, {"q": "été"}).context["cl"].result_count == 1


QUIZ = Pool(
    (
        *(PoolEntry(text, f"clue of {text}") for text in words(9)),
        PoolEntry("AC / DC", "long " * 40 + "clue"),
        *(PoolEntry(letter * 100, "shared") for letter in "xyzw"),
        PoolEntry("no clue"),
    ),
    name="Quiz",
)


@pytest.mark.parametrize("pool", [QUIZ, replace(QUIZ, entries=QUIZ.entries[:9])])
def test_a_set_with_its_clues_on_the_cards_is_saved_as_it_was_given(user, pool):
    card_set = plan_set(count=1, pool=pool, clues_on_cards=True).make()
    assert keep_list_of(card_set, owner=user).to_pool() == pool


def test_an_old_set_that_is_too_long_as_it_stands_is_turned_back(user):
    card_set = CardSet(game="words", snapshot=QUIZ.with_clues_on_cards().to_json())
    assert keep_list_of(card_set, owner=user).to_pool() == QUIZ


@pytest.mark.parametrize(
    ("address", "typed", "language"),
    [
        ("/lists/new/", {}, "de"),
        (f"{LISTS}add/", {}, "de"),
        (f"{LISTS}add/", {"language": "en"}, "en"),
    ],
)
def test_a_new_list_takes_the_browsers_language_unless_told(admin_client, address, typed, language):
    admin_client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    Tab(admin_client, address).save({"name": "Essen", "text": "Brot\nKäse"} | typed)
    assert WordList.objects.get().language == language
