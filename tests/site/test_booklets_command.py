import json
import re
from itertools import chain

import pytest
from django.core.management import CommandError, call_command

from games.models import CardSet
from tests.support.lists import words
from tests.support.printing import page_sizes, page_texts, pixels_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("without_ready_lists")]


@pytest.fixture
def booklets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list.txt").write_text("\n".join(words(30)))

    def run(flags, output="out.json"):
        call_command("booklets", *flags.split(), "--output", output)
        data = (tmp_path / output).read_bytes()
        return json.loads(data) if output.endswith(".json") else data

    return run


def heads(pdf):
    found = (re.search(r"Game (\d).*?(\w+) page.*?Book (\d)", t, re.S) for t in page_texts(pdf))
    return [(int(head[3]), int(head[1]), head[2]) for head in found]


def test_each_page_of_90_ball_is_a_whole_strip_of_the_stored_set(booklets, client):
    data = booklets("--game 90 --books 3 --games 2")
    stored = CardSet.objects.get().squares_by_number()
    assert [book["number"] for book in data["books"]] == [1, 2, 3]
    for book in data["books"]:
        assert [(p["game"], p["colour"]) for p in book["pages"]] == [(1, "blue"), (2, "orange")]
        for page in book["pages"]:
            cards = {card["number"]: tuple(chain(*card["rows"])) for card in page["cards"]}
            assert sorted(n for held in cards.values() for n in held if n) == list(range(1, 91))
            assert cards == {number: stored.pop(number) for number in cards}
    assert not stored
    assert "3 books" in client.get(data["url"]).text


def test_the_pdf_is_collated_and_in_colour(booklets):
    pdf = booklets("--game 75 --books 2 --games 2 --paper letter", "out.pdf")
    assert heads(pdf) == [(1, 1, "Blue"), (1, 2, "Orange"), (2, 1, "Blue"), (2, 2, "Orange")]
    assert set(page_sizes(pdf)) == {(612, 792)}
    for page, fill in enumerate([(0x1A, 0x5F, 0xD6), (0xFF, 0x8C, 0x1A)]):
        assert (pixels_of(pdf, page) == fill).all(axis=2).mean() > 0.05


def test_stacks_go_game_by_game_in_black(booklets):
    pdf = booklets("--file list.txt --title Spelling --books 2 --games 2 --stacks", "out.pdf")
    assert heads(pdf) == [(1, 1, "Blue"), (2, 1, "Blue"), (1, 2, "Orange"), (2, 2, "Orange")]
    assert page_texts(pdf)[0].count("Spelling") == 1
    pixels = pixels_of(pdf)
    assert (pixels.max(axis=2) == pixels.min(axis=2)).all()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--game 90 --books 0 --games 2", "at least 1, not 0"),
        ("--game 90 --books 2 --games 21", "1 to 20 games, not 21"),
        ("--game 90 --books 501 --games 10", "500 books of these games"),
        ("--list nowhere --books 2 --games 2", "nowhere"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_nothing(booklets, tmp_path, flags, cause):
    with pytest.raises(CommandError, match=cause):
        booklets(flags)
    assert not CardSet.objects.exists()
    assert not (tmp_path / "out.json").exists()
