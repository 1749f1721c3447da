import json

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Card, CardSet, WordList
from games.services.personal_data import personal_data, personal_json
from games.services.wordlists import create_list
from tests.support.lists import plain_pool
from tests.support.rooms import make_room, seat


def test_the_pieces_are_the_json_of_the_whole(rows):
    whole = json.dumps(personal_data(rows.owner), cls=DjangoJSONEncoder, ensure_ascii=False)
    assert "".join(personal_json(rows.owner)) == whole


def test_each_list_reads_as_its_own_export_does(rows):
    WordList.objects.create(owner=rows.owner, name="An empty one", slug="empty")
    create_list(plain_pool(3), owner=rows.owner)
    found = personal_data(rows.owner)["lists"]
    for word_list, record in zip(rows.owner.word_lists.all(), found, strict=True):
        assert word_list.to_pool().to_json().items() <= record.items()


def test_more_rows_take_no_more_queries_and_stay_with_their_parents(rows):
    def read():
        with CaptureQueriesContext(connection) as queries:
            return personal_data(rows.stranger), len(queries)

    _, for_nothing = read()
    for count in (1, 2, 3):
        seat(make_room(rows.stranger, count=count), name=f"Player {count}")
        create_list(plain_pool(count), owner=rows.stranger)
    CardSet.objects.filter(rooms__owner=rows.stranger).update(owner=rows.stranger)
    Card.objects.filter(card_set__owner=rows.stranger, card_set__card_count=2).delete()
    data, for_more = read()
    assert for_more == for_nothing
    assert [len(card_set["cards"]) for card_set in data["sets"]] == [3, 0, 1]
    players = [(p["name"], len(p["cards"])) for room in data["rooms"] for p in room["players"]]
    assert players == [("Player 3", 1), ("Player 2", 1), ("Player 1", 1)]
