"""Every move of a round. Each takes a state, and gives a new one or raises `RefusalError`."""

from collections.abc import Collection, Container, Sequence
from dataclasses import replace
from random import Random

from games.language import gettext as _
from games.rules._round_state import ClaimState, RoundState, Status
from games.rules.cards import Item
from games.rules.errors import RefusalError
from games.rules.patterns import Pattern

_Key = tuple[int, str]


def call_next(state: RoundState, skipped: Container[Item] = ()) -> RoundState:
    """What is skipped keeps its place, for a later prize."""
    if not state.to_come:
        raise RefusalError(_("Everything has been called. Start a new round."))
    wanted = (item for item in state.to_come if item not in skipped)
    return call(state, next(wanted, state.to_come[0]))


def call(state: RoundState, item: Item) -> RoundState:
    to_come = _without(state, item)
    calls = (*state.calls, item)
    return replace(state, stage=state.open_stage, calls=calls, to_come=to_come).settled()


def undo(state: RoundState) -> RoundState:
    """The call is the next to be drawn, so an undo cannot change the game."""
    if not state.calls:
        raise RefusalError(_("There is no call to undo."))
    made = len(state.calls) - 1
    reopened = [
        each.stage for each in state.claims if each.status is Status.WON and each.call >= made
    ]
    return replace(
        state,
        calls=state.calls[:-1],
        to_come=(state.calls[-1], *state.to_come),
        revealed=state.revealed - {made + 1},
        stage=min([state.stage, *reopened]),
    ).settled()


def correct(state: RoundState, wrong: Item, right: Item | None) -> RoundState:
    """Put another item in an earlier call's place, or with None strike that call out."""
    number = _number_of(state, wrong)
    before, after = state.calls[: number - 1], state.calls[number:]
    revealed = state.revealed - {number}
    if right is not None:
        calls, to_come = (*before, right, *after), (wrong, *_without(state, right))
        return replace(state, calls=calls, to_come=to_come, revealed=revealed).settled()
    if not after:
        return undo(state)
    return replace(
        state,
        calls=(*before, *after),
        to_come=(wrong, *state.to_come),
        revealed=frozenset(shown - (shown > number) for shown in revealed),
        claims=tuple(
            replace(each, call=each.call - (each.call >= number)) for each in state.claims
        ),
    ).settled()


def insert(state: RoundState, missed: Item, before: Item) -> RoundState:
    """Put in a call that was missed or struck out. A win that needed it comes back."""
    number = _number_of(state, before)
    whole = replace(
        state,
        calls=(*state.calls[: number - 1], missed, *state.calls[number - 1 :]),
        to_come=_without(state, missed),
        revealed=frozenset(shown + (shown >= number) for shown in state.revealed),
    )
    # Striking a call moves its claims to the call before. Those that share a prize return together.
    won_on_it = {
        each.stage
        for each in state.claims
        if each.call == number - 1
        and not whole.winning_squares(each)
        and whole.winning_squares(replace(each, call=number))
    }

    def moved(each: ClaimState) -> ClaimState:
        first_to_move = number - 1 if each.stage in won_on_it else number
        return replace(each, call=each.call + (each.call >= first_to_move))

    return replace(whole, claims=tuple(map(moved, state.claims))).settled()


def reveal(state: RoundState, number: int) -> RoundState:
    if not 1 <= number <= len(state.calls):
        raise RefusalError(_("There has been no call %(number)s.", number=str(number)))
    return replace(state, revealed=state.revealed | {number})


def claim(state: RoundState, made: ClaimState) -> RoundState:
    """Enter a claim, as a win or to wait for the host. Making it again changes nothing."""
    earlier = state.find(made.key)
    if earlier and earlier.status in (Status.WON, Status.OUTDRAWN, made.status):
        return state
    if not state.rules.is_spoken:
        _refuse_unless_complete(state, made)
    _refuse_if_late(state, made)
    return _with(state, made)


def confirm(state: RoundState, key: _Key) -> RoundState:
    """Like each verdict, it does nothing where another click got there first."""
    found = state.find(key)
    if not found or found not in state.waiting:
        return state
    _refuse_if_late(state, found)
    return _with(state, replace(found, status=Status.WON))


def reject(state: RoundState, keys: Collection[_Key]) -> RoundState:
    """Turn down waiting claims, or withdraw wins."""
    found = (each for each in state.claims if each.key in keys)
    return _with(state, *(replace(each, status=Status.REJECTED) for each in found))


def restore(state: RoundState, key: _Key) -> RoundState:
    """Take back a rejection. In a spoken game the claim waits for a verdict again."""
    found = state.find(key)
    if not found or found.status is not Status.REJECTED:
        return state
    status = Status.WAITING if state.rules.is_spoken else Status.WON
    return _with(state, replace(found, status=status))


def draw_for_prize(state: RoundState, rng: Random) -> RoundState:
    if (stage := state.stage_to_draw_for) is None:
        raise RefusalError(_("There is no shared prize to draw for."))
    _refuse_while_claims_wait(state)
    lucky = rng.choice(state.winners(stage))
    return _with(replace(take_back_draw(state, stage), stage=stage), replace(lucky, won_draw=True))


def take_back_draw(state: RoundState, stage: int) -> RoundState:
    drawn = (each for each in state.claims if each.stage == stage)
    return _with(state, *(replace(each, won_draw=False) for each in drawn))


def next_prize(state: RoundState) -> RoundState:
    if state.stage >= state.open_stage:
        raise RefusalError(_("There is no further prize to move on to yet."))
    _refuse_while_claims_wait(state)
    return replace(state, stage=state.stage + 1)


def last_prize(state: RoundState) -> RoundState:
    if not state.stage:
        raise RefusalError(_("There is no earlier prize to go back to."))
    return replace(state, stage=state.stage - 1)


def change_prizes(state: RoundState, patterns: Sequence[Pattern]) -> RoundState:
    """A claim that was rejected or set aside goes with the prize that it was for."""
    changed = [
        stage for stage, old in enumerate(state.patterns) if [old] != [*patterns[stage : stage + 1]]
    ]
    if won := [stage for stage in changed if state.winners(stage)]:
        raise RefusalError(
            _(
                "“%(pattern)s” has been won in this round, so that prize must stay. Start a new "
                "round to change it.",
                pattern=state.patterns[won[0]].label,
            )
        )
    if any(each.stage in changed for each in state.waiting):
        _refuse_while_claims_wait(state)
    claims = tuple(each for each in state.claims if each.stage not in changed)
    return replace(state, patterns=tuple(patterns), claims=claims).settled()


def remove_player(state: RoundState, player_id: int) -> RoundState:
    """Their wins are set aside, and a prize that was theirs alone is played for again."""
    return replace(state, removed=state.removed | {player_id}).settled()


def readmit_player(state: RoundState, player_id: int) -> RoundState:
    return replace(state, removed=state.removed - {player_id}).settled()


def new_round(state: RoundState) -> RoundState:
    """Whoever stores it shuffles what is to come."""
    _refuse_while_claims_wait(state)
    if state.stage_to_draw_for is not None:
        raise RefusalError(_("A prize is still shared. Draw for it first."))
    return RoundState(
        patterns=state.patterns,
        to_come=(*state.calls, *state.to_come),
        rules=state.rules,
        removed=state.removed,
        previous=state,
    )


def last_round(state: RoundState) -> RoundState:
    if not state.previous or not state.is_untouched:
        raise RefusalError(_("You can go back only from a new round that has not begun."))
    return replace(state.previous, removed=state.removed).settled()


def _with(state: RoundState, *claims: ClaimState) -> RoundState:
    by_key = {each.key: each for each in (*state.claims, *claims)}
    return replace(state, claims=tuple(by_key.values())).settled()


def _number_of(state: RoundState, item: Item) -> int:
    if item not in state.calls:
        raise RefusalError(_("“%(item)s” has not been called.", item=str(item)))
    return state.calls.index(item) + 1


def _without(state: RoundState, item: Item) -> tuple[Item, ...]:
    if item not in state.to_come:
        raise RefusalError(_("“%(item)s” has already been called.", item=str(item)))
    return tuple(other for other in state.to_come if other != item)


def _refuse_unless_complete(state: RoundState, made: ClaimState) -> None:
    winning = state.winning_squares(made)
    if not winning:
        raise RefusalError(_("Card %(number)s has not won.", number=made.card))
    is_on_last_call = any(made.squares[position] in state.calls[-1:] for position in winning)
    if state.rules.claim_on_last_call and not is_on_last_call:
        raise RefusalError(
            _("The card is complete, but in this game a win must include the latest call.")
        )


def _refuse_if_late(state: RoundState, made: ClaimState) -> None:
    for winner in state.winners(made.stage)[:1]:
        if winner.call < made.call:
            raise RefusalError(
                _(
                    "The card is complete, but this prize was won on call %(number)s.",
                    number=str(winner.call),
                )
            )
        if winner.won_draw:
            raise RefusalError(_("The card is complete, but this prize has been drawn for."))


def _refuse_while_claims_wait(state: RoundState) -> None:
    if state.waiting:
        raise RefusalError(_("A claim is still waiting. Confirm or reject it first."))
