"""What the host can ask about the cards in a room. Only calls that have been made count."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from games.language import gettext as _
from games.models import Player, Round
from games.models.players import PHONE_PREFIX
from games.rules.card_numbers import no_such_card
from games.rules.cards import Item, Squares
from games.rules.errors import RefusalError
from games.rules.patterns import Win, call_numbers
from games.services._book_checks import best_in_book, book_of
from games.services.cards import stored_cards

_LABEL = re.compile(rf"(?:CARD|TICKET|NO\.?|#)?({PHONE_PREFIX}?)([0-9]{{1,9}})")
_BOOK = re.compile(r"B(?:OOK)?([0-9]{1,9})")


@dataclass(frozen=True)
class CardCheck:
    label: str
    squares: Squares
    # Who holds it. None for a paper card.
    player: Player | None
    is_in_play: bool
    marked: Collection[Item]
    win: Win | None
    lacking: list[str]
    # The name that is printed on a paper card, which only the host may see.
    name: str = ""
    # What its player has marked, and the names of those squares that have not been called.
    ticked: Collection[Item] = ()
    wrongly_ticked: Sequence[str] = ()
    # In a programme, the book that a paper card is in.
    book: int | None = None

    @property
    def caption(self) -> str:
        if holder := self.player or self.name:
            return _("Card %(number)s, held by %(player)s", number=self.label, player=holder)
        return self.public_caption

    @property
    def public_caption(self) -> str:
        if self.book:
            return _("Card %(number)s, book %(book)s", number=self.label, book=str(self.book))
        return _("Card %(number)s", number=self.label)

    @property
    def winning(self) -> Collection[int]:
        return self.win.positions if self.win else ()


@dataclass(frozen=True)
class Standings:
    """Cards' labels."""

    complete: list[str]
    one_away: list[str]


def check_card(playing: Round, typed: str) -> CardCheck:
    """`typed` is a paper card's number, a phone card's label, or in a programme a book's."""
    room, card_set = playing.room, playing.room.card_set
    plain, programme = (
        "".join(unicodedata.normalize("NFKC", typed).upper().split()),
        card_set.programme,
    )
    if programme and (named := _BOOK.fullmatch(plain)):
        plain = str(best_in_book(playing, programme, int(named[1])))
    match = _LABEL.fullmatch(plain)
    if not match:
        raise RefusalError(
            _("Type a card’s number, such as 12, or %(prefix)s12 for a phone.", prefix=PHONE_PREFIX)
        )
    number = int(match[2])
    label = f"{match[1]}{number}"
    heard, player, ticked = playing.calls, None, []
    if match[1]:
        card = room.phone_cards.filter(player__removed=False, number=number).first()
        if card is None:
            raise RefusalError(_("No player holds card %(number)s.", number=label))
        squares, player = tuple(card.squares), card.player
        ticked = card.marked_items(playing.pk)
        heard = ticked if room.is_spoken else heard
    elif 1 <= number <= card_set.card_count:
        squares = stored_cards(card_set, number, number)[number]
    else:
        raise no_such_card(number, highest=card_set.card_count)
    numbers = call_numbers(heard)
    lacking = playing.pattern.lacking(squares, numbers)
    return CardCheck(
        label=label,
        squares=squares,
        player=player,
        is_in_play=player is not None or number in room.paper_numbers,
        marked=numbers,
        win=playing.pattern.first_win(squares, numbers),
        lacking=[card_set.faces.of(item).name for item in lacking],
        name="" if player else card_set.extras.name_on(number),
        ticked=ticked,
        book=book_of(playing, programme, number) if programme and not player else None,
        wrongly_ticked=[card_set.faces.of(item).name for item in ticked if item not in numbers],
    )


def standings(playing: Round) -> Standings:
    pattern, called = playing.pattern, set(playing.calls)
    cards = playing.room.cards_in_play()
    away = {label: len(pattern.lacking(squares, called)) for label, squares in cards.items()}
    return Standings(
        complete=[label for label, count in away.items() if count == 0],
        one_away=[label for label, count in away.items() if count == 1],
    )
