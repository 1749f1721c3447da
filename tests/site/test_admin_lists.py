import pytest

from games.forms.curation import CuratedEntryForm
from games.models import Entry, WordList
from games.rules.wordlists import Quota
from games.services.wordlists import create_list
from tests.support.lists import plain_pool, pool_of, words
from tests.support.staff import log_in_as_staff

pytestmark = pytest.mark.django_db
LISTS, ENTRIES = "/admin/games/wordlist/", "/admin/games/entry/"


@pytest.fixture
def large():
    return create_list(pool_of((Quota("a", 2, 4), 1_990), (Quota("b"), 10)), owner=None)


@pytest.fixture
def small():
    return create_list(pool_of((Quota("a", 2, 4), 2), (Quota("b"), 1)), owner=None)


def rows(word_list):
    return [(entry.text, entry.category) for entry in word_list.to_pool().entries]


def submit(client, address, changes):
    """Open a change page, and send back what it holds, with some changes."""
    return client.post(address, filled_in(client, address) | changes, follow=True)


def filled_in(client, address):
    context = client.get(address).context
    forms = [context["adminform"].form]
    for inline in context["inline_admin_formsets"]:
        forms += [inline.formset.management_form, *inline.formset.forms]
    fields = {field.html_name: field.value() for form in forms for field in form}
    return {
        name: value for name, value in fields.items() if value is not None and value is not False
    }


def test_a_pasted_list_becomes_entries_and_categories(admin_client):
    text = "Food:\nPie\nJam\npie\nDrinks:\nTea"
    page = submit(admin_client, f"{LISTS}add/", {"name": "お茶", "text": text})
    word_list = WordList.objects.get()
    assert (word_list.slug, word_list.is_public, word_list.owner) == ("list", True, None)
    assert [(e.text, e.category) for e in word_list.to_pool().entries] == [
        ("Pie", "Food"),
        ("Jam", "Food"),
        ("Tea", "Drinks"),
    ]
    assert "Added 3 entries. Merged 1 repeat" in page.text


def test_many_entries_are_added_to_a_chosen_category(admin_client, small):
    category = small.categories.get(name="b")
    page = submit(
        admin_client, f"{LISTS}{small.pk}/change/", {"text": "x\ny\nA 1", "into": category.pk}
    )
    assert "Added 2 entries; the list already had 1." in page.text
    assert category.entries.count() == 3


def test_a_paste_past_the_limit_comes_back_whole(admin_client, large):
    page = submit(admin_client, f"{LISTS}{large.pk}/change/", {"text": "\n".join(words(3_001))})
    assert "this would make 5,001" in page.text
    assert "word 3001</textarea>" in page.text
    assert large.entries.count() == 2_000


def test_a_long_list_is_edited_a_page_at_a_time(admin_client, large, django_assert_max_num_queries):
    address = f"{LISTS}{large.pk}/change/?page=40"
    with django_assert_max_num_queries(25):
        assert "Entries 1951 to 2000 of 2000" in admin_client.get(address).text
    submit(admin_client, address, {"entries-49-text": "Last", "entries-0-DELETE": "on"})
    assert (large.entries.count(), large.entries.last().key) == (1_999, "last")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"entries-0-text": "B  1"}, "The list already has “B  1”."),
        ({"entries-0-text": "Élan", "entries-1-text": "élan"}, "is on this page twice"),
        ({"categories-0-name": "B"}, "The list already has “B”."),
        ({"categories-0-most": 1}, "The most cannot be below the least."),
        ({"slug": "new"}, "Another page has the address"),
    ],
)
def test_a_clash_is_an_error_and_changes_nothing(
    admin_client, small, monkeypatch, changes, message
):
    monkeypatch.setattr("games.forms.curation._ENTRIES_A_PAGE", 2)  # "b 1" is on the next page
    before = small.to_pool()
    assert message in submit(admin_client, f"{LISTS}{small.pk}/change/", changes).text
    assert small.to_pool() == before


@pytest.mark.parametrize(
    ("changes", "after"),
    [
        ({"entries-0-text": "a 2", "entries-1-text": "a 1"}, [("a 2", "a"), ("a 1", "a")]),
        ({"entries-0-text": "a 2", "entries-1-DELETE": "on"}, [("a 2", "a"), ("b 1", "b")]),
        ({"categories-0-name": "b", "categories-1-name": "a"}, [("a 1", "b"), ("a 2", "b")]),
        ({"categories-0-DELETE": "on", "entries-0-text": "x"}, [("x", ""), ("a 2", "")]),
    ],
)
def test_changes_that_depend_on_each_other_are_saved_together(admin_client, small, changes, after):
    submit(admin_client, f"{LISTS}{small.pk}/change/", changes)
    assert rows(small)[:2] == after


def test_a_category_is_deleted_even_as_it_is_chosen(admin_client, small):
    doomed = small.categories.first().pk
    chosen = dict.fromkeys(["categories-1-fallback", "entries-2-category", "into"], doomed)
    changes = {"categories-0-DELETE": "on", "text": "new", **chosen}
    assert "Added 1 entry." in submit(admin_client, f"{LISTS}{small.pk}/change/", changes).text
    assert rows(small) == [("a 1", ""), ("a 2", ""), ("b 1", ""), ("new", "")]
    assert small.to_pool().quotas == (Quota("b"),)


def test_a_page_is_saved_though_one_of_its_rows_has_been_deleted_meanwhile(admin_client, small):
    address = f"{LISTS}{small.pk}/change/"
    data = filled_in(admin_client, address)
    small.entries.first().delete()
    admin_client.post(address, data | {"entries-2-text": "last"})
    assert rows(small) == [("a 2", "a"), ("last", "b")]


def test_new_rows_count_together_towards_the_limit(admin_client, small, monkeypatch):
    monkeypatch.setattr(CuratedEntryForm, "limit", 4)
    new = {"entries-TOTAL_FORMS": 5, "entries-3-text": "x", "entries-4-text": "y"}
    page = submit(admin_client, f"{LISTS}{small.pk}/change/", new)
    assert "A list holds at most 4 entries." in page.text
    assert small.entries.count() == 3


@pytest.mark.parametrize(
    ("permissions", "heading", "message", "count"),
    [
        ([], "b", "permission to add entries", 3),
        (["add_entry"], "c", "permission to add the category “c”", 3),
        (["add_entry"], "B", "Added 2 entries", 5),
    ],
)
def test_a_paste_needs_the_permission_to_add_what_it_holds(
    client, small, permissions, heading, message, count
):
    log_in_as_staff(client, "change_wordlist", *permissions)
    page = submit(client, f"{LISTS}{small.pk}/change/", {"text": f"{heading}:\nx\ny"})
    assert small.entries.count() == count
    assert message in page.text


def test_a_category_takes_new_entries_and_a_fallback_from_its_own_list_only(admin_client, large):
    other = create_list(pool_of((Quota("c"), 1)), owner=None).categories.get()
    first, second = large.categories.all()
    address = f"/admin/games/category/{second.pk}/change/"
    assert "Select a valid choice" in submit(admin_client, address, {"fallback": other.pk}).text
    new_row = {"entries-TOTAL_FORMS": 11, "entries-10-text": "Fresh", "fallback": first.pk}
    submit(admin_client, address, new_row)
    assert large.entries.get(text="Fresh").category == second
    assert large.to_pool().quotas[1].fallback == "a"


def test_a_single_entry_is_added_once(admin_client, large):
    for text in ("Solo", "SOLO"):
        page = admin_client.post(f"{ENTRIES}add/", {"word_list": large.pk, "text": text})
    assert "The list already has “SOLO”." in page.text
    assert large.entries.count() == 2_001


def test_all_the_entries_that_a_search_finds_are_moved(admin_client, large):
    target = large.categories.get(name="b")
    address = f"{ENTRIES}?word_list__id__exact={large.pk}&q=A"
    chosen = {"action": "move", "select_across": 1, "_selected_action": [large.entries.first().pk]}
    assert "Move 1,990 of the entries" in admin_client.post(address, chosen | {"index": 0}).text
    admin_client.post(address, chosen | {"move": "Move", "category": target.pk})
    assert target.entries.count() == 2_000


def test_entries_of_two_lists_are_not_moved_together(admin_client, large):
    create_list(plain_pool(1), owner=None)
    pks = [Entry.objects.first().pk, Entry.objects.last().pk]
    page = admin_client.post(ENTRIES, {"action": "move", "_selected_action": pks}, follow=True)
    assert "Choose entries of one list" in page.text


def test_thousands_of_entries_can_be_deleted_at_once(admin_client, large):
    pks = list(large.entries.values_list("pk", flat=True))
    admin_client.post(
        ENTRIES, {"action": "delete_selected", "_selected_action": pks, "post": "yes"}
    )
    assert not large.entries.exists()


def test_the_admin_shows_which_sizes_a_list_fills_and_a_sample(admin_client):
    word_list = create_list(plain_pool(20), owner=None)
    assert "3×3, 4×4<" in admin_client.get(LISTS).text
    page = admin_client.get(f"{LISTS}{word_list.pk}/change/").text
    assert "4×4: yes." in page
    assert "5×5: no.</strong> A 5×5 card needs 24 entries" in page
    assert f'href="{LISTS}{word_list.pk}/sample/"' in page
    assert admin_client.get(f"{LISTS}{word_list.pk}/sample/").text.count(">word ") == 16
