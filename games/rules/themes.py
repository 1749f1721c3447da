"""The names of the looks that a set can have. `printing.themes` says what each one is."""

from enum import StrEnum

from games.language import pgettext


class ThemeName(StrEnum):
    CLASSIC = "classic"
    PLAYROOM = "playroom"
    PARTY = "party"
    WEDDING = "wedding"
    BABY = "baby"
    WINTER = "winter"
    SPOOKY = "spooky"
    SPRING = "spring"
    OFFICE = "office"
    LARGE_PRINT = "large-print"

    @property
    def label(self) -> str:
        return {
            ThemeName.CLASSIC: pgettext("theme", "Classic"),
            ThemeName.PLAYROOM: pgettext("theme", "Playroom"),
            ThemeName.PARTY: pgettext("theme", "Party"),
            ThemeName.WEDDING: pgettext("theme", "Wedding"),
            ThemeName.BABY: pgettext("theme", "Baby"),
            ThemeName.WINTER: pgettext("theme", "Winter"),
            ThemeName.SPOOKY: pgettext("theme", "Spooky"),
            ThemeName.SPRING: pgettext("theme", "Spring"),
            ThemeName.OFFICE: pgettext("theme", "Office"),
            ThemeName.LARGE_PRINT: pgettext("theme", "Large print"),
        }[self]
