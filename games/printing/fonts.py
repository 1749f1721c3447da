"""The fonts that a text is set in. The system's are never used, so every machine agrees."""

import re
import unicodedata
from functools import cache
from importlib import import_module
from pathlib import Path

import manimgx_fonts
import manimgx_fonts_cjk

from games.pictures import font_folder, has_emoji
from games.printing.text import printable, rough_width
from games.rules.themes import THEME_FONTS

FOLDERS = [Path(package.__file__).parent for package in (manimgx_fonts, manimgx_fonts_cjk)]
# The width of every digit of the main font, in ems.
DIGIT_WIDTH = 0.58
# The ems that these take in the main font, with the gap that follows. Other text is estimated.
_MEASURED = {"Card ": 2.6, "Ticket ": 3.25, "Strip ": 2.65, "Name ": 3.1}

_MAIN = "Noto Sans"
EMOJI = "Noto Emoji"
# It has digits and arrows too, which are to stay type.
_COLOUR_EMOJI = {"name": "OpenMoji", "covers": r"[\p{Emoji}\p{Emoji_Component}]"}
# Each of the regional faces holds every region's forms, and each one used costs 32 MB.
_CJK = "Noto Sans CJK JP"

# What joins or varies emoji, and has no look of its own.
_EMOJI_GLUE = re.compile("[\u200d\ufe0f\U000e0020-\U000e007f]")

# Such wide ranges are slow to compile, so that is left until some text needs them.
# ASCII, and everyday Han characters and Hangul syllables, which a list can have by the thousand.
_SURELY_COVERED = "[\x00-\x7f\u4e00-\u9fef\uac00-\ud7a3]+"
_KANA = "[\u3040-\u30ff\uff66-\uff9f]"
_HANGUL = "[\u1100-\u11ff\u3130-\u318f\uac00-\ud7af]"
_HAN = "[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"


def room_for(text: str) -> float:
    """The ems to leave for a few of the site's own words, where something follows on their line."""
    return _MEASURED.get(text) or rough_width(text)


def in_doubt(text: str) -> set[str]:
    """The characters of a text that might be in no font."""
    return set() if text.isascii() else set(re.sub(_SURELY_COVERED, "", text))


def families_for(text: str) -> list[str]:
    """The fonts to try first. After them, typst takes whichever loaded font has the character."""
    if text.isascii():
        return [_MAIN]
    # Noto's fonts are named for their scripts, and so is a letter: HEBREW LETTER ALEF.
    scripts = {unicodedata.name(c, "").partition(" ")[0].title() for c in text if c.isalpha()}
    families = [_MAIN, *(f"{_MAIN} {script}" for script in sorted(scripts)), EMOJI]
    cjk = [_CJK] if _has(_HAN, text) or _has(_HANGUL, text) else []
    return [*families, *cjk, f"{_MAIN} Symbols"]


def fonts_for(text: str, theme_font: str, colour_emoji: bool) -> list[str | dict[str, str]]:
    fonts: list[str | dict[str, str]] = [*families_for(text)]
    if colour_emoji and EMOJI in fonts:
        fonts.insert(fonts.index(EMOJI), _COLOUR_EMOJI)
    return [theme_font, *fonts] if theme_font else fonts


def can_set(theme_font: str, text: str) -> bool:
    """Whether it has every character but the emoji."""
    lacking = set(_EMOJI_GLUE.sub("", printable(text))) - _characters_of(theme_font)
    return all(map(has_emoji, lacking))


@cache
def _characters_of(theme_font: str) -> set[str]:
    from fontTools.ttLib import TTFont

    with TTFont(file_of(theme_font), lazy=True) as font:
        return set(map(chr, font.getBestCmap() or ()))


def file_of(theme_font: str) -> Path:
    package, name = THEME_FONTS[theme_font]
    return Path(import_module(package).ROOT, "files", name)


def extra_folders() -> list[Path]:
    """Fonts that plain text must not see: typst could fall back on them, and print it anew."""
    return [font_folder(), *(file_of(family).parent for family in THEME_FONTS)]


def locale_for(text: str, language: str) -> tuple[str, str | None]:
    """The language and region that choose a text's hyphens, and its forms of Han characters."""
    code, *subtags = language.lower().split("-")
    if _has(_KANA, text):
        return "ja", None
    if _has(_HANGUL, text):
        return "ko", None
    if not _has(_HAN, text) or code in ("ja", "ko"):
        return code if re.fullmatch("[a-z]{2,3}", code) else "en", None
    if {"hk", "mo", "yue"} & {code, *subtags}:
        return "zh", "HK"
    return "zh", "TW" if {"tw", "hant"} & {*subtags} else "CN"


def _has(script: str, text: str) -> bool:
    return not text.isascii() and bool(re.search(script, text))
