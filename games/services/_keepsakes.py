"""Joins a player's card to the printing package."""

import base64

from games.language import speaking
from games.models import Player
from games.pictures import drawing_of
from games.printing._keepsake import Daub, keepsake
from games.printing.marks import Document, Picture
from games.printing.svg import SvgDocument, draw_svg
from games.rules._link_play import colour_of
from games.rules.pictures import Ink, Size, is_built_in, photo_key
from games.services._addresses import picture_address
from games.services._race import owners_in
from games.services._typesetter import site_typesetter
from games.services.photos import copies_of
from games.services.printing import print_job

# What the large sites show a shared picture at.
_PIXELS_ACROSS = 1_080


def as_svg(player: Player) -> SvgDocument:
    def address_of(mark: Picture) -> str:
        return picture_address(mark.picture, Size.MEDIUM, player.room)

    return draw_svg(_document(player), site_typesetter(), address_of)


def as_png(player: Player) -> bytes:
    document = _document(player)
    keys = {photo_key(mark.picture) for mark in document.marks() if isinstance(mark, Picture)}
    photos = copies_of(keys, Size.MEDIUM)

    def inline(mark: Picture) -> str:
        if is_built_in(mark.picture):
            kind, data = "svg+xml", drawing_of(mark.picture)
        else:
            kind, data = "jpeg", photos.get(photo_key(mark.picture), b"")
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"

    svg = draw_svg(document, site_typesetter(), inline)
    return site_typesetter().draw_png(svg.as_file(), _PIXELS_ACROSS)


def _document(player: Player) -> Document:
    room, card = player.room, player.cards.get()
    if room.is_race:
        daubs = {place: Daub(o.colour, o.initial) for place, o in owners_in(room.pk).items()}
    else:
        daubs = dict.fromkeys(card.marked_positions(room.current_round().pk), Daub(colour_of(0)))
    # As their screen shows it, whatever ink the set is printed in.
    job = print_job(room.card_set, {"ink": Ink.COLOUR})
    with speaking(job.language):
        return keepsake(job.printed, job.options.accent, player.name, tuple(card.squares), daubs)
