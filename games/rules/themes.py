"""The names of the themes and their fonts. `printing.themes` says what each one is."""

from enum import StrEnum

from games.language import pgettext

# The themes' fonts: each family's package, and its upright file.
THEME_FONTS = {
    "ABeeZee": ("fontpkg_abeezee", "ABeeZee-Regular.ttf"),
    "Atkinson Hyperlegible": ("fontpkg_atkinson_hyperlegible", "AtkinsonHyperlegible-Bold.ttf"),
    "Caveat": ("fontpkg_caveat", "Caveat[wght].ttf"),
    "Figtree": ("fontpkg_figtree", "Figtree[wght].ttf"),
    "Fredoka": ("fontpkg_fredoka", "Fredoka[wdth,wght].ttf"),
    "Great Vibes": ("fontpkg_great_vibes", "GreatVibes-Regular.ttf"),
    "Lilita One": ("fontpkg_lilita_one", "LilitaOne-Regular.ttf"),
    "Lora": ("fontpkg_lora", "Lora[wght].ttf"),
    "Nunito": ("fontpkg_nunito", "Nunito[wght].ttf"),
    "Oleo Script": ("fontpkg_oleo_script", "OleoScript-Regular.ttf"),
    "Quicksand": ("fontpkg_quicksand", "Quicksand[wght].ttf"),
}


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
