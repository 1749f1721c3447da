"""Which language a list is in, and whether a header names one."""

import pickle
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from games.importing.choices import LANGUAGE_CODE, Choices
from games.importing.wording import quoted
from games.language import gettext as _
from games.rules.errors import RefusalError
from games.rules.wordlists import Pool, text_key

# Those whose names for one another a header may hold. Rarer ones have names such as Ewe and Fang.
_WIDELY_TAUGHT = (
    "af ar bg bn ca cs cy da de el en es et eu fa fi fr ga gd gl grc he hi hr hu id is it ja ko la "
    "lt lv mi ms nb nl no pl pt ro ru sk sl sq sr sv sw ta th tr uk ur vi zh zh_Hant"
)
# Unicode's first word for a script's letters, where its first four are not the script's code.
_SCRIPT_CODES = {"LATIN": "Latn", "CYRILLIC": "Cyrl", "GREEK": "Grek", "ARMENIAN": "Armn"}
_SCRIPT_CODES |= {"CJK": "Hans", "HIRAGANA": "Hans", "KATAKANA": "Hans", "HANGUL": "Kore"}
_SCRIPT_CODES |= {"TAMIL": "Taml", "KHMER": "Khmr", "KANNADA": "Knda", "MALAYALAM": "Mlym"}


def scripts_of(texts: Iterable[str]) -> Counter[str]:
    letters = (c for text in texts for c in unicodedata.normalize("NFKC", text[:20]) if c.isalpha())
    names = (unicodedata.name(letter, "?").replace("-", " ").split()[0] for letter in letters)
    return Counter(_SCRIPT_CODES.get(name, name[:4].title()) for name in names)


def language_of(pool: Pool, declared: str, choices: Choices) -> str:
    if choices.language and not LANGUAGE_CODE.fullmatch(choices.language):
        refusal = _("%(code)s is not a language's code, such as de or zh-TW.")
        raise RefusalError(refusal % {"code": quoted(choices.language)})
    if choices.language or declared:
        return choices.language or declared
    likely = [*choices.likely_languages, "en"]
    texts = [entry.text for entry in pool.entries[:300]]
    scripts = scripts_of(texts)
    script = max(scripts, key=scripts.__getitem__, default="")
    if not script or (script, likely[0]) == ("Latn", "en"):
        return likely[0]
    from babel import core, localedata

    usual = core.get_global("likely_subtags")
    script = "Jpan" if script == "Hans" and re.search("[ぁ-ヺ]", "".join(texts)) else script
    for language in likely:
        code = language.split("-")[0]
        suits = f"_{script}_" in usual.get(code, "") or localedata.exists(f"{code}_{script}")
        if suits or (code, script) == ("ja", "Hans"):
            return language
    return str(usual.get(f"und_{script}", likely[0])).split("_")[0]


def language_named(name: str) -> str:
    """The code of the language that a column's name is, or ends in."""
    words = re.findall(r"[^\s()/:,]+", text_key(name[:40]))
    if not 0 < len(words) < 4:
        return ""
    return _language_names().get(" ".join(words)) or _language_names().get(words[-1], "")


def is_for_a_language(name: str) -> bool:
    """A code such as "de" counts here, but is too like a word to show that a row is a header."""
    return bool(language_named(name)) or name.lower().split("_")[-1] in _WIDELY_TAUGHT.split()


@cache
def _language_names() -> dict[str, str]:
    from babel import localedata

    codes = _WIDELY_TAUGHT.split()
    names = dict.fromkeys(("hanzi", "simplified", "mandarin", "汉字"), "zh")
    names |= {"kanji": "ja", "漢字": "ja"}
    for code in filter(localedata.exists, codes):
        # Read past Babel's cache, which would keep 60 MB of these locales for good.
        locale = pickle.loads(Path(localedata.resolve_locale_filename(code)).read_bytes())
        names |= {text_key(name): of for of, name in locale["languages"].items() if of in codes}
        # A column may go by its script, as "Hangul" does.
        names |= {text_key(locale["scripts"].get(of, of)): of for of in ("Hang", "Cyrl", "Deva")}
    return names
