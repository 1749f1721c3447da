from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.rules.leaderboards import Board, Span

# The player comes last only to settle scores reached in the same microsecond.
RANK_ORDER = ["-value", "reached_at", "user_id"]


class HighScoreQuerySet(models.QuerySet["HighScore"]):
    def current(self, board: Board, span: Span) -> "HighScoreQuerySet":
        return self.filter(board=board, period=span.period(timezone.localdate()))

    def listed(self) -> "HighScoreQuerySet":
        return self.filter(is_listed=True)


class HighScore(models.Model):
    """One player's row on one board. It can always be made again from their games."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="high_scores", db_index=False
    )
    board = models.CharField(max_length=6, choices=[(board.value, board.label) for board in Board])
    period = models.CharField(max_length=10)
    value = models.PositiveIntegerField()
    reached_at = models.DateTimeField()
    # Copied from the user's two flags, so that ranks are counted in one index, without a join.
    is_listed = models.BooleanField(default=True, editable=False)

    objects = HighScoreQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "board", "period"], name="one_row_a_player")
        ]
        indexes = [
            models.Index(
                fields=["board", "period", "-value", "reached_at", "user"],
                condition=Q(is_listed=True),
                name="rank_order",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_board_display()}, {self.period}: {self.value}"
