"""Each call on a card of its own, large enough to hold up to a class."""

from games.language import gettext as _
from games.printing._border import Border
from games.printing._captioned import captioned
from games.printing._credit import Credit
from games.printing._printed import PrintedSet
from games.printing.marks import (
    BOLD,
    GREY,
    Document,
    Group,
    Label,
    Page,
    Point,
    Shape,
    Stamp,
    cut_lines,
    line,
    moved,
    rounded_box,
)
from games.printing.options import MARGIN, MM, PrintOptions
from games.rules.faces import Face
from games.rules.pictures import Show

_GUTTER = 8 * MM
_FOOT = 14


def calling_cards(printed: PrintedSet, options: PrintOptions, across: int) -> Document:
    """`across` is 1 or 2, and there are as many down. They come in the list's own order."""
    credit = Credit(printed, options.paper.size)
    right, bottom = (length - MARGIN for length in options.paper.size)
    bottom -= credit.height
    step_x, step_y = ((end - MARGIN + _GUTTER) / across for end in (right, bottom))
    width, height = step_x - _GUTTER, step_y - _GUTTER
    theme = printed.look(options.accent)
    border = Border(theme, width, height)
    width, height = border.room
    padding = width * (0.03 if theme.frame else 0.06)
    plain = Shape(rounded_box(1, 1, width - 2, height - 2, padding), theme.ink, 2)
    frame = border.stamps(height) or [((0, 0), plain)]
    box = width - 2 * padding, height - 1.5 * padding - _FOOT
    code = Label(printed.code, 40, _FOOT, 8, align="right", colour=GREY)

    def card(index: int, face: Face) -> Group:
        row, column = divmod(index, across)
        call, aside = _call(printed, face, box)
        stamps = [*call, ((box[0] - code.width, box[1]), code)]
        if aside:
            small = printed.words(aside, (box[0] - code.width, _FOOT), 10)
            stamps.append(((0, box[1]), small._replace(align="left", colour=GREY)))
        corner = MARGIN + border.left + column * step_x, MARGIN + border.top + row * step_y
        return Group("", corner, [*frame, *moved(stamps, padding, padding)])

    x, y = (MARGIN + right) / 2, (MARGIN + bottom) / 2
    cuts = cut_lines(line((x, MARGIN), (x, bottom)) + line((MARGIN, y), (right, y)))
    fixed: Page = [Group("", (0, 0), [((0, 0), cuts)])] if across > 1 else []
    faces, per_page = list(printed.faces), across * across
    pages = [
        [*fixed, *(card(*each) for each in enumerate(faces[n : n + per_page])), *credit.groups]
        for n in range(0, len(faces), per_page)
    ]
    return Document(_("%(title)s: calling cards", title=printed.name), options.paper.size, pages)


def _call(printed: PrintedSet, face: Face, box: Point) -> tuple[list[Stamp], str]:
    """What the players are shown, and what is in small print for the caller's eyes alone."""
    width, _height = box
    if not face.picture:
        call = printed.words(face.clue or face.name, box, width / (2 if face.is_ball else 4), BOLD)
        return [((0, 0), call)], face.name if face.clue else ""
    picture = printed.picture(face, box)
    # Players who have only words are to find the word for the picture.
    if printed.show is Show.WORDS:
        return captioned(picture, None), face.name
    is_swapped = printed.has_clues_on_cards and face.clue
    word, clue = (face.clue, face.name) if is_swapped else (face.name, face.clue)
    caption = printed.words(word, box, width / 6, BOLD)
    return captioned(picture, None if word == face.picture else caption), clue
