import json
from itertools import count

import pytest
from django.core.management import CommandError, call_command

from games.services.cards import create_set, draft_set
from tests.support.lists import plain_pool

pytestmark = pytest.mark.django_db


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr("games.management.commands.simulate.prepare_site", lambda: None)

    def run(line):
        call_command(*line.split())
        return capsys.readouterr()

    return run


def test_odds_prints_json(run):
    answer = json.loads(run("odds --words 30 --size 4 --cards 25 --json").out)
    assert (round(answer["mean_calls"], 4), answer["median_calls"]) == (8.5845, 9)
    assert round(answer["tie_chance"], 4) == 0.2213
    assert (answer["method"], len(answer["by_call"]), answer["by_call"][-1]) == ("exact", 30, 1)


def test_answers_for_people_say_how_they_were_found(run):
    exact = " ".join(run("odds --game 75 --cards 100").out.split())
    assert "Mean calls 16.1519 Median calls 16" in exact
    assert exact.endswith("Method exact")
    simulated = run("simulate --game 90 --games 1").out
    assert "simulated" in simulated
    assert simulated.count("±") == 2


def test_a_seed_plays_the_same_games(run):
    line = "simulate --words 9 --size 3 --no-free --games 500 --json"
    assert run(f"{line} --seed \udcff").out == run(f"{line} --seed \udcff").out
    assert run(f"{line} --seed 1").out != run(f"{line} --seed 2").out


def test_simulate_plays_a_stored_set_or_its_first_cards(run):
    token = create_set(draft_set(pool=plain_pool(24)), count=3).token
    line = f"simulate --set {token} --pattern full --games 100 --json"
    assert json.loads(run(line).out)["tie_chance"] == 1
    assert json.loads(run(f"{line} --cards 1").out)["tie_chance"] == 0
    with pytest.raises(CommandError, match="ends at card 3"):
        run(f"{line} --cards 4")


def test_a_long_run_reports_progress_on_standard_error(run, monkeypatch):
    clock = "games.management.commands.simulate.monotonic"
    line = "simulate --game 90 --cards 1000 --games 1000 --json"
    monkeypatch.setattr(clock, lambda: 0)
    assert run(line).err == ""
    monkeypatch.setattr(clock, count().__next__)
    output = run(line)
    assert output.err.splitlines() == [
        "Played 500 of 1,000 games (50%)",
        "Played 1,000 of 1,000 games (100%)",
    ]
    assert json.loads(output.out)["games"] == 1_000


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("odds --words 20 --cards 30", "needs 24 words and this list has 20"),
        ("odds --words 0 --cards 30", "this list has 0"),
        ("odds --game 75 --cards 0", "at least 1 card"),
        ("odds --game 90 --cards 6", "bingosite simulate --game 90"),
        ("odds --game 75 --size 4 --cards 6", "only with --words"),
        ("odds --words 40 --size 0 --cards 6", "not 0×0"),
        ("odds --game 75 --cards 6 --pattern drawn:", "The pattern is empty"),
        ("simulate --game 75 --cards 0", "at least 1 card"),
        ("simulate --game 90 --pattern x", "line, two-lines, full"),
        ("simulate --game 75 --games 0", "--games must be from 1"),
        ("simulate --set nothing", "There is no set"),
        ("simulate --set \udcff", "There is no set"),
    ],
)
def test_impossible_questions_are_refused(run, line, message):
    with pytest.raises(CommandError, match=message):
        run(line)
