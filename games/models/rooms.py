import secrets
from collections.abc import Sequence
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.language import gettext as _
from games.language.lazy import gettext_lazy
from games.models.cards import CODE_ALPHABET, CardSet
from games.models.keepers import Kept, KeptQuerySet
from games.rules._programme import Colour, read_book_numbers
from games.rules._round_state import HouseRules, RoundState
from games.rules.card_numbers import read_card_numbers
from games.rules.cards import Item, Squares
from games.rules.limits import MAX_PRIZE_LENGTH
from games.rules.patterns import Pattern, pattern_for
from games.rules.pictures import Show

if TYPE_CHECKING:
    from games.models.players import Claim

CODE_LENGTH = 6
_LONGEST_GAP_SECONDS = 60


def new_room_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


class RoomQuerySet(KeptQuerySet["Room"]):
    pass


class Room(Kept):
    """A game night on one set. Its keeper is its host."""

    class Mode(models.TextChoices):
        DRAWN = "drawn", gettext_lazy("Drawn")
        HAND = "hand", gettext_lazy("By hand")
        SPOKEN = "spoken", gettext_lazy("Spoken")

    code = models.CharField(
        gettext_lazy("code"),
        max_length=CODE_LENGTH,
        unique=True,
        default=new_room_code,
        editable=False,
    )
    card_set = models.ForeignKey(
        CardSet, models.CASCADE, verbose_name=gettext_lazy("card set"), related_name="rooms"
    )
    mode = models.CharField(gettext_lazy("mode"), max_length=6, choices=Mode, default=Mode.DRAWN)
    # Which half of an entry with a picture is called. The other half is the answer.
    call_shows = models.CharField(max_length=10, default=Show.BOTH.value)
    # The numbers of the cards that were handed out or, for a programme, of the books.
    paper = models.TextField(gettext_lazy("paper cards in play"), blank=True)
    paper_only = models.BooleanField(default=False)
    cards_each = models.PositiveSmallIntegerField(default=1)
    no_ties = models.BooleanField(default=False)
    # Whether the host has said which paper cards are out. Until then, all are taken to be.
    paper_is_known = models.BooleanField(default=False)
    claim_on_last_call = models.BooleanField(default=False)
    skip_columns = models.BooleanField(default=False)
    draw_for_shared = models.BooleanField(default=False)
    locked = models.BooleanField(gettext_lazy("locked"), default=False)
    timer_on = models.BooleanField(default=False)
    timer_seconds = models.PositiveSmallIntegerField(default=10)
    next_call_at = models.DateTimeField(null=True, editable=False, db_index=True)
    # Whether the timer paused itself, because no server was there when a call fell due.
    timer_missed = models.BooleanField(default=False, editable=False)
    # What the caller adds to each ball, by its number. Kept while `uses_sayings` is off.
    sayings = models.JSONField(default=dict, editable=False)
    uses_sayings = models.BooleanField(default=False, editable=False)
    # Whether a call is a song that the host plays. Its title is then the answer.
    plays_music = models.BooleanField(default=False, editable=False)
    # Part of the floor checker's link, so raising it withdraws that link.
    checker_links = models.PositiveIntegerField(default=0, editable=False)

    # Counts every change. Each server process watches it to learn when to tell its clients.
    sequence = models.PositiveBigIntegerField(default=0, editable=False)
    # Counts the moves of the game. A move names the step that it expects, so it applies once.
    step = models.PositiveIntegerField(default=0, editable=False)
    # Counts changes to the cards in play, each of which can spoil a draw without ties.
    lineup = models.PositiveIntegerField(default=0, editable=False)

    objects = RoomQuerySet.as_manager()

    class Meta:
        verbose_name = gettext_lazy("room")
        verbose_name_plural = gettext_lazy("rooms")
        ordering = ["-created_at", "-pk"]

    def __str__(self) -> str:
        return _("Room %(code)s", code=self.code)

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def is_spoken(self) -> bool:
        return self.mode == Room.Mode.SPOKEN

    @property
    def avoids_ties(self) -> bool:
        return self.no_ties and self.mode == Room.Mode.DRAWN

    @property
    def must_ask_about_paper(self) -> bool:
        """A card that is in play and in nobody's hand can be the one that wins alone."""
        return self.avoids_ties and bool(self.paper) and not self.paper_is_known

    @property
    def hides_answers(self) -> bool:
        return self.plays_music or self.call_shows != Show.BOTH or self.card_set.faces.has_clues

    @property
    def needs_marks(self) -> bool:
        """Whether finding the squares is the game, so that only marked ones count."""
        return self.is_spoken or self.hides_answers

    @cached_property
    def handed_out(self) -> frozenset[int]:
        return self.read_paper(self.paper)

    def read_paper(self, text: str) -> frozenset[int]:
        """The numbers of paper cards or, for a programme, of books."""
        if self.card_set.programme:
            return read_book_numbers(text, highest=self.card_set.book_count)
        return read_card_numbers(text, highest=self.card_set.card_count)

    @cached_property
    def paper_numbers(self) -> frozenset[int]:
        """Of the paper cards that are in play in this round."""
        if not (programme := self.card_set.programme):
            return self.handed_out
        game = self.rounds.only("number", "room").latest("number").number
        return frozenset(n for book in self.handed_out for n in programme.cards_on(book, game))

    def current_round(self) -> "Round":
        return self.rounds.latest("number")

    def stop_timer(self) -> None:
        """Whatever stops the timer comes here, inside `changing()`, which saves it."""
        self.timer_on, self.next_call_at, self.timer_missed = False, None, False

    def wind_timer(self) -> None:
        """The next call is a whole interval from now."""
        self.timer_on, self.timer_missed = True, False
        self.next_call_at = timezone.now() + timedelta(seconds=self.timer_seconds)

    @property
    def timer_elapsed(self) -> float:
        left = (self.next_call_at - timezone.now()).total_seconds() if self.next_call_at else 0
        return self.timer_seconds - left

    def saying_for(self, item: Item) -> str:
        return self.sayings.get(str(item), "") if self.uses_sayings else ""

    def cards_in_play(self) -> dict[str, Squares]:
        """Paper cards and phones' cards, by label."""
        numbers = self.paper_numbers
        paper = self.card_set.squares_in_play(numbers)
        phones = self.phone_cards.filter(player__removed=False)
        return {
            **{str(number): held for number, held in paper.items()},
            **{card.label: tuple(card.squares) for card in phones},
        }


class Round(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    started_at = models.DateTimeField(default=timezone.now, editable=False)
    # The keys of the patterns that are played for in turn, and the index of the present one.
    stages = models.JSONField()
    stage = models.PositiveSmallIntegerField(default=0)
    # What each of those prizes is, such as "a hamper", as far as the host has said.
    prize_names = models.JSONField(default=list)
    # In a programme, its game's name and paper colour, and the end of the break before it.
    name = models.CharField(max_length=MAX_PRIZE_LENGTH, blank=True)
    colour = models.CharField(max_length=10, blank=True)
    break_until = models.DateTimeField(null=True, editable=False)
    calls = models.JSONField(default=list)
    first_call_at = models.DateTimeField(null=True, editable=False)
    last_call_at = models.DateTimeField(null=True, editable=False)
    # The time between its calls, without any long pause.
    calling_seconds = models.FloatField(default=0, editable=False)
    # The numbers of the calls whose answers the host has shown.
    revealed = models.JSONField(default=list)
    # Secret: it must never reach a page, an event or an export.
    to_come = models.JSONField(editable=False)
    # The stage and line-up for which `to_come` was last searched for an order without a tie.
    untied_for = models.CharField(max_length=30, blank=True, editable=False)
    tie_unavoidable = models.BooleanField(default=False, editable=False)
    # The card that is on the projector, and after how many calls. The next call takes it off.
    shown_card = models.CharField(max_length=10, blank=True, editable=False)
    shown_after = models.PositiveIntegerField(default=0, editable=False)
    # Once it is over, each phone card's number and marks, in case the host goes back to it.
    last_marks = models.JSONField(default=list, editable=False)
    # And in a programme, where the next game deals afresh, each one's number and squares.
    last_squares = models.JSONField(default=list, editable=False)

    class Meta:
        verbose_name = gettext_lazy("round")
        verbose_name_plural = gettext_lazy("rounds")
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="round_once")]

    def __str__(self) -> str:
        if self.colour:
            return _("Game %(number)s", number=str(self.number))
        return _("Round %(number)s", number=str(self.number))

    @property
    def paper_colour(self) -> Colour | None:
        return Colour(self.colour) if self.colour else None

    @property
    def break_seconds(self) -> int:
        """What is left of the break before it, which its first call ends."""
        if self.calls or not self.break_until:
            return 0
        return max(0, round((self.break_until - timezone.now()).total_seconds()))

    @property
    def patterns(self) -> list[Pattern]:
        return [pattern_for(self.room.card_set.grid, key) for key in self.stages]

    @property
    def pattern(self) -> Pattern:
        return self.patterns[self.stage]

    @property
    def card_on_show(self) -> str:
        return self.shown_card if self.shown_after == len(self.calls) else ""

    @property
    def has_next_stage(self) -> bool:
        return self.stage + 1 < len(self.stages)

    def prize_name(self, stage: int) -> str:
        return self.prize_names[stage] if stage < len(self.prize_names) else ""

    def note_call(self) -> None:
        """Keep the pace, when a call is made. It does not write to the database."""
        now = timezone.now()
        if self.calls and self.last_call_at:
            gap = (now - self.last_call_at).total_seconds()
            self.calling_seconds += min(gap, _LONGEST_GAP_SECONDS)
        else:
            self.first_call_at, self.calling_seconds = now, 0
        self.last_call_at = now

    def state_with(self, claims: Sequence["Claim"]) -> RoundState:
        """As the rules see it. `claims` are its own, with their players."""
        players = (claim.player for claim in claims)
        return RoundState(
            patterns=tuple(self.patterns),
            rules=HouseRules(
                is_spoken=self.room.is_spoken,
                claim_on_last_call=self.room.claim_on_last_call,
                draw_for_shared=self.room.draw_for_shared,
            ),
            stage=self.stage,
            calls=tuple(self.calls),
            to_come=tuple(self.to_come),
            revealed=frozenset(self.revealed),
            claims=tuple(claim.state for claim in claims),
            removed=frozenset(player.pk for player in players if player and player.removed),
        )

    def has_begun(self) -> bool:
        return bool(self.calls) or self.claims.exists()

    def winning_call(self, stage: int) -> int | None:
        """The call on which a stage was won, if it has been."""
        return self.claims.won().filter(stage=stage).values_list("call", flat=True).first()


class KnownAddress(models.Model):
    """A network address that has given a room's code, and so is not guessing when it does again."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=64)

    class Meta:
        verbose_name = gettext_lazy("known address")
        verbose_name_plural = gettext_lazy("known addresses")
        constraints = [models.UniqueConstraint(fields=["room", "digest"], name="address_once")]

    def __str__(self) -> str:
        return self.digest
