"""The state machine of a round, under seeded runs of every move."""

from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from games.rules import _moves as moves
from games.rules._round_state import ClaimState, HouseRules, RoundState, Status
from games.rules.cards import Game, Grid, callable_items
from games.rules.dealing import deal
from games.rules.errors import RefusalError
from games.rules.patterns import pattern_for
from tests.support.lists import plain_pool

GRID, POOL = Grid.of(Game.WORDS, 3), plain_pool(10)
ITEMS = tuple(callable_items(Game.WORDS, POOL))
PATTERNS = tuple(pattern_for(GRID, key) for key in ("line", "corners", "full"))
CARDS = deal(GRID, POOL, 4, Random(0))


def start(**rules):
    return RoundState(patterns=PATTERNS, to_come=ITEMS, rules=HouseRules(**rules))


def called(state, items):
    for item in items:
        state = moves.call(state, item) if item in state.to_come else state
    return state


def claim(state, player):
    status = Status.WAITING if state.rules.is_spoken else Status.WON
    made = ClaimState(
        stage=state.stage,
        card=f"P{player}",
        squares=CARDS[player],
        call=len(state.calls),
        status=status,
        player_id=player,
    )
    return moves.claim(state, made)


def winners(state):
    return [each.key for each in state.claims if each.status is Status.WON]


def put_back(state, struck, after):
    """As the manual says: put it in, and withdraw an older claim that returns with it."""
    place = state.calls.index(struck)
    if struck == state.calls[-1]:
        return moves.call(after, struck)
    back = moves.insert(after, struck, state.calls[place + 1])
    near = (each for each in state.claims if each.call in (place, place + 1))
    older = {each.key for each in near if each.status is Status.UNDONE}
    while returned := older.intersection(winners(back)):
        back = moves.reject(back, returned)
    return back


def slips(state, rng):
    """Each move that the state might allow, and the host's way back from it."""
    player = rng.randrange(len(CARDS))
    key = (state.stage, f"P{player}")
    some = rng.choice(state.claims) if state.claims else None
    wrong, right = rng.choice(state.calls or ITEMS), rng.choice(state.to_come or ITEMS)

    def bring_back(after):
        after = moves.restore(after, some.key)
        return after if some.status is Status.WAITING else moves.confirm(after, some.key)

    if player in state.removed:
        yield "readmit", lambda: moves.readmit_player(state, player), None
    else:
        yield (
            "remove",
            lambda: moves.remove_player(state, player),
            lambda s: moves.readmit_player(s, player),
        )
        for _ in range(4):
            yield "claim", lambda: claim(state, player), lambda s: moves.reject(s, [key])
    if not state.rules.is_spoken:
        for _ in range(4):
            yield "call", lambda: moves.call(state, right), moves.undo
        yield "undo", lambda: moves.undo(state), moves.call_next
        yield (
            "correct",
            lambda: moves.correct(state, wrong, right),
            lambda s: moves.correct(s, right, wrong),
        )
        yield "strike", lambda: moves.correct(state, wrong, None), partial(put_back, state, wrong)
        yield (
            "insert",
            lambda: moves.insert(state, right, wrong),
            lambda s: moves.correct(s, right, None),
        )
    if some and some.player_id not in state.removed:
        for _ in range(2):
            yield (
                "confirm",
                lambda: moves.confirm(state, some.key),
                lambda s: moves.restore(moves.reject(s, [some.key]), some.key),
            )
        yield (
            "restore",
            lambda: moves.restore(state, some.key),
            lambda s: moves.reject(s, [some.key]),
        )
        if some.status is not Status.OUTDRAWN or not state.rules.is_spoken:
            yield "reject", lambda: moves.reject(state, [some.key]), bring_back
    yield (
        "draw",
        lambda: moves.draw_for_prize(state, rng),
        lambda s: moves.take_back_draw(s, s.stage),
    )
    yield "next prize", lambda: moves.next_prize(state), moves.last_prize
    yield "last prize", lambda: moves.last_prize(state), lambda s: s
    prizes = rng.sample(PATTERNS, rng.randint(1, 3)) if rng.random() < 0.2 else PATTERNS
    yield (
        "change prizes",
        lambda: moves.change_prizes(state, prizes),
        lambda s: moves.change_prizes(s, state.patterns),
    )
    if rng.random() < 0.2:
        yield "new round", lambda: moves.new_round(state), moves.last_round
    yield "last round", lambda: moves.last_round(state), None


def standing(state):
    return state.calls, winners(state), [each.key for each in state.waiting], state.removed


def assert_sound(state):
    assert sorted([*state.calls, *state.to_come]) == sorted(ITEMS)
    assert all(state.winners(stage) for stage in range(state.stage))
    assert state == state.settled()
    for stage, pattern in enumerate(state.patterns):
        assert len({each.call for each in state.winners(stage)}) <= 1
        for each in state.winners(stage):
            assert each.player_id not in state.removed
            assert state.rules.is_spoken or not pattern.lacking(each.squares, state.calls)


def test_after_any_run_every_slip_can_be_taken_back_and_nothing_is_lost():
    made = Counter()
    for seed in range(60):
        rng = Random(seed)
        state = start(
            is_spoken=seed % 3 == 0, draw_for_shared=seed % 2 == 0, claim_on_last_call=seed % 5 == 0
        )
        for _ in range(100):
            name, move, way_back = rng.choice(list(slips(state, rng)))
            try:
                after = move()
            except RefusalError:
                continue
            assert_sound(after)
            if after == state:
                continue
            made[name] += 1
            if name == "new round":
                assert after.previous == state
            elif name == "last round":
                assert (state.calls, winners(state), state.waiting) == ((), [], [])
            elif name == "change prizes":
                assert standing(after) == standing(state)
            else:
                assert {each.key for each in state.claims} <= {each.key for each in after.claims}
                assert (
                    name in ("undo", "correct", "strike", "insert")
                    or after.calls[: len(state.calls)] == state.calls
                )
            if way_back:
                assert standing(way_back(after)) == standing(state), (seed, name)
            state = after
    assert len(made) == 17
    assert min(made.values()) >= 10


def test_two_prizes_won_on_one_call_can_each_be_reopened():
    state = called(start(), CARDS[0] + CARDS[1])
    state = moves.next_prize(claim(moves.next_prize(claim(state, 0)), 0))
    state = claim(moves.last_prize(state), 1)
    state = claim(moves.last_prize(state), 1)
    assert sorted(winners(state)) == [(0, "P0"), (0, "P1"), (1, "P0"), (1, "P1")]
    assert moves.next_prize(state).stage == 1


def test_a_removed_winners_prize_is_played_for_again_until_they_are_let_back_in():
    state = called(claim(called(start(), CARDS[0][:3]), 0), ITEMS)
    assert state.stage == 1
    state = claim(moves.remove_player(state, 0), 1)
    assert winners(state) == [(0, "P1")]
    state = moves.readmit_player(state, 0)
    assert winners(state) == [(0, "P0")]
    assert winners(moves.reject(state, [(0, "P0")])) == [(0, "P1")]


def test_a_waiting_claim_holds_its_own_prize_and_no_other():
    state = claim(start(is_spoken=True), 0)
    with pytest.raises(RefusalError, match="still waiting"):
        moves.change_prizes(state, PATTERNS[1:])
    assert moves.change_prizes(state, PATTERNS[:1]).waiting == state.waiting


@pytest.mark.parametrize("move", [moves.next_prize, moves.new_round])
def test_no_move_leaves_a_waiting_claim_without_a_verdict(move):
    state = moves.confirm(claim(claim(start(is_spoken=True), 0), 1), (0, "P0"))
    with pytest.raises(RefusalError, match="still waiting"):
        move(state)
    move(moves.reject(state, [(0, "P1")]))


def test_a_struck_call_keeps_the_later_calls_their_answers_and_their_wins():
    stray = next(item for item in ITEMS if item not in CARDS[0])
    state = moves.reveal(claim(called(start(), [stray, *CARDS[0][:3]]), 0), 3)
    state = moves.correct(state, stray, None)
    assert (state.calls, state.revealed, state.winners(0)[0].call) == (CARDS[0][:3], {2}, 3)


def test_a_struck_call_returns_to_its_place_with_all_who_won_on_it():
    first, second = ([card[corner] for corner in (0, 2, 6, 8)] for card in CARDS[:2])
    winning = next(item for item in first if item not in second)
    earlier = [item for item in (*second, *first) if item != winning]
    state = called(replace(start(), patterns=PATTERNS[1:2]), [*earlier, winning])
    state = moves.call_next(claim(claim(state, 0), 1))
    state = moves.reveal(state, len(state.calls))
    struck = moves.correct(state, winning, None)
    assert winners(struck) == [(0, "P1")]
    assert moves.insert(struck, winning, before=state.calls[-1]) == state


def test_a_later_prizes_win_keeps_a_round_when_the_first_win_is_withdrawn():
    state = moves.confirm(claim(moves.new_round(start(is_spoken=True)), 0), (0, "P0"))
    state = moves.confirm(claim(moves.next_prize(state), 1), (1, "P1"))
    with pytest.raises(RefusalError, match="has not begun"):
        moves.last_round(moves.reject(state, [(0, "P0")]))


def test_a_win_must_include_the_last_call_where_that_is_the_rule():
    card = CARDS[0]
    state = called(start(claim_on_last_call=True), [*card[:3], card[3]])
    with pytest.raises(RefusalError, match="latest call"):
        claim(state, 0)
    assert winners(claim(replace(state, rules=HouseRules()), 0))
    assert winners(claim(called(state, [card[5]]), 0))


def test_a_draw_is_fair_and_an_undo_does_not_draw_again():
    shared = claim(claim(called(start(draw_for_shared=True), ITEMS), 0), 1)
    with pytest.raises(RefusalError, match="Draw for it"):
        moves.new_round(shared)
    rng = Random(1)
    lucky = Counter(tuple(winners(moves.draw_for_prize(shared, rng))) for _ in range(200))
    assert lucky.keys() == {((0, "P0"),), ((0, "P1"),)}
    assert min(lucky.values()) > 75
    drawn = moves.draw_for_prize(shared, rng)
    assert moves.call_next(moves.undo(drawn)) == drawn
    with pytest.raises(RefusalError, match="drawn for"):
        claim(drawn, 2)


def test_a_later_prize_waits_for_its_draw_while_an_earlier_one_is_played_for_again():
    first_won = moves.next_prize(claim(called(start(draw_for_shared=True), ITEMS), 0))
    reopened = moves.reject(claim(claim(first_won, 1), 2), [(0, "P0")])
    with pytest.raises(RefusalError, match="no shared prize"):
        moves.draw_for_prize(reopened, Random(0))
    drawn = moves.draw_for_prize(claim(reopened, 3), Random(0))
    assert len(drawn.winners(1)) == 1
    assert len(moves.take_back_draw(drawn, drawn.stage).winners(1)) == 2
