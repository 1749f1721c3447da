"""A made-up language: each marked message of the source, with its letters changed to Cyrillic.

It goes by Russian's code, so Django's own words are Cyrillic too, there are three plural forms and
decimals have a comma. Whatever is left in Latin letters was never marked.
"""

import ast
import re
import string
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.mofile import write_mo
from django.test import override_settings
from django.utils import translation
from django.utils.translation.template import templatize

from games import language

ROOT = Path(__file__).parents[2]
CODE = "ru"
# The place of each function's context, singular and plural among its arguments.
MARKERS = {
    **dict.fromkeys(["_", "gettext", "gettext_lazy", "gettext_noop"], (None, 0, None)),
    **dict.fromkeys(["ngettext", "ngettext_lazy"], (None, 0, 1)),
    **dict.fromkeys(["pgettext", "pgettext_lazy"], (0, 1, None)),
    "npgettext": (0, 1, 2),
}
_KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
_CYRILLIC = "абцдефгхийклмнопщрстувшжыз"
_LETTERS = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
_NOT_WORDS = re.compile(r"(%\(\w+\)[sd]|<[^<>]*>|&#?\w+;)")
_LITERAL = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_TEMPLATE_CALL = re.compile(rf"\b({'|'.join(MARKERS)})\(({_LITERAL}(?:, {_LITERAL})*)")


def python_files():
    found = [*ROOT.glob("bingosite/**/*.py"), *ROOT.glob("games/**/*.py")]
    return sorted(path for path in found if "migrations" not in path.parts)


def template_files():
    return sorted(path for path in ROOT.glob("templates/**/*") if path.is_file())


def messages():
    """Each message as an extractor finds it: its context, its singular and its plural."""
    for path in python_files():
        for _line, message, _notes, context in extract_from_file("python", path, _KEYWORDS):
            yield context, *((message, None) if isinstance(message, str) else message)
    for path in template_files():
        for name, literals in _TEMPLATE_CALL.findall(templatize(path.read_text(encoding="utf-8"))):
            given = ast.literal_eval(f"[{literals}]")
            yield tuple(None if place is None else given[place] for place in MARKERS[name])


def disguised(message):
    parts = _NOT_WORDS.split(message)
    return "".join(p if n % 2 else p.translate(_LETTERS) for n, p in enumerate(parts))


def write_catalogue(folder):
    catalogue = Catalog(CODE, fuzzy=False)
    for context, singular, plural in messages():
        if plural:
            forms = [*map(disguised, (singular, plural, plural))]
            catalogue.add((singular, plural), forms, context=context)
        else:
            catalogue.add(singular, disguised(singular), context=context)
    path = folder / CODE / "LC_MESSAGES" / "django.mo"
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        write_mo(file, catalogue)


@contextmanager
def spoken_from(folder):
    site = override_settings(LANGUAGE_CODE=CODE, LANGUAGES=[(CODE, CODE)], LOCALE_PATHS=[folder])
    language._catalogue.cache_clear()
    with site, mock.patch.object(language, "_FOLDER", folder), translation.override(CODE):
        yield
    language._catalogue.cache_clear()
