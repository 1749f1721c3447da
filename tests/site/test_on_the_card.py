"""Names, headings, a logo and blank cards, from the form and the command to the room."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from games.models import CardSet, Photo, Room
from games.printing.jobs import Kind
from tests.support.photos import photo_file

pytestmark = pytest.mark.django_db

FORM = {"source": "paste", "text": "a1\nb2\nc3\nd4\ne5\nf6\ng7\nh8\ni9", "count": 3}


def make(client, **fields):
    response = client.post("/cards/new/", FORM | fields)
    assert response.status_code == 302, response.context["form"].errors
    return CardSet.objects.first()


def keep(client, card_set, **fields):
    response = client.post(reverse("keep-choices", args=[card_set.token]), fields)
    card_set.refresh_from_db()
    return response


@pytest.mark.parametrize(("count", "cards"), [("", 2), (1, 2), (5, 5)])
def test_there_is_a_card_for_each_name_unless_more_are_asked_for(client, count, cards):
    assert make(client, names="Sam\nSam", count=count).card_count == cards


def test_a_heading_that_does_not_fit_is_refused_and_the_preview_stays(client):
    for route in ("new-set", "new-set-preview"):
        page = client.post(reverse(route), FORM | {"heading": "MERRY"})
        assert "these cards have 3 columns" in page.text
    assert page.context["svg"]
    assert not CardSet.objects.exists()


def test_the_keeper_changes_and_clears_them_and_is_told_of_a_refusal(client):
    card_set = make(client, heading="JOY", instructions="Sign", sign_line="yes")
    refused = keep(client, card_set, heading="MERRY")
    assert (refused.status_code, card_set.extras.heading) == (400, "JOY")
    assert "3 columns" in refused.text
    assert "MERRY" in keep(client, card_set, heading="MERRY", save="").text
    keep(client, card_set, heading="", sign_line="no")
    assert card_set.print_choices == {"instructions": "Sign"}
    keep(client, card_set, names="Ann, Bo, Cy, Dee")
    assert "Add a card for “Dee”" in client.get(card_set.get_absolute_url()).text


def test_a_logo_is_the_senders_and_the_set_holds_it_until_it_is_cleared(client):
    file = SimpleUploadedFile("a.png", photo_file())
    logo = client.post("/photos/", {"file": file}).json()["picture"]
    other = Client()
    assert "no longer here" in other.post("/cards/new/", FORM | {"logo": logo}).text
    theirs = make(other)
    assert keep(other, theirs, logo=logo).status_code == 400
    assert "<image" not in other.get(theirs.get_absolute_url(), {"logo": logo}).text
    card_set = make(client)
    keep(client, card_set, logo=logo)
    assert card_set.photos.count() == 1
    assert (
        f'<image href="{card_set.get_absolute_url()}' in other.get(card_set.get_absolute_url()).text
    )
    assert b"/DCTDecode" in other.get(reverse("cards-pdf", args=[card_set.token])).getvalue()
    keep(client, card_set, logo="")
    assert Photo.objects.unused().count() == 1


def test_phones_show_the_heading_and_only_the_host_sees_a_name(client):
    card_set = make(client, source="75", names="Zebedee", heading="PARTY", instructions="Shout!")
    client.post(reverse("start-room", args=[card_set.token]))
    room, phone = Room.objects.get(), Client()
    assert "held by Zebedee" in client.get(room.get_absolute_url(), {"card": 1}).text
    client.post(reverse("room-move", args=[room.code, "call"]), {"step": room.step})
    page = phone.post(reverse("play", args=[room.code]), {"name": "Al"}, follow=True).text
    assert "Shout!" in page
    assert "P <small>B 1–15</small>" in page
    assert "Zebedee" not in page + phone.get(reverse("board", args=[room.code])).text


def test_names_are_in_the_data_download(user_client):
    make(user_client, names="Zebedee", blank="on")
    assert b"Zebedee" in user_client.get(reverse("account-data")).getvalue()


def test_blank_cards_need_no_list_and_are_never_played(client):
    card_set = make(client, blank="on", text="", free_centre="on", free_picture="⭐")
    page = client.post(reverse("more-cards", args=[card_set.token]), {"count": 2}, follow=True)
    assert "5 cards · 5×5 blank" in page.text
    assert "Start a game" not in page.text
    for kind in Kind:
        assert (
            client.get(reverse(f"{kind}-pdf", args=[card_set.token]), follow=True).status_code
            == 200
        )
    refusals = [client.post(reverse("start-room", args=[card_set.token]), follow=True)]
    refusals += [
        client.get(reverse(r), {"set": card_set.token}, follow=True) for r in ("planner", "watch")
    ]
    assert all("These cards are blank" in page.text for page in refusals)
    assert not Room.objects.exists()
    with pytest.raises(CommandError, match="These cards are blank"):
        call_command("simulate", "--set", card_set.token)


def test_the_command_takes_them_all(tmp_path):
    names, output = tmp_path / "class.txt", tmp_path / "cards.json"
    names.write_text("Zoë\nBo\n", encoding="utf-16")
    flags = ["--heading", "JOY", "--instructions", "Go", "--sign-line", "--no-hyphens"]
    call_command("cards", "--blank", "--size=3", "--names", names, *flags, "--output", output)
    cards = json.loads(output.read_bytes())["cards"]
    assert [card["name"] for card in cards] == ["Zoë", "Bo"]
    assert cards[1]["rows"] == [[None] * 3] * 3
    card_set = CardSet.objects.get()
    assert card_set.print_choices.keys() == {
        "names",
        "heading",
        "instructions",
        "sign_line",
        "no_hyphens",
    }
    with pytest.raises(CommandError, match="3 columns"):
        call_command("cards", "--set", card_set.token, "--heading", "MERRY", "--output", output)
