import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.importing import read_file
from games.models import WordList
from games.rules.wordlists import Pool, PoolEntry, Quota
from games.services.wordlists import create_list, delete_list, save_details
from tests.support.lists import plain_pool, words

pytestmark = pytest.mark.django_db

ZOO = Pool(
    (PoolEntry("cat", "purrs", "Pets"), PoolEntry("ox", "", "Farm"), PoolEntry("=1+1")),
    (Quota("Pets", 1, 2, "Farm"), Quota("Farm")),
    name="<i>Zoo</i>",
)
OWNER_PAGES = ["add/", "entries/", "categories/", "details/", "delete/"]


@pytest.fixture
def zoo(user):
    return create_list(ZOO, owner=user)


def texts(word_list):
    return list(word_list.entries.values_list("text", flat=True))


def edit(client, url, changes):
    """Send an editing table back as it came, but for `changes`."""
    formset = client.get(url).context["formset"]
    fields = [field for form in (formset.management_form, *formset) for field in form]
    data = {field.html_name: field.value() for field in fields if field.value() is not None}
    return client.post(url, data | {f"form-{name}": value for name, value in changes.items()})


def test_a_new_list_is_private_and_its_reading_is_reported(user_client, user):
    data = {"name": "Zoo", "text": f"Pets:\ncat\nCAT\n{'x' * 121}", "is_public": "on"}
    page = user_client.post("/lists/new/", data, follow=True).text
    word_list = user.word_lists.get()
    assert (texts(word_list), word_list.is_public) == (["cat"], False)
    assert "2 read, 1 different, 1 repeat" in page
    assert "Skipped line 4" in page


def test_preview_stores_nothing(user_client):
    page = user_client.post("/lists/new/", {"text": "ant\nbee", "preview": ""}).text
    assert "2 read, 2 different" in page
    assert not WordList.objects.exists()


def test_a_file_survives_an_error_in_another_field(user_client, user):
    file = SimpleUploadedFile("my: zoo.csv", "été;summer\nor;gold".encode("cp1252"))
    page = user_client.post("/lists/new/", {"name": "n" * 101, "file": file}).text
    kept = unescape(re.search(r'name="kept_file" value="([^"]+)"', page)[1])
    forgotten = user_client.post("/lists/new/", {"kept_file": kept, "forget_file": "on"})
    assert "Paste a list, or choose a file" in forgotten.text
    user_client.post("/lists/new/", {"kept_file": kept, "column": "2"})
    word_list = user.word_lists.get()
    assert (word_list.name, texts(word_list)) == ("my: zoo", ["summer", "gold"])


def test_a_visitor_gets_the_preview_with_text_escaped(client):
    page = client.post("/lists/reading/", {"text": "<b>a</b>\t<u>b</u>\nc\td"}).text
    assert "&lt;b&gt;a" in page
    assert "<b>" not in page
    assert "<u>" not in page
    assert 'name="clue_column"' in page


@pytest.mark.parametrize("name", ["separator", "column", "sheet", "header", "kept_file", "text"])
@pytest.mark.parametrize("value", ["\0", "9" * 5_000, "é:é", "-1"], ids=["nul", "huge", "é", "-1"])
def test_malformed_choices_do_not_crash(client, name, value):
    response = client.post("/lists/reading/", {"text": "a,b\nc,d", name: value})
    assert response.status_code == 200
    assert 'class="list-reading"' in response.text


@pytest.mark.parametrize(
    ("size", "status", "said"),
    [(2 * 2**20, 200, "2 read"), (2 * 2**20 + 1, 200, "at most 2 MB"), (9 * 2**20, 413, "2 MB")],
)
def test_the_size_limit_allows_for_url_encoding(client, size, status, said):
    body = "text=a%0Ab" + "%20" * (size - 3)
    kind = "application/x-www-form-urlencoded"
    response = client.post("/lists/reading/", body, content_type=kind)
    assert (response.status_code, said in response.text) == (status, True)


def test_a_large_file_is_refused_by_name_of_the_limit(client):
    file = SimpleUploadedFile("big.txt", b"a" * (2 * 2**20 + 1))
    assert "at most 2 MB" in client.post("/lists/reading/", {"file": file}).text


def test_a_private_list_is_hidden_from_everyone_else(client, zoo, stranger):
    url = zoo.get_absolute_url()
    assert client.get(url).status_code == 404
    client.force_login(stranger)
    assert zoo.slug not in client.get("/lists/").text
    for page in ("", "export.csv", *OWNER_PAGES):
        assert client.get(url + page).status_code == 404
    assert client.post(url + "copy/").status_code == 404


def test_a_public_list_can_be_copied_but_not_changed(user_client, user):
    curated = create_list(ZOO, owner=None, is_public=True)
    for page in OWNER_PAGES:
        assert user_client.post(curated.get_absolute_url() + page).status_code == 404
    user_client.post(curated.get_absolute_url() + "copy/")
    copy = user.word_lists.get()
    assert not copy.is_public
    assert (copy.to_pool().entries, copy.to_pool().quotas) == (ZOO.entries, ZOO.quotas)


@pytest.mark.parametrize("page", ["", *OWNER_PAGES])
def test_a_name_stays_text(user_client, zoo, page):
    text = user_client.get(zoo.get_absolute_url() + page).text
    assert "&lt;i&gt;Zoo" in text
    assert "<i>" not in text


@pytest.mark.parametrize("name", ["New", "Reading"])
def test_a_slug_never_hides_another_page(client, name):
    word_list = create_list(plain_pool(3, name=name), owner=None, is_public=True)
    assert "word 3" in client.get(word_list.get_absolute_url()).text


@pytest.mark.parametrize("suffix", ["json", "csv", "txt"])
def test_a_download_imports_back(user_client, zoo, suffix):
    response = user_client.get(f"{zoo.get_absolute_url()}export.{suffix}")
    assert response["Content-Disposition"] == f'attachment; filename="izooi.{suffix}"'
    back = read_file(response.content).pool
    assert (back.entries, back.quotas) == (ZOO.entries, ZOO.quotas)


def test_adding_keeps_what_is_there(user_client, zoo):
    data = {"text": "CAT\nhen", "category": zoo.categories.get(name="Farm").pk}
    page = user_client.post(zoo.get_absolute_url() + "add/", data, follow=True).text
    assert zoo.to_pool().entries == (*ZOO.entries, PoolEntry("hen", "", "Farm"))
    assert "Added 1 entry. Already in the list, and left as they were: “CAT”" in page


def test_adding_is_all_or_nothing(user_client, zoo):
    text = "More:\n" + "\n".join(words(4_998))
    page = user_client.post(zoo.get_absolute_url() + "add/", {"text": text}).text
    assert "would make 5,001" in page
    assert "word 4998" in page
    assert zoo.to_pool() == ZOO


def test_entries_are_swapped_deleted_and_added_in_one_save(user_client, zoo):
    changes = {"0-text": "ox", "1-text": "cat", "2-DELETE": "on", "3-text": "=1+1", "3-clue": "2"}
    edit(user_client, zoo.get_absolute_url() + "entries/", changes)
    assert zoo.to_pool().entries == (
        PoolEntry("ox", "purrs", "Pets"),
        PoolEntry("cat", "", "Farm"),
        PoolEntry("=1+1", "2"),
    )


def test_a_repeat_is_marked_and_nothing_is_saved(user_client, zoo):
    changes = {"0-clue": "naps", "3-text": " OX"}
    response = edit(user_client, zoo.get_absolute_url() + "entries/", changes)
    assert response.context["formset"].errors[3] == {"text": ["The list already has “OX”."]}
    assert 'value="naps"' in response.text
    assert zoo.to_pool() == ZOO


def test_rows_of_another_list_are_out_of_reach(user_client, zoo, stranger):
    other = create_list(ZOO, owner=stranger)
    url = zoo.get_absolute_url() + "entries/"
    edit(user_client, url, {"0-row": other.entries.first().pk, "0-DELETE": "on"})
    edit(user_client, url, {"0-row": other.entries.first().pk, "0-text": "mine"})
    response = edit(user_client, url, {"0-category": other.categories.first().pk})
    assert "category" in response.context["formset"].errors[0]
    assert other.to_pool() == ZOO


@pytest.mark.parametrize("page", ["entries/", "categories/"])
@pytest.mark.parametrize("value", ["\0", "9" * 30, "-1", "²"])
def test_malformed_tables_do_not_crash(user_client, zoo, page, value):
    url = zoo.get_absolute_url() + page
    for name in ("TOTAL_FORMS", "INITIAL_FORMS", "0-row", "0-category", "0-fallback", "0-most"):
        assert edit(user_client, url, {name: value}).status_code in (200, 302)
    query = dict.fromkeys(("q", "category", "page"), value)
    assert user_client.get(url, query).status_code == 200


def test_a_full_list_is_edited_a_page_at_a_time(user_client, user):
    full = create_list(plain_pool(5_000), owner=user)
    url = full.get_absolute_url() + "entries/"
    edit(user_client, f"{url}?page=100", {"49-text": "last"})
    edit(user_client, f"{url}?q=WORD+2500", {"0-text": "middle"})
    assert (texts(full)[2_499], texts(full)[-1]) == ("middle", "last")
    assert "at most 5,000 entries" in edit(user_client, url, {"50-text": "one more"}).text
    assert full.entries.count() == 5_000


def test_quotas_are_edited_and_a_deleted_category_leaves_its_entries(user_client, zoo):
    url = zoo.get_absolute_url() + "categories/"
    refused = edit(user_client, url, {"0-least": "3"})
    assert "below the least" in refused.context["formset"].errors[0]["most"][0]
    edit(user_client, url, {"0-most": "", "1-DELETE": "on", "2-name": "Wild", "2-least": ""})
    assert zoo.to_pool().quotas == (Quota("Pets", 1), Quota("Wild"))
    assert zoo.to_pool().entries[1] == PoolEntry("ox")


def test_a_shared_clue_is_warned_of(user_client, user):
    pool = Pool((PoolEntry("big", "grand"), PoolEntry("tall", "Grand")), name="Sizes")
    page = user_client.get(create_list(pool, owner=user).get_absolute_url()).text
    assert "The clue “grand” fits 2 entries" in page


def test_details_and_deleting(user_client, zoo):
    url = zoo.get_absolute_url()
    user_client.post(url + "details/", {"name": "Park", "language": "fr", "is_public": "on"})
    zoo.refresh_from_db()
    assert (zoo.name, zoo.language, zoo.is_public) == ("Park", "fr", False)
    user_client.get(url + "delete/")
    assert WordList.objects.exists()
    user_client.post(url + "delete/")
    assert not WordList.objects.exists()


def test_a_list_that_has_just_been_deleted_is_neither_saved_nor_deleted_again(user):
    stale = create_list(plain_pool(9), owner=user)
    delete_list(WordList.objects.get(pk=stale.pk))
    save_details(stale, name="Back again")
    delete_list(stale)
    assert not user.word_lists.exists()
