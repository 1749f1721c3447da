from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import HighScore, HiLowGame, User
from games.rules.hilow import Game, Session
from games.rules.leaderboards import Scores, scores_after

_PLAYERS_A_BATCH = 100


def lock_players(ids: Sequence[int]) -> list[User]:
    """The players as they are now, held against other writers until the transaction ends."""
    return list(User.objects.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True))


def record_game(player: User, session: Session, game: Game, ended_at: datetime) -> None:
    """Bring a locked player's rows up to date with a game that has just ended."""
    held = {row.key: row.score for row in player.high_scores.all()}
    scores = scores_after(held, session, game, timezone.localtime(ended_at))
    if lapsed := {period for _, period in held.keys() - scores.keys()}:
        player.high_scores.filter(period__in=lapsed).delete()
    HighScore.objects.bulk_create(
        _rows(player, {key: score for key, score in scores.items() if score != held.get(key)}),
        update_conflicts=True,
        unique_fields=["user", "board", "period"],
        update_fields=["value", "reached_at"],
    )


@transaction.atomic
def update_listing(ids: Sequence[int], **flags: bool) -> None:
    """Set `hides_scores` or `barred_from_boards`, if given, and make the boards follow them."""
    if flags:
        User.objects.filter(pk__in=ids).update(**flags)
    for player in lock_players(ids):
        player.high_scores.update(is_listed=_is_listed(player))


def rebuild_boards() -> int:
    """Make every row again from the stored games, and return how many players have any.

    It is safe while people play, since it takes the same lock as a move.
    """
    ids = list(User.objects.order_by("pk").values_list("pk", flat=True))
    starts = range(0, len(ids), _PLAYERS_A_BATCH)
    return sum(_rebuild(ids[start : start + _PLAYERS_A_BATCH]) for start in starts)


def _rebuild(ids: Sequence[int]) -> int:
    games = HiLowGame.objects.finished().filter(session__user__in=ids)
    # Replayed before taking the lock, since on SQLite a transaction holds up every other write.
    replayed, scores = games.count(), _replay(games)
    with transaction.atomic():
        players = lock_players(ids)
        if games.count() != replayed:
            scores = _replay(games)
        HighScore.objects.filter(user__in=ids).delete()
        HighScore.objects.bulk_create(
            row for player in players for row in _rows(player, scores.get(player.pk, {}))
        )
    return len(scores)


def _replay(games: QuerySet[HiLowGame]) -> dict[int, Scores]:
    """Each player's scores, worked out from nothing but decks, guesses and times."""
    sessions: dict[int, Session] = defaultdict(Session)
    scores: dict[int, Scores] = defaultdict(dict)
    for game in games.select_related("session").order_by("pk").iterator():
        player, state = game.session.user_id, game.state
        staked = sessions[game.session_id].staked()
        ended_at = timezone.localtime(game.ended_at)
        scores[player] = scores_after(scores[player], staked, state, ended_at)
        sessions[game.session_id] = staked.settled(state)
    return scores


def _rows(player: User, scores: Scores) -> list[HighScore]:
    listed = _is_listed(player)
    return [
        HighScore(user=player, board=board, period=period, is_listed=listed, **score._asdict())
        for (board, period), score in scores.items()
    ]


def _is_listed(player: User) -> bool:
    return not (player.hides_scores or player.barred_from_boards)
