import math
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.errors import RefusalError
from games.rules.hilow import PRIZE, STAKE, Game, Guess, Odds, Outcome, Result, Session
from games.rules.playing_cards import FULL_DECK, read_cards, shuffled_deck, write_cards

# The exact chances of at least one, two, three and four right guesses with best play.
BEST_PLAY = [0.769231, 0.569378, 0.421058, 0.311761]


def game_of(cards, guesses):
    return Game.replay(read_cards(cards), guesses)


def better_guess(game):
    return max(Guess, key=game.odds.favouring)


@pytest.mark.parametrize(
    ("cards", "guess", "result"),
    [
        ("5C 6D", "H", Result.RIGHT),
        ("5C 6D", "L", Result.WRONG),
        ("5C 4D", "L", Result.RIGHT),
        ("5C 5D", "H", Result.EQUAL),
        ("5C 5D", "L", Result.EQUAL),
        ("2C AS", "L", Result.RIGHT),
        ("KC AS", "H", Result.WRONG),
    ],
)
def test_a_guess_is_judged_by_rank_with_aces_low(cards, guess, result):
    assert game_of(cards, guess).turns[0].result is result


def test_the_longest_game_has_sixteen_guesses_and_pays_once():
    cards = " ".join(rank + suit for rank in "A2345" for suit in "CDHS")
    assert game_of(cards, "H" * 15).outcome is Outcome.PLAYING
    won = game_of(cards, "H" * 16)
    assert (won.outcome, won.right, won.prize) == (Outcome.WON, 4, 20)
    with pytest.raises(RefusalError, match="over"):
        won.after(Guess.HIGHER)


def test_a_session_keeps_its_peak_and_its_run_from_game_to_game():
    won, lost = game_of("2C 3C 4C 5C 6C", "HHHH"), game_of("2C 3C AC", "HH")
    session = Session().staked().settled(won).staked().settled(won)
    assert session == Session(points=120, peak=120, streak=8)
    assert session.staked().settled(lost) == Session(points=110, peak=120, streak=0)


def test_a_session_without_the_stake_cannot_play():
    with pytest.raises(RefusalError, match="costs 10"):
        Session(points=10).staked().staked()


@given(st.permutations(FULL_DECK), st.integers(1, 17))
def test_the_odds_count_the_cards_not_yet_seen(deck, seen):
    rank, unseen = deck[seen - 1].rank, [card.rank for card in deck[seen:]]
    higher, lower = sum(r > rank for r in unseen), sum(r < rank for r in unseen)
    assert Odds.after(deck[:seen]) == Odds(higher, lower, unseen.count(rank))


def test_the_cards_already_seen_can_decide_the_best_guess():
    assert all(game_of("7C 8C", guess).turns[0].was_best for guess in "HL")
    assert game_of("2C 7C 8C", "HH").turns[1].was_best
    assert not game_of("2C 7C 8C", "HL").turns[1].was_best


@given(st.permutations(FULL_DECK))
def test_a_stored_deck_reads_back(deck):
    assert read_cards(write_cards(deck)) == tuple(deck)


def chance_of(right, game, copies=1):
    """The exact chance of `right` right guesses, following every rank that could come next."""
    if game.right == right or game.outcome is Outcome.LOST:
        return Fraction(copies * (game.right == right))
    unseen = [card for card in FULL_DECK if card not in game.seen]
    ranks, guess = Counter(card.rank for card in unseen), better_guess(game)
    branches = (
        chance_of(right, Game((*game.seen, card), game.turns).after(guess), ranks[card.rank])
        for card in {card.rank: card for card in unseen}.values()
    )
    return copies * sum(branches) / len(unseen)


@pytest.mark.parametrize("right", [1, 2])
def test_best_play_has_exactly_the_known_chances(right):
    chance = sum(chance_of(right, Game((card,))) for card in FULL_DECK[:13]) / 13
    assert round(float(chance), 6) == BEST_PLAY[right - 1]


def test_best_play_over_many_games_has_the_known_chances_and_loss():
    rng, games, rights, prizes = Random(1), 25_000, Counter(), 0
    for _ in range(games):
        game = Game(shuffled_deck(rng))
        while game.outcome is Outcome.PLAYING:
            game = game.after(better_guess(game))
        rights.update(range(game.right))
        prizes += game.prize
    three_errors = 3 * math.sqrt(0.25 / games)
    assert [rights[n] / games for n in range(4)] == pytest.approx(BEST_PLAY, abs=three_errors)
    assert STAKE - prizes / games == pytest.approx(3.76, abs=PRIZE * three_errors)


def is_uniform(counts, cells):
    """Whether a chi-squared statistic is within five standard deviations of its mean."""
    expected = counts.total() / cells
    statistic = sum(count**2 for count in counts.values()) / expected - counts.total()
    return abs(statistic - cells) < 5 * math.sqrt(2 * cells)


def shuffles_evenly(shuffle):
    rng = Random(2)
    decks = [shuffle(rng) for _ in range(5_000)]
    assert all(sorted(deck) == sorted(FULL_DECK) for deck in decks[:100])
    places = Counter(place for deck in decks for place in enumerate(deck))
    neighbours = Counter(pair for deck in decks for pair in pairwise(deck))
    return is_uniform(places, 52 * 52) and is_uniform(neighbours, 52 * 51)


def test_the_shuffle_is_uniform():
    assert shuffles_evenly(shuffled_deck)


def test_the_same_check_catches_the_classic_biased_shuffle():
    def swap_with_any(rng):
        deck = list(FULL_DECK)
        for here, there in enumerate(rng.choices(range(52), k=52)):
            deck[here], deck[there] = deck[there], deck[here]
        return deck

    assert not shuffles_evenly(swap_with_any)
