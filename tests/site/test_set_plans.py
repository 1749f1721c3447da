import errno
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.models import Card, CardSet
from games.models.keepers import Keeper
from games.printing.caller import slips, tick_list
from games.printing.marks import BOLD, Label
from games.rules.cards import Game
from games.rules.errors import RefusalError
from games.rules.wordlists import Pool, PoolEntry
from games.services import printing
from games.services.cards import dealing_warnings
from games.services.printing import print_job
from games.services.set_plans import plan_set
from tests.support.lists import plain_pool, words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("without_ready_lists")]


def test_the_form_and_the_command_make_the_same_set(client, tmp_path):
    text = "\n".join(f"{word}\tclue for {word}" for word in words(20))
    (tmp_path / "list.txt").write_text(text)
    choices = {"count": 4, "size": 4, "seed": "s", "title": "Week 3", "paper": "letter"}
    client.post("/cards/new/", {"source": "paste", "text": text, "clues_on_cards": "on", **choices})
    flags = {"file": tmp_path / "list.txt", "output": tmp_path / "set.json", **choices}
    call_command("cards", "--clues-on-cards", *(f"--{name}={v}" for name, v in flags.items()))
    one, other = (
        (made.title, made.grid, made.print_choices, made.squares_by_number())
        for made in CardSet.objects.all()
    )
    assert one == other
    assert one[3][1][0].startswith("clue for")


def test_a_plan_blames_each_wrong_choice_and_still_has_cards_to_show():
    plan = plan_set(pool=plain_pool(20), count=1_001, clues_on_cards=True, keeper=Keeper(None, "v"))
    assert plan.refusals.keys() == {"clues_on_cards", "count"}
    assert plan.size_note.startswith("The cards are 4×4")
    assert plan.first_cards() == plan.first_cards()
    assert plan.draft.seed == ""
    with pytest.raises(RefusalError, match=r"no clues.*Without an account"):
        plan.make()
    assert not CardSet.objects.exists()


def test_a_game_of_balls_ignores_what_is_for_words():
    made = plan_set(game=Game.BALL_90, pool=plain_pool(3), size=4, count=6).make()
    assert (str(made), made.counted_cards, made.pool) == ("90-ball bingo", "6 tickets", None)


def test_a_set_with_its_clues_on_the_cards_remembers_the_list_as_given():
    pool = Pool(tuple(PoolEntry(str(n), f"{n % 9} or so") for n in range(12)))
    plan_set(pool=pool, count=1, clues_on_cards=True).make()
    stored = CardSet.objects.get()
    assert (len(stored.pool.entries), stored.source_pool) == (9, pool)


@pytest.mark.parametrize("make", [tick_list, slips])
def test_with_clues_on_the_cards_the_caller_goes_by_the_words(make):
    entries = [PoolEntry(word, f"clue {9 - n}") for n, word in enumerate("abcdefgh")]
    pool = Pool((*entries, PoolEntry("bare")))
    draft = plan_set(pool=pool, count=1, clues_on_cards=True, title="T").draft
    job = print_job(draft, {})
    stamps = [mark for group in make(job.printed, job.options).pages[0] for _, mark in group.stamps]
    labels = [mark for mark in stamps if isinstance(mark, Label) and mark.text != "T"]
    assert [label.text for label in labels if label.weight == BOLD] == ["a", "b", "bare", *"cdefgh"]
    assert [each for each in dealing_warnings(draft) if "no clue" in each] == [
        "1 entry has no clue, so it is printed as it is, among the clues: “bare”."
    ]
    assert dealing_warnings(plan_set(pool=pool, count=1).draft) == []


@pytest.mark.parametrize("adding", [False, True])
@pytest.mark.parametrize(
    ("owner", "step", "code", "cause"),
    [
        (printing, "write_pdf", errno.ENOSPC, "No room"),
        (Path, "replace", errno.EACCES, "open in another program"),
    ],
)
def test_cards_are_not_kept_when_their_file_is_not(
    tmp_path, monkeypatch, adding, owner, step, code, cause
):
    def fail(*_):
        raise OSError(code, "No room")

    stored = plan_set(game=Game.BALL_75, count=3).make()
    source = ["--set", stored.token, "--add", "2"] if adding else ["--game", "75"]
    (output := tmp_path / "cards.pdf").write_text("last week's")
    monkeypatch.setattr(owner, step, fail)
    with pytest.raises(CommandError, match=cause):
        call_command("cards", *source, "--output", str(output))
    assert [(each, each.card_count) for each in CardSet.objects.all()] == [(stored, 3)]
    assert Card.objects.count() == 3
    assert [path.read_text() for path in tmp_path.iterdir()] == ["last week's"]
