"""Who leads a game by link. It reads a few small columns of each player, and judges no card."""

from collections import defaultdict
from dataclasses import dataclass, field

from games.models import Room, Round
from games.rules._link_play import colour_of, places, race_winners
from games.rules.patterns import Pattern

_NOT_STARTED = 1_000


@dataclass(slots=True)
class Entrant:
    """A player or, in a race, a side, which has the id of its first player."""

    player_id: int
    name: str
    # 0 until they have a square.
    place: int = 0
    # The latest pattern that is complete, and how many ticks away the next is.
    won: Pattern | None = None
    to_go: int | None = None
    # In a race.
    side: int = 0
    initial: str = ""
    squares: int = 0
    team_mates: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return self.name

    @property
    def colour(self) -> str:
        return colour_of(self.side)


@dataclass(frozen=True)
class Standings:
    # Best first.
    entrants: list[Entrant]
    # By the id of each player who is present: their entrant, and their card's revision.
    players: dict[int, tuple[Entrant, int]]
    # Each pattern, with those who have it in the order in which they won.
    prizes: list[tuple[Pattern, list[Entrant]]] = field(default_factory=list)
    # Of a race, once it is decided.
    winners: list[Entrant] = field(default_factory=list)


def standings_of(playing: Round) -> Standings:
    room = playing.room
    return race_of(room, is_over=room.has_ended) if room.is_race else _own_cards(playing)


def race_of(room: Room, *, is_over: bool) -> Standings:
    sides: dict[int, Entrant] = {}
    players = {}
    columns = ("pk", "name", "team", "side", "initial", "cards__marks", "cards__revision")
    for pk, name, team, side, initial, marks, revision in room.players.present().values_list(
        *columns
    ):
        entrant = sides.setdefault(side, Entrant(pk, team or name, side=side, initial=initial))
        entrant.squares += marks.bit_count()
        entrant.team_mates += [name] if team else []
        players[pk] = entrant, revision
    taken = {side: entrant.squares for side, entrant in sides.items()}
    left = 0 if is_over else room.card_set.grid.items_per_card - sum(taken.values())
    ranked = _ranked([((-taken[side],), entrant) for side, entrant in sides.items()])
    return Standings(ranked, players, winners=[sides[side] for side in race_winners(taken, left)])


def _own_cards(playing: Round) -> Standings:
    """Further on is better and then, between players who have won, sooner."""
    rows = playing.room.players.present().values_list(
        "pk", "name", "cards__to_go", "cards__revision"
    )
    players = {pk: (Entrant(pk, name, to_go=to_go), rev or 0) for pk, name, to_go, rev in rows}
    patterns = playing.patterns
    prizes: list[tuple[Pattern, list[Entrant]]] = [(pattern, []) for pattern in patterns]
    wins = defaultdict(list)
    for claim_id, stage, pk in playing.claims.values_list("pk", "stage", "player"):
        if pk in players:
            prizes[stage][1].append(players[pk][0])
            wins[pk].append(claim_id)
    scores = []
    for pk, (entrant, _revision) in players.items():
        won = len(wins[pk])
        entrant.won = [None, *patterns][won]
        to_go = _NOT_STARTED if entrant.to_go is None else entrant.to_go
        scores.append(((-won, to_go, *wins[pk][-1:]), entrant))
    return Standings(_ranked(scores), players, prizes)


def _ranked(scored: list[tuple[tuple[int, ...], Entrant]]) -> list[Entrant]:
    """The lowest score is the best. Equals stay in the order in which they joined."""
    scored.sort(key=lambda pair: pair[0])
    for (_score, entrant), place in zip(scored, places([s for s, _ in scored]), strict=True):
        entrant.place = place if entrant.squares or entrant.to_go is not None else 0
    return [entrant for _score, entrant in scored]
