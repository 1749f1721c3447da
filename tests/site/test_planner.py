import html
import re

import pytest

from games.rules.cards import Game
from games.rules.wordlists import Quota
from games.services.cards import add_cards, create_set, draft_set
from games.services.throttling import spend
from games.services.wordlists import create_list
from games.templatetags.odds import percent
from games.views.throttling import SIMULATIONS
from tests.support.lists import plain_pool, pool_of

pytestmark = pytest.mark.django_db

QUOTAS = pool_of((Quota("a", 2, 4), 10), (Quota("b", 12), 30))


def text(response):
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def test_an_exact_answer_has_every_figure_a_chart_and_its_table(client):
    response = client.get("/planner/?game=75&cards=100&seconds=30")
    page = text(response)
    for figure in ("Mean calls 16.15 8.1 min", "Median calls 16 8 min", "tie 16.2%", "Exact"):
        assert figure in page
    low, high = response.context["odds"].usual_range
    assert f"range {low}– {high} {low / 2:g}–{high / 2:g} min" in page
    assert "±" not in page
    chance = f"{response.context['odds'].by_call[15]:.2%}"
    assert f'is-median" style="--height: {chance}"' in response.text
    assert re.search(rf"16</th><td>8</td><td>[\d.]+%</td><td>{chance}</td>", response.text)


@pytest.mark.parametrize(
    ("query", "mean"),
    [
        ("words=24", "7.79"),
        ("game=words&words=30&size=4&cards=25", "8.58"),
        ("words=9&size=3&no_free=on&pattern=full", "9.00"),
        ("words=99&cards=1&pattern=drawn&pattern_squares=1", "50.00"),
        ("words=5000&cards=1&pattern=drawn:1", "2,500.50"),
        ("game=75&words=junk&size=9&list=nothing", "20.47"),
    ],
)
def test_a_link_names_the_game(client, query, mean):
    assert f"Mean calls {mean} " in text(client.get(f"/planner/?{query}"))


def test_simulated_answers_say_so_and_give_their_margins(client):
    slug = create_list(QUOTAS, owner=None, is_public=True).slug
    token = create_set(draft_set(game=Game.BALL_75), count=12).token
    for query, cards in [
        ("game=90", "strips of six"),
        (f"list={slug}", "this list’s quotas"),
        (f"set={token}", "these very cards"),
    ]:
        page = text(client.get(f"/planner/?{query}"))
        assert re.search(rf"Simulated from [\d,]+ games with [^.]*{cards}", page)
        assert re.search(r"Mean calls [\d.]+ ± 0\.\d\d .* tie [\d.]+% ± 0\.\d%", page)


def test_a_private_list_can_be_planned_only_by_its_owner(client, user):
    url = f"/planner/?list={create_list(plain_pool(40), owner=user).slug}"
    assert "list" in client.get(url).context["form"].errors
    client.force_login(user)
    assert "Mean calls 11.69" in text(client.get(url))


@pytest.mark.parametrize(
    ("url", "field", "message"),
    [
        ("/planner/?words=20", "words", "A 5×5 card needs 24 words and this list has 20. Add 4"),
        ("/planner/?cards=0", "cards", "at least 1 card"),
        ("/planner/?cards=10001", "cards", "at most 10,000 cards"),
        ("/planner/?pattern=drawn", "pattern", "The pattern is empty"),
        ("/planner/?game=90&pattern=frame", "pattern", "line, two-lines, full"),
        ("/planner/?game=80", "game", "80 is not one of"),
        ("/planner/?list=test-list", "list", "needs 24 entries and this list has 5"),
        ("/planner/fit/?list=test-list", "list", "needs 8 entries and this list has 5"),
        ("/planner/fit/?words=5", "words", "A 3×3 card needs 8 words"),
        ("/planner/fit/?minutes=0", "minutes", "greater than or equal to 0.1"),
    ],
)
def test_an_impossible_question_is_explained_beside_its_field(client, url, field, message):
    create_list(plain_pool(5), owner=None, is_public=True)
    response = client.get(url)
    assert list(response.context["form"].errors) == [field]
    assert message in text(response)


def test_a_pattern_picked_for_another_grid_gives_way(client):
    for picked, kept in (("frame", "line"), ("full", "full")):
        response = client.get(f"/planner/?game=90&picked_on=5×5&pattern={picked}&cards=6")
        assert response.context["pattern"].key == kept


@pytest.mark.parametrize("path", ["/planner/", "/planner/fit/", "/watch/"])
@pytest.mark.parametrize("value", ["", "%00", "%ED%A0%80", "9" * 5_000, "-1", "nan", "²"], ids=len)
def test_malformed_values_never_crash(client, path, value):
    names = "game set list words size cards seconds minutes pattern picked_on seed"
    start = "cards=2&seed=1" if path == "/watch/" else "cards=2&words=30&minutes=3"
    for name in names.split():
        response = client.get(f"{path}?{start}&{name}={value}", follow=True)
        assert response.status_code == (404 if name == "set" and value else 200), name


def test_each_suggestion_links_to_the_same_odds_in_full(client):
    slug = create_list(QUOTAS, owner=None, is_public=True).slug
    token = create_set(draft_set(pool=QUOTAS), count=25).token
    for source in ("game=words", "game=90", f"list={slug}", f"set={token}"):
        response = client.get(f"/planner/fit/?{source}&cards=25&minutes=10&seconds=20")
        best = response.context["plans"][0]
        misses = [round(abs(plan["odds"].mean_calls - 30)) for plan in response.context["plans"]]
        assert misses == sorted(misses)
        in_full = client.get(best["url"]).context["odds"]
        assert in_full.mean_calls == pytest.approx(best["odds"].mean_calls, abs=0.25)


def test_a_time_that_no_game_fills_is_pointed_out(client):
    assert "No game is near" not in text(client.get("/planner/fit/"))
    assert "No game is near" in text(client.get("/planner/fit/?words=30&minutes=60"))


def test_a_sets_page_says_what_to_expect_of_its_cards(client):
    card_set = create_set(draft_set(pool=plain_pool(24), seed="1"), count=30)

    def sentence():
        return re.search(r"First line[^.]*\.", text(client.get(card_set.get_absolute_url())))[0]

    before = sentence()
    assert re.fullmatch(
        r".* about 8 calls; more than one winner in (2\d|3[0-3])% of games.", before
    )
    assert f"/planner/?set={card_set.token}" in client.get(card_set.get_absolute_url()).text
    assert sentence() == before
    add_cards(card_set, count=470)
    assert "about 5 calls" in sentence()
    assert "ends at card 500" in text(client.get(f"/planner/?set={card_set.token}&cards=501"))


def test_a_sets_cards_are_not_read_again_for_its_sentence(client, monkeypatch):
    card_set = create_set(draft_set(game=Game.BALL_90), count=1)
    client.get(card_set.get_absolute_url())
    monkeypatch.delattr("games.services.odds.set_question")
    assert re.search(r"after about \d+ calls\.", text(client.get(card_set.get_absolute_url())))


@pytest.mark.parametrize("path", ["/planner/", "/planner/fit/"])
def test_planning_is_throttled(client, path):
    spend(SIMULATIONS, client="127.0.0.1", cost=SIMULATIONS.limit)
    assert client.get(path).status_code == 429


def test_a_percentage_claims_certainty_only_when_it_is_so():
    chances = [0, 0.001, 0.28, 0.999, 1]
    assert list(map(percent, chances)) == ["0%", "under 1%", "28%", "over 99%", "100%"]
    assert percent(0.99999, 2) == "over 99.99%"
