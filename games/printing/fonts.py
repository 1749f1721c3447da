"""The only module that names the fonts. The system's are never used, so every machine agrees."""

import re
from pathlib import Path

import manimgx_fonts
import manimgx_fonts_cjk

FOLDERS = [Path(package.__file__).parent for package in (manimgx_fonts, manimgx_fonts_cjk)]
# The width of every digit of the main font, in ems.
DIGIT_WIDTH = 0.58

MAIN = "Noto Sans"
EMOJI = "Noto Emoji"

_KANA = re.compile("[\u3040-\u30ff\uff66-\uff9f]")
_HANGUL = re.compile("[\u1100-\u11ff\u3130-\u318f\uac00-\ud7af]")
_HAN = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")


def families_for(text: str, language: str) -> list[str]:
    """The fonts to try first. After them, typst takes whichever loaded font has the character."""
    region = _han_region(text, language)
    return [MAIN, EMOJI, f"Noto Sans CJK {region}"] if region else [MAIN, EMOJI]


def _han_region(text: str, language: str) -> str | None:
    """Whose forms of the Han characters to use. None spares loading a 30 MB font."""
    if _KANA.search(text):
        return "JP"
    if _HANGUL.search(text):
        return "KR"
    if not _HAN.search(text):
        return None
    tags = set(language.lower().split("-"))
    regions = {"JP": {"ja"}, "KR": {"ko"}, "HK": {"hk", "mo", "yue"}, "TC": {"tw", "hant"}}
    return next((region for region, signs in regions.items() if tags & signs), "SC")
