"""Two people, two tabs or two clicks on one list. Nobody's change is lost."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games.models import Entry, WordList
from games.rules.wordlists import Pool, PoolEntry, Quota
from games.services.wordlists import create_list
from tests.support.client import PASSWORD
from tests.support.staff import log_in_as_staff
from tests.support.tabs import Tab

pytestmark = pytest.mark.django_db

ANT, BEE, CAT = PoolEntry("ant", "", "Wild"), PoolEntry("bee", "", "Wild"), PoolEntry("cat")
ZOO = Pool((ANT, BEE, CAT), (Quota("Wild", 1, 2), Quota("Pets")), name="Zoo")


@pytest.fixture
def zoo(user):
    user.is_staff = user.is_superuser = True
    user.save()
    return create_list(ZOO, owner=user)


@pytest.fixture
def tab(user, zoo):
    client = Client(enforce_csrf_checks=True)
    client.force_login(user)
    return lambda address: Tab(client, address)


def admin_page(row):
    return f"/admin/games/{row._meta.model_name}/{row.pk}/change/"


@pytest.fixture(params=["site", "admin"])
def table(request, tab, zoo):
    """Opens a table, and gives the tab and a function that names its boxes."""

    def open_table(kind="entries"):
        on_site = request.param == "site"
        opened = tab(f"{zoo.get_absolute_url()}{kind}/" if on_site else admin_page(zoo))
        prefix = "form" if on_site else kind
        return opened, lambda changes: {f"{prefix}-{name}": v for name, v in changes.items()}

    return open_table


def entries(word_list):
    return word_list.to_pool().entries


def test_each_page_saves_only_its_own_changes(table, zoo):
    (first, boxes), (second, _) = table(), table()
    first.save(boxes({"0-clue": "small", "1-DELETE": "on"}))
    second.save(boxes({"0-text": "asp", "2-clue": "purrs"}))
    assert entries(zoo) == (PoolEntry("asp", "small", "Wild"), PoolEntry("cat", "purrs"))
    assert "had deleted 1 row of that page" in second.text


@pytest.mark.parametrize(
    ("field", "mine", "said"),
    [("clue", "busy", "changed this to “small”"), ("category", "Pets", "emptied this")],
)
def test_a_conflict_shows_both_and_a_second_save_settles_it(table, zoo, field, mine, said):
    (first, boxes), (second, _) = table(), table()
    first.save(boxes({"0-clue": "small", "0-category": ""}))
    typed = zoo.categories.get(name=mine).pk if field == "category" else mine
    second.save(boxes({f"0-{field}": typed, "1-clue": "buzzes"}))
    assert said in second.text
    assert entries(zoo) == (PoolEntry("ant", "small"), BEE, CAT)
    second.save()
    assert entries(zoo)[0] == PoolEntry(**{"text": "ant", "clue": "small", field: mine})
    assert entries(zoo)[1].clue == "buzzes"


def test_the_same_change_on_both_pages_is_no_conflict(table, zoo):
    (first, boxes), (second, _) = table(), table()
    same = {"0-clue": "small", "1-DELETE": "on"}
    first.save(boxes(same))
    assert "Someone else" not in second.save(boxes(same | {"2-text": "cow"})).text
    assert [entry.text for entry in entries(zoo)] == ["ant", "cow"]


def test_a_row_that_was_changed_meanwhile_is_deleted_only_once_that_is_seen(table, zoo):
    (first, boxes), (second, _) = table(), table()
    first.save(boxes({"0-clue": "small"}))
    assert "Someone else changed this row" in second.save(boxes({"0-DELETE": "on"})).text
    assert boxes({"0-clue": "small"}).items() <= second.fields.items()
    assert zoo.entries.count() == 3
    second.save()
    assert entries(zoo) == (BEE, CAT)


def test_editing_a_deleted_row_is_said_and_can_put_it_back(table, zoo):
    opened, boxes = table()
    zoo.entries.filter(text="ant").delete()
    assert "Someone else deleted this row" in opened.save(boxes({"0-clue": "small"})).text
    assert entries(zoo) == (BEE, CAT)
    opened.save()
    assert entries(zoo) == (BEE, CAT, PoolEntry("ant", "small", "Wild"))


def test_a_category_that_was_deleted_meanwhile_stops_only_the_row_that_chooses_it(table, zoo):
    (first, boxes), (second, _) = table(), table()
    wild = zoo.categories.first().pk
    zoo.categories.filter(pk=wild).delete()
    assert "no longer in the list" in first.save(boxes({"2-category": wild})).text
    second.save(boxes({"0-clue": "small"}))
    assert entries(zoo)[0] == PoolEntry("ant", "small")


def test_quotas_from_two_pages_are_checked_as_they_will_stand(table, zoo):
    (first, boxes), (second, _) = table("categories"), table("categories")
    first.save(boxes({"0-least": 2}))
    assert "cannot be below the least" in second.save(boxes({"0-most": 1})).text
    second.save(boxes({"0-most": 3}))
    assert zoo.to_pool().quotas[0] == Quota("Wild", 2, 3)


def test_a_form_that_is_sent_twice_is_saved_once(table, zoo):
    opened, boxes = table()
    changes = boxes({"TOTAL_FORMS": 4, "0-DELETE": "on", "3-text": "dog"})
    opened.send(changes)
    again = opened.send(changes)
    assert [message.level_tag for message in again.context["messages"]] == ["success"]
    assert entries(zoo) == (BEE, CAT, PoolEntry("dog"))


@pytest.mark.parametrize("address", ["/lists/new/", "/admin/games/wordlist/add/"])
def test_two_clicks_make_one_list_and_two_pages_make_two(tab, address):
    farm, opened = {"name": "Farm", "text": "ox\nhen\nOX"}, tab(address)
    first, second = opened.send(farm), opened.send(farm)
    assert second.redirect_chain == first.redirect_chain
    assert "Merged 1 repeat" in second.text
    assert WordList.objects.filter(name="Farm").count() == 1
    tab(address).send(farm)
    assert WordList.objects.filter(name="Farm").count() == 2


def test_two_clicks_add_once_without_a_complaint(tab, zoo):
    many, single = tab(f"{zoo.get_absolute_url()}add/"), tab("/admin/games/entry/add/")
    many.send({"text": "dog\neel"})
    assert "Already in the list" not in many.send({"text": "dog\neel"}).text
    single.send({"word_list": zoo.pk, "text": "fox"})
    assert "fox</a>” was added" in single.send({"word_list": zoo.pk, "text": "fox"}).text
    assert zoo.entries.count() == 6


def test_every_click_says_that_a_category_keeps_its_quota(tab, zoo):
    for new, address in enumerate([f"{zoo.get_absolute_url()}add/", admin_page(zoo)]):
        opened, paste = tab(address), {"text": f"Entry,Category,Least\nowl {new},Wild,2"}
        for _click in range(3):
            said = opened.send(paste).text
            assert "“Wild”, which keeps its own quota" in said
            assert "the list already had 1" not in said
    assert zoo.entries.count() == 5


@pytest.mark.parametrize("address", ["/lists/new/", "/admin/games/wordlist/add/"])
def test_a_corrected_file_of_the_same_size_is_no_double_click(tab, address):
    opened = tab(address)
    for content in (b"ox\nhne", b"ox\nhne", b"ox\nhen"):
        opened.send({"name": "Farm", "file": SimpleUploadedFile("farm.txt", content)})
    farms = WordList.objects.filter(name="Farm")
    assert [entries(farm)[1].text for farm in farms] == ["hne", "hen"]


def test_a_lists_details_keep_a_colleagues_changes_and_moves(tab, zoo):
    site, admin, late = (
        tab(page) for page in (f"/lists/{zoo.slug}/details/", *[admin_page(zoo)] * 2)
    )
    zoo.entries.update(category=zoo.categories.get(name="Pets"))
    admin.save({"description": "Ours", "is_public": "on"})
    site.save({"name": "Park"})
    assert "changed this to “Park”" in late.save({"name": "Farm", "language": "fr"}).text
    late.save({"name": "Park"})
    zoo.refresh_from_db()
    assert (zoo.name, zoo.description, zoo.language, zoo.is_public) == ("Park", "Ours", "fr", True)
    assert {entry.category for entry in entries(zoo)} == {"Pets"}


def test_the_pages_of_one_row_keep_a_colleagues_changes(tab, zoo):
    wild, pets = zoo.categories.all()
    entry, category = tab(admin_page(zoo.entries.first())), tab(admin_page(wild))
    zoo.entries.update(category=pets)
    zoo.categories.filter(pk=wild.pk).update(most=9)
    entry.save({"clue": "small"})
    category.save({"name": "Free", "entries-1-clue": "buzzes"})
    assert entries(zoo)[:2] == (
        PoolEntry("ant", "small", "Pets"),
        PoolEntry("bee", "buzzes", "Pets"),
    )
    assert zoo.to_pool().quotas[0] == Quota("Free", 1, 9)


def test_a_page_whose_subject_was_deleted_gives_back_what_was_typed(tab, zoo):
    entry, rows = tab(admin_page(zoo.entries.first())), tab(f"/lists/{zoo.slug}/entries/")
    zoo.delete()
    for page in (entry.save({"clue": "small"}), rows.save({"form-3-text": "small"})):
        assert "was deleted while you were editing" in page.text
        assert "You had typed: “small”" in page.text
    assert not Entry.objects.exists()


@pytest.mark.parametrize(
    ("page", "change"), [("add", {"text": "dog"}), ("entries", {"form-0-DELETE": "on"})]
)
def test_a_paste_or_a_tick_is_told_that_its_list_was_deleted(tab, zoo, page, change):
    opened = tab(f"{zoo.get_absolute_url()}{page}/")
    zoo.delete()
    assert "deleted while you were editing" in opened.save(change).text


def test_rows_and_a_paste_that_pass_the_limit_together_both_come_back(tab, zoo, monkeypatch):
    monkeypatch.setattr("games.services.wordlists.MAX_ENTRIES", 4)
    changes = {"entries-TOTAL_FORMS": 4, "entries-3-text": "dog", "text": "eel"}
    page = tab(admin_page(zoo)).save(changes)
    assert "this would make 5" in page.text
    assert (page.fields["entries-3-text"], page.fields["text"]) == ("dog", "eel")
    assert zoo.to_pool() == ZOO


def test_a_curator_who_may_only_delete_deletes_the_ticked_row_though_one_above_has_gone(
    client, zoo
):
    WordList.objects.update(is_public=True)
    log_in_as_staff(client, "change_wordlist", "view_entry", "delete_entry")
    opened = Tab(client, admin_page(zoo))
    zoo.entries.first().delete()
    opened.save({"entries-2-DELETE": "on"})
    assert entries(zoo) == (BEE,)


def log_in(client, username):
    Tab(client, "/accounts/login/").save({"username": username, "password": PASSWORD})


@pytest.mark.parametrize(
    ("page", "box"), [("entries/", "form-0-clue"), ("details/", "name"), ("add/", "text")]
)
def test_typing_waits_for_a_login_and_is_not_saved_unseen(tab, zoo, page, box):
    opened = tab(zoo.get_absolute_url() + page)
    del opened.client.cookies["sessionid"]
    assert "your typing will be waiting" in opened.send({box: "typed"}).text
    log_in(opened.client, "ada")
    assert tab(opened.address).fields[box] == "typed"
    assert WordList.objects.get().to_pool() == ZOO
    assert tab(opened.address).fields[box] != "typed"


def test_typing_survives_logging_in_again_in_another_tab(tab, zoo):
    opened = tab(admin_page(zoo))
    log_in(opened.client, "ada")
    assert "not saved yet" in opened.save({"entries-0-clue": "small"}).text
    assert entries(zoo)[0] == ANT
    opened.save()
    assert entries(zoo)[0].clue == "small"


def test_typing_is_not_shown_to_the_next_user_of_the_browser(tab, stranger):
    opened = tab("/lists/new/")
    del opened.client.cookies["sessionid"]
    opened.send({"text": "private words"})
    log_in(opened.client, stranger.username)
    assert "private words" not in tab("/lists/new/").text


@pytest.mark.parametrize(
    ("origin", "ticket"), [("https://example.org", {}), (None, {"ticket": "1"})]
)
def test_a_form_from_anywhere_else_is_not_kept(tab, origin, ticket):
    opened = tab("/lists/new/")
    fields = opened.fields | {"text": "planted", "csrfmiddlewaretoken": ""} | ticket
    headers = {"Origin": origin} if origin else {}
    assert opened.client.post(opened.address, fields, headers=headers).status_code == 403
    assert "planted" not in tab("/lists/new/").text


def test_a_post_in_the_first_releases_shape_is_saved(user_client, zoo):
    ant, bee, _cat = zoo.entries.all()
    rows = {"TOTAL_FORMS": 3, "INITIAL_FORMS": 2, "2-text": "dog"}
    rows |= {"0-text": "asp", "0-clue": "", "0-category": "", "1-text": "bee", "1-DELETE": "on"}
    site = rows | {"0-row": ant.pk, "1-row": bee.pk, "2-row": ""}
    user_client.post(f"/lists/{zoo.slug}/entries/", {f"form-{k}": v for k, v in site.items()})
    assert entries(zoo) == (PoolEntry("asp"), CAT, PoolEntry("dog"))

    admin = {"name": "Park", "slug": zoo.slug, "language": "en", "owner": zoo.owner_id}
    admin |= {"categories-TOTAL_FORMS": 0, "categories-INITIAL_FORMS": 0}
    admin |= {"entries-TOTAL_FORMS": 1, "entries-INITIAL_FORMS": 1, "entries-0-id": ant.pk}
    user_client.post(admin_page(zoo), admin | {"entries-0-text": "ape", "entries-0-clue": "big"})
    zoo.refresh_from_db()
    assert (zoo.name, entries(zoo)[0]) == ("Park", PoolEntry("ape", "big"))
