"""Checking a programme's paper, by whichever number is read off the page."""

from games.language import gettext as _
from games.models import Round
from games.rules._programme import Programme, no_such_book
from games.rules.errors import RefusalError
from games.services.cards import stored_cards


def best_in_book(playing: Round, programme: Programme, book: int) -> int:
    """The card on this game's page that is nearest to winning, and not yet announced."""
    card_set, called = playing.room.card_set, set(playing.calls)
    if not 1 <= book <= card_set.book_count:
        raise no_such_book(book, highest=card_set.book_count)
    page = programme.cards_on(book, playing.number)
    cards = stored_cards(card_set, page[0], page[-1])
    won = set(playing.claims.won().filter(stage=playing.stage).values_list("card", flat=True))
    return min(cards, key=lambda n: (len(playing.pattern.lacking(cards[n], called)), str(n) in won))


def book_of(playing: Round, programme: Programme, card: int) -> int:
    """Refuses a card that is for another game, or in a book that was not sold."""
    book, game = programme.place_of(card)
    if game != playing.number:
        refusal = _(
            "Card %(number)s is for game %(its)s (%(its_page)s) of book %(book)s, and this is "
            "game %(game)s (%(page)s).",
            number=str(card),
            its=str(game),
            its_page=programme.game(game).colour.page,
            book=str(book),
            game=str(playing.number),
            page=programme.game(playing.number).colour.page,
        )
        if card <= playing.room.card_set.book_count:
            refusal += " " + _("For book %(book)s, type B%(book)s.", book=str(card))
        raise RefusalError(refusal)
    if book not in playing.room.handed_out:
        raise RefusalError(
            _(
                "Book %(book)s is not among the books sold. If it was sold, the host can add it "
                "under Settings.",
                book=str(book),
            )
        )
    return book
