"""The menu, the Host page, and the way from a plan to its cards and their game."""

import re
from html import unescape

import pytest

from games.models import CardSet, Room
from games.services.cards import create_set, draft_set
from games.services.wordlists import create_list
from tests.support.lists import plain_pool, words
from tests.support.rooms import make_room

pytestmark = pytest.mark.django_db


def link(response, name):
    return unescape(re.search(rf'href="([^"]*)"[^>]*>{re.escape(name)}<', response.text)[1])


def make_cards(client, plan, **changes):
    """Follow a planner's answer, and send the form as it is filled in."""
    page = client.get(link(client.get(plan), "Make these cards"))
    assert "From your plan" in page.text
    fields = {field.html_name: value for field in page.context["form"] if (value := field.value())}
    action = unescape(re.search(r'class="maker"[^>]* action="([^"]*)"', page.text)[1])
    made = client.post(action, fields | changes, follow=True)
    return made.context["card_set"], made.text


def play(client, card_set, **fields):
    return client.post(f"/sets/{card_set.token}/rooms/", fields, follow=True).context["scene"]


@pytest.mark.parametrize(
    ("path", "current"),
    [("/host/", "Host"), ("/planner/", "Host"), ("/leaderboards/", "HiLow"), ("/sets/", "Yours")],
)
def test_the_menu_marks_the_part_that_a_page_is_in(client, path, current):
    menu = client.get(path).text.partition("</nav>")[0]
    assert re.findall(r'aria-current="true">(\w+)', menu) == [current]


def test_what_left_the_menu_is_one_link_further(client):
    assert link(client.get("/host/"), "Planner") == "/planner/"
    assert link(client.get("/host/"), "Watch a game") == "/watch/"
    assert link(client.get("/hilow/"), "Leaderboards") == "/leaderboards/"


@pytest.mark.parametrize("game", ["75", "90"])
def test_a_visitor_starts_a_game_of_balls_in_one_click_and_finds_it_again(client, game):
    assert "Call next" in client.post("/host/", {"game": game}, follow=True).text
    room = Room.objects.get()
    assert (room.card_set.game, room.paper) == (game, "1-30")
    page = client.get("/host/")
    assert link(page, str(room)) == room.get_absolute_url()
    assert f"/sets/{room.card_set.token}/rooms/" in page.text
    client.post("/host/", {"game": "words"})
    assert CardSet.objects.count() == 1


def test_one_page_has_all_that_is_yours_and_nothing_else(user_client, user, stranger):
    def things_of(owner):
        room = make_room(owner)
        CardSet.objects.filter(pk=room.card_set_id).update(owner=owner)
        return [room, room.card_set, create_list(plain_pool(9), owner=owner)]

    own, others = things_of(user), things_of(stranger)
    page = user_client.get("/sets/").text
    assert all(f'"{thing.get_absolute_url()}"' in page for thing in own)
    assert not any(f'"{thing.get_absolute_url()}"' in page for thing in others)


def test_a_ten_minute_plan_plays_for_ten_minutes(client):
    card_set, page = make_cards(client, "/planner/fit/", text="\n".join(words(35)))
    assert (card_set.card_count, str(card_set.grid)) == (25, "4×4")
    assert re.search(r"“Full card”, which is won after about (29|30|31) calls", page)
    assert "look at the game’s length again" not in page
    assert play(client, card_set).round.stages == ["full"]
    assert client.get(f"/planner/?set={card_set.token}").context["pattern"].key == "full"


@pytest.mark.parametrize(
    ("query", "changes", "pattern", "note"),
    [
        ("game=90&pattern=two-lines", {}, "two-lines", ""),
        ("game=75&pattern=drawn:1,7", {}, "drawn:1,7", ""),
        ("game=75&pattern=frame", {"source": "90"}, "line", "not the cards that you planned"),
        ("words=30&pattern=drawn:1,7", {"size": 4}, "line", "not the cards that you planned"),
        ("words=40&pattern=x", {}, "x", "was for 40 words and this list has 30"),
    ],
)
def test_a_pattern_is_carried_as_far_as_it_fits(client, query, changes, pattern, note):
    changes = {"text": "\n".join(words(30)), **changes}
    card_set, page = make_cards(client, f"/planner/?cards=6&{query}", **changes)
    assert card_set.pattern == pattern
    assert note in page if note else "length again" not in page


def test_a_plan_for_a_list_or_a_set_brings_its_words(client):
    pool = plain_pool(30)
    slug = create_list(pool, owner=None, is_public=True).slug
    first, _ = make_cards(client, f"/planner/?list={slug}&size=3&no_free=on&cards=9&pattern=x")
    second, _ = make_cards(client, f"/planner/?set={first.token}&cards=4")
    for card_set, count in ((first, 9), (second, 4)):
        assert set(card_set.items) == set(words(30))
        assert (card_set.size, card_set.free_centre) == (3, False)
        assert (card_set.card_count, card_set.pattern) == (count, "x")


def test_a_plan_for_a_set_starts_its_game(client):
    card_set = create_set(draft_set(pool=plain_pool(30)), count=9)
    page = client.get(f"/planner/?set={card_set.token}&cards=4&pattern=frame").text
    scene = play(
        client, card_set, **dict(re.findall(r'name="(pattern|cards)" value="(\w+)">', page))
    )
    assert (scene.round.stages, scene.room.paper) == (["frame"], "1-4")
    scene = play(client, card_set, pattern="spiral", cards=10)
    assert (scene.round.stages, scene.room.paper) == (["line"], "1-9")


@pytest.mark.parametrize(
    "query", ["", "game=90&cards=12&pattern=full", "words=20&size=4&seconds=9&pattern=drawn:1,2"]
)
def test_the_planners_tabs_keep_the_question(client, query):
    first = client.get(f"/planner/?{query}")
    other = client.get(link(first, "What fits my time?"))
    back = client.get(link(other, "How long will it last?"))
    assert [other.context[name] for name in ("game", "cards", "seconds")] == [
        first.context[name] for name in ("game", "cards", "seconds")
    ]
    assert back.context["odds"] == first.context["odds"]


@pytest.mark.parametrize(("longest", "size"), [("", "5"), ("20", "4")])
def test_a_time_to_fill_becomes_a_question_that_has_an_answer(client, longest, size):
    other = client.get(
        link(client.get(f"/planner/fit/?words={longest}&minutes=3"), "How long will it last?")
    )
    assert (other.context["size"], other.context["cards"]) == (size, 25)
    assert 'type="hidden" name="minutes" value="3"' in other.text
