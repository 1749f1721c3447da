"""Rooms for tests: through the services, and through a real server."""

import json
import re
import secrets

from django.test import Client

from games.live.feeds import FEED_HEADER, news_since
from games.models import Room
from games.models.keepers import Keeper
from games.rules.cards import Game
from games.rules.pictures import Show
from games.rules.wordlists import Pool, PoolEntry
from games.services import calling
from games.services.cards import create_set, draft_set
from games.services.photos import store_photo
from games.services.players import seat_player
from games.services.rooms import arrange_room, open_room
from games.services.set_plans import plan_set
from tests.support.photos import photo_file

HOSTILE = '<img src=x onerror="x()">&'
# Those with no drawing get a photo of that colour.
PICTURED = {
    **{"heifer": "🐄", "piglet": "🐖", "ewe": "🐑", "rooster": "🐓", "mallard": "🦆", "pony": "🐎"},
    **dict.fromkeys(["tomato", "orchid", "salmon", "thistle", "olive", "plum"], ""),
}


def make_room(user, *, count=6, stages=("line",), pool=None, game=None, size=5, **settings):
    game = game or (Game.WORDS if pool else Game.BALL_75)
    card_set = create_set(draft_set(game=game, pool=pool, size=size), count=count)
    room = open_room(card_set, host=Keeper(user=user))
    usual = {"mode": "drawn", "paper": room.paper, "cards_each": 1, "no_ties": False}
    arrange_room(room, stages=stages, **{**usual, **settings})
    return fresh(room)


def fresh(room):
    return Room.objects.get(pk=room.pk)


def move(service, room, **arguments):
    room = fresh(room)
    service(room, step=room.step, **arguments)


def seat(room, name="Sam", cards=1):
    return seat_player(fresh(room), key=secrets.token_hex(16), name=name, cards=cards)


def call_these(room, items):
    """Draw these next, leaving out any that are free or already called."""
    for item in items:
        playing = fresh(room).current_round()
        if item in playing.to_come:
            playing.to_come.sort(key=lambda other, item=item: other != item)
            playing.save()
            move(calling.call_next, room)


def top_row(player):
    card = player.cards.first()
    return card.squares[: player.room.card_set.grid.columns]


def join(room, name="Sam", **fields):
    phone = Client()
    phone.get(f"/play/{room.code}/")
    phone.post(f"/play/{room.code}/", {"name": name, **fields})
    return phone


def event_for(phone, room):
    feed = phone.get(f"/play/{room.code}/events/")[FEED_HEADER]
    return news_since({feed: None})[feed].data


def all_that_a_player_sees(phone, room):
    pages = (phone.get(path).text for path in (f"/play/{room.code}/", f"/rooms/{room.code}/board/"))
    return " ".join([*pages, event_for(phone, room)])


def picture_set(*, show="both", count=6):
    """Of 3×3 cards from PICTURED, and one entry that has no picture."""
    entries = [
        PoolEntry(
            word, picture=drawing or store_photo(photo_file(word), name=word, keeper=Keeper())
        )
        for word, drawing in PICTURED.items()
    ]
    pool = Pool((*entries, PoolEntry("silence")), name="Pictures")
    return plan_set(count=count, pool=pool, size=3, show=Show(show), free_picture="⭐").make()


def stored_set(site, *, texts=None, size=5, count=6):
    """The address of a new set on a real site: 75-ball, or of these words."""
    options = f"pool=plain_pool({texts!r}), size={size}" if texts else "game=Game.BALL_75"
    return site.python(
        "from games.rules.cards import Game; from games.services.cards import *;"
        "from tests.support.lists import plain_pool;"
        f"print(create_set(draft_set({options}), count={count}).get_absolute_url())"
    )


def stored_picture_set(site):
    return site.python(
        "from tests.support.rooms import picture_set; print(picture_set().get_absolute_url())"
    )


class Host:
    """A host's browser, without the browser."""

    def __init__(self, client, set_url):
        self.client = client
        self.code = client.post(f"{set_url}rooms/").url.split("/")[-2]

    def page(self):
        return self.client.get(f"/rooms/{self.code}/").text

    def checker_path(self):
        return re.search(r"/rooms/\w+/check/\w+/", self.page())[0]

    def step(self):
        return re.search(r'name="step" value="(\d+)"', self.page())[1]

    def move(self, name, **fields):
        fields = {"step": self.step(), **fields} if "step" not in fields else fields
        return self.client.post(f"/rooms/{self.code}/moves/{name}/", fields)


class Phone:
    """A player who has joined, and is listening."""

    def __init__(self, client, code, name="Sam"):
        self.client = client
        assert "Bingo!" in client.post(f"/play/{code}/", {"name": name}).text
        self.stream = client.opener.open(f"{client.base_url}/play/{code}/events/", timeout=60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stream.close()

    def hear(self, **expected):
        """The next state that has these values."""
        for line in self.stream:
            if line.startswith(b"data: ") and (state := json.loads(line[6:])):  # noqa: SIM102
                if expected.items() <= state.items():
                    return state
        raise AssertionError(f"The stream ended before {expected}")
