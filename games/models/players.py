from collections.abc import Iterable
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.language import gettext as _
from games.language.lazy import gettext_lazy
from games.models._rounds import Round
from games.models.accounts import User
from games.models.fields import KeyField
from games.models.rooms import Room
from games.rules._round_state import ClaimState, Status
from games.rules.cards import Item
from games.rules.patterns import Pattern

MAX_PLAYER_NAME_LENGTH = 30
MAX_CARDS_EACH = 4
PHONE_PREFIX = "P"


class PlayerQuerySet(models.QuerySet["Player"]):
    def present(self) -> Self:
        return self.filter(removed=False)


class Player(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="players", db_index=False)
    # The secret in the player's cookie, which is all the account that they need. In a game by
    # link it is in their personal link too, so there it is for that game alone.
    key = models.CharField(max_length=32, editable=False)
    # In a game by link, whose login brings the card back.
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="players")
    name = models.CharField(max_length=MAX_PLAYER_NAME_LENGTH)
    # No two players who join a room have the same.
    name_key = KeyField(source="name", default="")
    joined_at = models.DateTimeField(default=timezone.now, editable=False)
    # The row stays, so that the same browser cannot walk back in. So do their cards.
    removed = models.BooleanField(default=False)
    # In a race. Team-mates have the same side, which also picks their colour, and the same initial.
    team = models.CharField(max_length=MAX_PLAYER_NAME_LENGTH, blank=True)
    side = models.PositiveIntegerField(default=0, editable=False)
    initial = models.CharField(max_length=MAX_PLAYER_NAME_LENGTH + 5, blank=True, editable=False)

    objects = PlayerQuerySet.as_manager()

    class Meta:
        verbose_name = gettext_lazy("player")
        verbose_name_plural = gettext_lazy("players")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["room", "key"], name="player_once"),
            models.UniqueConstraint(fields=["room", "user"], name="user_plays_once"),
        ]
        indexes = [models.Index(fields=["room", "name_key"], name="namesakes")]

    def __str__(self) -> str:
        return self.name


class PhoneCard(models.Model):
    """A room's own card, which is no part of the set and so is never printed.

    Cards are dealt in batches, and wait with no player until someone joins.
    """

    room = models.ForeignKey(Room, models.CASCADE, related_name="phone_cards", db_index=False)
    number = models.PositiveIntegerField()
    squares = models.JSONField()
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="cards")
    # One bit a square, so that a single UPDATE sets some marks and leaves the others.
    marks = models.PositiveIntegerField(default=0)
    # The id of the round that the marks belong to. A new round need not rewrite every card.
    marked_in = models.PositiveBigIntegerField(default=0)
    # In a game by link: the squares that its next pattern lacks, once any is marked, so that the
    # standings need judge no card; and a count of its changes, for its player's other devices.
    to_go = models.PositiveSmallIntegerField(null=True, editable=False)
    revision = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = gettext_lazy("phone card")
        verbose_name_plural = gettext_lazy("phone cards")
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="phone_card_once")]
        indexes = [
            models.Index(fields=["room", "number"], condition=Q(player=None), name="spare_cards")
        ]

    def __str__(self) -> str:
        return _("Card %(number)s", number=self.label)

    @property
    def label(self) -> str:
        return f"{PHONE_PREFIX}{self.number}"

    @staticmethod
    def bits(positions: Iterable[int]) -> int:
        return sum(1 << position for position in set(positions))

    @staticmethod
    def positions(bits: int) -> list[int]:
        return [position for position in range(bits.bit_length()) if bits >> position & 1]

    def marked_positions(self, round_id: int) -> list[int]:
        marks = self.marks if self.marked_in == round_id else 0
        # A phone can send a position that its card does not have.
        return [position for position in self.positions(marks) if position < len(self.squares)]

    def marked_items(self, round_id: int) -> list[Item]:
        held = (self.squares[position] for position in self.marked_positions(round_id))
        return [item for item in held if item is not None]


class ClaimQuerySet(models.QuerySet["Claim"]):
    def won(self) -> Self:
        return self.filter(status=Claim.Status.WON)

    def waiting(self) -> Self:
        return self.filter(status=Claim.Status.WAITING)


class Claim(models.Model):
    """A card's claim to one stage of a round. A false claim is answered and never stored."""

    class Status(models.TextChoices):
        WON = "won"
        WAITING = "waiting"
        REJECTED = "rejected"
        # `rules/_round_state.py` says what these two mean.
        UNDONE = "undone"
        OUTDRAWN = "outdrawn"

    round = models.ForeignKey(Round, models.CASCADE, related_name="claims", db_index=False)
    stage = models.PositiveSmallIntegerField()
    # "137" on paper, "P12" on a phone.
    card = models.CharField(max_length=10)
    squares = models.JSONField()
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="claims")
    # What the player had marked, in a game where that counts.
    ticked = models.JSONField(default=list)
    # How many calls had been made.
    call = models.PositiveIntegerField()
    status = models.CharField(max_length=8, choices=Status)
    won_draw = models.BooleanField(default=False)
    # Who held a paper card, if anyone has said.
    winner_name = models.CharField(max_length=MAX_PLAYER_NAME_LENGTH, blank=True)
    changed_at = models.DateTimeField(auto_now=True)

    objects = ClaimQuerySet.as_manager()

    class Meta:
        verbose_name = gettext_lazy("claim")
        verbose_name_plural = gettext_lazy("claims")
        ordering = ["stage", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["round", "stage", "card"], name="claim_once"),
        ]

    def __str__(self) -> str:
        return _("Card %(number)s", number=self.card)

    @property
    def pattern(self) -> Pattern:
        return self.round.patterns[self.stage]

    @property
    def state(self) -> ClaimState:
        return ClaimState(
            stage=self.stage,
            card=self.card,
            squares=tuple(self.squares),
            call=self.call,
            status=Status(self.status),
            player_id=self.player_id,
            ticked=tuple(self.ticked),
            won_draw=self.won_draw,
        )
