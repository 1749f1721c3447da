"""Between the tables and the state machine: a round is loaded, given a move, and stored."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Concatenate, ParamSpec

from games.models import Claim, Round
from games.rules._round_state import RoundState

_P = ParamSpec("_P")


class StoredRound:
    """To move, make it inside `changing()`, from a round of the room that is yielded there."""

    def __init__(self, row: Round) -> None:
        self.row = row
        claims = list(row.claims.select_related("player"))
        self.claims = {(claim.stage, claim.card): claim for claim in claims}
        self.state = row.state_with(claims)

    def apply(
        self,
        move: Callable[Concatenate[RoundState, _P], RoundState],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> None:
        self.store(move(self.state, *args, **kwargs))

    def store(self, after: RoundState) -> None:
        before, self.state = self.state, after
        self._store_round(after)
        self._store_claims(before, after)
        if any(
            after.winners(stage) and not before.winners(stage)
            for stage in range(len(after.patterns))
        ):
            # A call that is already on its way is dropped, so that others can still share the win.
            self.row.room.step += 1
            self.row.room.stop_timer()

    def key_of(self, claim_id: int) -> tuple[int, str] | None:
        return next((key for key, claim in self.claims.items() if claim.pk == claim_id), None)

    def _store_round(self, state: RoundState) -> None:
        values = {
            "stages": [pattern.key for pattern in state.patterns],
            "stage": state.stage,
            "calls": list(state.calls),
            "to_come": list(state.to_come),
            "revealed": sorted(state.revealed),
        }
        if len(state.calls) > len(self.row.calls):
            self.row.note_call()
        changed = [name for name, value in values.items() if getattr(self.row, name) != value]
        for name in changed:
            setattr(self.row, name, values[name])
        if changed:
            self.row.save()

    def _store_claims(self, before: RoundState, after: RoundState) -> None:
        for key in self.claims.keys() - {claim.key for claim in after.claims}:
            self.claims.pop(key).delete()
        unchanged = set(before.claims)
        for claim in after.claims:
            if claim not in unchanged:
                row = self.claims.setdefault(claim.key, Claim(round=self.row))
                for name, value in asdict(claim).items():
                    setattr(row, name, list(value) if isinstance(value, tuple) else value)
                row.save()
