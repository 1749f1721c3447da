"""Giving entries pictures: on the first form, in My lists and in the admin."""

import json
import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from games.models import CardSet, Photo, WordList
from games.rules import limits
from games.rules.wordlists import Pool, PoolEntry
from games.services.expiry import expire_if_due
from games.services.wordlists import create_list
from tests.support.photos import photo_file

pytestmark = pytest.mark.django_db

FARM = "cow\npig\nhorse\nduck\ngoat\ntractor\ndog\nslurry"
FORM = {"source": "paste", "text": FARM, "count": 3, "free_centre": "on"}


def upload(client, name="Our school.png", data=None, colour="red"):
    file = SimpleUploadedFile(name, photo_file(colour) if data is None else data)
    return client.post("/photos/", {"file": file})


def dropped(*answers):
    photos = [answer.json() for answer in answers]
    return {"photo": [p["picture"] for p in photos], "photo_name": [p["name"] for p in photos]}


def pictures_of(pool):
    return {entry.text: entry.picture for entry in pool.entries if entry.picture}


def make(client, **fields):
    response = client.post("/cards/new/", FORM | fields)
    assert response.status_code == 302, response.context["form"].errors
    return CardSet.objects.first()


@pytest.fixture
def farm(user):
    return create_list(Pool(tuple(map(PoolEntry, FARM.split())), name="Farm"), owner=user)


def test_words_get_no_picture_unasked(client):
    assert not pictures_of(make(client).pool)


def test_a_choice_outweighs_what_was_found(client):
    chosen = json.dumps({"COW": "🐮", "pig": "", "slurry": "💩", "absent": "🐝", "dog": "<b>"})
    found = pictures_of(make(client, find_pictures="on", chosen_pictures=chosen).pool)
    assert found.keys() == {"cow", "horse", "duck", "goat", "tractor", "slurry"}
    assert (found["cow"], found["slurry"], found["tractor"]) == ("🐮", "💩", "🚜")


def test_the_preview_gathers_the_words_that_got_none(client):
    form = client.post(reverse("new-set-preview"), FORM | {"find_pictures": "on"}).context["form"]
    assert [tile.entry.text for tile in form.tiles_without] == ["slurry"]
    assert len(form.other_tiles) == 7


def test_a_saved_list_is_given_pictures_for_one_set_only(user_client, farm):
    card_set = make(user_client, source="list", word_list=farm.slug, find_pictures="on", text="")
    assert pictures_of(card_set.pool)["tractor"] == "🚜"
    assert not farm.to_pool().has_pictures


def test_a_photo_joins_the_entry_of_its_name_or_becomes_one(client):
    photos = dropped(upload(client, "COW.png"), upload(client, colour="blue"))
    card_set = make(client, **photos, free_picture="⭐")
    assert pictures_of(card_set.pool) == dict(
        zip(["cow", "Our school"], photos["photo"], strict=True)
    )
    assert (card_set.photos.count(), card_set.free_picture) == (2, "⭐")


def test_photos_alone_make_a_list(client):
    photos = dropped(*(upload(client, f"Pupil {n}.png", colour=(n * 30, 0, 0)) for n in range(8)))
    assert len(pictures_of(make(client, text="", **photos).pool)) == 8


@pytest.mark.parametrize(
    ("names", "fault"),
    [
        (["a", "A"], "Two photos are called"),
        (["a", " "], "Give each photo a name"),
        (["a", "b" * 121], "at most 120"),
    ],
)
def test_a_photos_wrong_name_is_refused_and_the_rows_are_kept(client, names, fault):
    photos = dropped(upload(client), upload(client, colour="blue")) | {"photo_name": names}
    page = client.post("/cards/new/", FORM | photos).text
    assert fault in page
    assert all(f'value="{picture}"' in page for picture in photos["photo"])


@pytest.mark.parametrize("field", ["photo", "chosen_pictures", "free_picture", "text"])
@pytest.mark.parametrize("address", ["/cards/new/", reverse("new-set-preview")])
def test_anothers_photo_cannot_be_named(user_client, field, address):
    picture = upload(user_client).json()["picture"]
    entries = [{"text": text, "picture": picture} for text in FARM.split()]
    value = {"chosen_pictures": json.dumps({"cow": picture}), "text": json.dumps(entries)}
    fields = FORM | {field: value.get(field, picture), "photo_name": "cow"}
    assert "is no longer here" in Client().post(address, fields).text
    assert not CardSet.objects.exists()


def test_a_refused_upload_names_the_file(client):
    response = upload(client, "broken.jpg", b"\xff\xd8\xff")
    assert (response.status_code, "broken.jpg" in response.text) == (400, True)
    assert not Photo.objects.exists()


def test_only_a_photo_may_be_as_large_as_a_photo(client):
    large = photo_file() + bytes(limits.MAX_PHOTO_BYTES - 2**20)
    assert upload(client, data=large).status_code == 200
    assert "15 MB" in upload(client, data=large + bytes(3 * 2**20)).text
    assert "2 MB" in client.post("/cards/new/", {"file": SimpleUploadedFile("a", large)}).text


def test_a_visitors_room_runs_out(client, monkeypatch):
    upload(client)
    monkeypatch.setattr(limits, "MAX_VISITOR_PHOTO_BYTES", Photo.objects.get().stored_bytes + 1)
    assert "no room for “next.png”" in upload(client, "next.png", colour="blue").text


def test_a_photo_that_was_never_used_goes_after_a_day(client, clock):
    kept = dropped(upload(client))
    upload(client, colour="blue")
    make(client, **kept)
    clock.now += timedelta(days=2)
    expire_if_due()
    assert [f"photo:{photo.key}" for photo in Photo.objects.all()] == kept["photo"]


def test_a_set_keeps_its_photos_after_its_list_and_they_go_with_it(user_client, farm):
    answer = upload(user_client)
    user_client.post(f"/lists/{farm.slug}/pictures/", dropped(answer))
    card_set = make(user_client, source="list", word_list=farm.slug)
    user_client.post(f"/lists/{farm.slug}/delete/")
    address = answer.json()["address"]
    assert Client().get(f"/sets/{card_set.token}{address}")["Content-Type"] == "image/jpeg"
    assert Client().get(address).status_code == 404
    user_client.post(f"/sets/{card_set.token}/delete/")
    assert not Photo.objects.exists()


@pytest.mark.parametrize("in_admin", [False, True])
def test_the_pictures_page_saves_only_its_own_changes(user_client, admin_user, farm, in_admin):
    address = f"/lists/{farm.slug}/pictures/"
    if in_admin:
        user_client.force_login(admin_user)
        address = f"/admin/games/wordlist/{farm.pk}/pictures/"
    farm.entries.filter(text="pig").update(picture="🐷")
    farm.entries.filter(text="duck").update(picture="🦆", clue="Quack")
    fields = {"chosen_pictures": json.dumps({"duck": "", "cow": "🐮"})}
    preview = user_client.post(address, fields, headers={"HX-Request": "true"})
    assert "1f42e.svg" in preview.text
    assert pictures_of(farm.to_pool()) == {"pig": "🐷", "duck": "🦆"}
    assert user_client.post(address, fields).status_code == 302
    assert pictures_of(farm.to_pool()) == {"pig": "🐷", "cow": "🐮"}
    assert farm.entries.get(text="duck").clue == "Quack"


def test_a_list_comes_back_from_its_export_with_its_pictures(user_client, farm, stranger):
    fields = dropped(upload(user_client)) | {"find_pictures": "on"}
    user_client.post(f"/lists/{farm.slug}/pictures/", fields)
    exported = user_client.get(f"/lists/{farm.slug}/export.json").content
    user_client.force_login(stranger)
    user_client.post("/lists/new/", {"file": SimpleUploadedFile("farm.json", exported)})
    assert WordList.objects.get(owner=stranger).to_pool() == farm.to_pool()
    assert farm.to_pool().photo_keys


def test_a_row_takes_a_fresh_photo_and_lets_go_of_the_old(user_client, farm):
    def save(picture):
        row = {"form-0-row": farm.entries.get(text="cow").pk, "form-0-picture": picture}
        counts = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1}
        return user_client.post(f"/lists/{farm.slug}/entries/", row | counts)

    picture = upload(user_client).json()["picture"]
    save(picture)
    assert pictures_of(farm.to_pool()) == {"cow": picture}
    assert "There is no such picture" in save("cow").text
    save("🐄")
    assert not Photo.objects.exists()
    assert "is no longer here" in save(picture).text


def test_the_search_names_what_it_finds(client):
    found = re.findall(r'data-picture="(.*?)" title="(.*?)"', client.get("/pictures/?q=tract").text)
    assert found[0] == ("🚜", "tractor")
    assert "No picture has that name" in client.get("/pictures/?q=zzzz&language=%00").text
