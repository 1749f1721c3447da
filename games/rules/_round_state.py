"""A round at one moment: its calls, its prizes and the claims to them. `_moves.py` changes it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from games.rules.cards import Item, Squares
from games.rules.patterns import Pattern, Shape


class Status(StrEnum):
    WON = "won"
    WAITING = "waiting"
    REJECTED = "rejected"
    # Right when it was made, but set aside while its call is taken back or its player removed.
    UNDONE = "undone"
    # Right, but another card won the draw for the prize.
    OUTDRAWN = "outdrawn"


RIGHT = frozenset({Status.WON, Status.UNDONE, Status.OUTDRAWN})


@dataclass(frozen=True, slots=True, kw_only=True)
class ClaimState:
    stage: int
    card: str
    squares: Squares
    # How many calls had been made.
    call: int
    status: Status = Status.WON
    # None for a paper card.
    player_id: int | None = None
    # What the player had marked, in a game where that counts.
    ticked: tuple[Item, ...] = ()
    won_draw: bool = False

    @property
    def key(self) -> tuple[int, str]:
        return self.stage, self.card


@dataclass(frozen=True, slots=True, kw_only=True)
class HouseRules:
    # Nothing is called, so the host judges each claim.
    is_spoken: bool = False
    claim_on_last_call: bool = False
    draw_for_shared: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class RoundState:
    """Every prize before `stage` has a winner."""

    patterns: tuple[Pattern, ...]
    to_come: tuple[Item, ...]
    rules: HouseRules = HouseRules()
    stage: int = 0
    calls: tuple[Item, ...] = ()
    # The numbers of the calls whose answers have been shown.
    revealed: frozenset[int] = frozenset()
    claims: tuple[ClaimState, ...] = ()
    # The ids of players who have been removed.
    removed: frozenset[int] = frozenset()
    # The round before, as it was left.
    previous: "RoundState | None" = None

    @property
    def pattern(self) -> Pattern:
        return self.patterns[self.stage]

    @property
    def open_stage(self) -> int:
        """The prize that the next call is for: the first that is not won, or else the last."""
        last = len(self.patterns) - 1
        return next((stage for stage in range(last) if not self.winners(stage)), last)

    @property
    def waiting(self) -> list[ClaimState]:
        waiting = (claim for claim in self.claims if claim.status is Status.WAITING)
        return [claim for claim in waiting if claim.player_id not in self.removed]

    @property
    def stage_to_draw_for(self) -> int | None:
        """Never past the open prize: the host could not go there to take the draw back."""
        stages = range(self.open_stage + 1 if self.rules.draw_for_shared else 0)
        return next((stage for stage in stages if len(self.winners(stage)) > 1), None)

    @property
    def is_untouched(self) -> bool:
        """Whether nothing stands that leaving the round would lose."""
        is_won = any(claim.status is Status.WON for claim in self.claims)
        return not (self.calls or self.waiting or is_won)

    def winners(self, stage: int) -> list[ClaimState]:
        return [each for each in self.claims if each.stage == stage and each.status is Status.WON]

    def find(self, key: tuple[int, str]) -> ClaimState | None:
        return next((claim for claim in self.claims if claim.key == key), None)

    def winning_squares(self, claim: ClaimState) -> Shape:
        shapes = self.patterns[claim.stage].completed(claim.squares, self.heard_by(claim))
        return frozenset().union(*shapes)

    def heard_by(self, claim: ClaimState) -> Collection[Item]:
        """What counts toward a claim: the calls up to it, narrowed to its ticks if it has any."""
        if self.rules.is_spoken:
            return set(claim.ticked)
        called = set(self.calls[: claim.call])
        return called.intersection(claim.ticked) if claim.ticked else called

    def settled(self) -> "RoundState":
        """With each right claim's status worked out afresh, which is why no move can lose one."""
        statuses = {claim.key: Status.UNDONE for claim in self.claims if claim.status in RIGHT}
        for stage in range(len(self.patterns)):
            good = [claim for claim in self.claims if claim.stage == stage and self._holds(claim)]
            earliest = min((claim.call for claim in good), default=0)
            first = [claim for claim in good if claim.call == earliest]
            was_drawn = any(claim.won_draw for claim in first)
            for claim in first:
                has_lost = was_drawn and not claim.won_draw
                statuses[claim.key] = Status.OUTDRAWN if has_lost else Status.WON
        claims = (replace(each, status=statuses.get(each.key, each.status)) for each in self.claims)
        state = replace(self, claims=tuple(claims))
        return replace(state, stage=min(state.stage, state.open_stage))

    def _holds(self, claim: ClaimState) -> bool:
        if claim.status not in RIGHT or claim.player_id in self.removed:
            return False
        is_reached = claim.call <= len(self.calls)
        return self.rules.is_spoken or (is_reached and bool(self.winning_squares(claim)))
