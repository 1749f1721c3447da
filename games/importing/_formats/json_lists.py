"""JSON: our own format, and the shapes that other tools and chatbots give a list."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import Any

from games.importing._stages.names import rank_of, role_of
from games.importing._values import MAX_ROWS, Row, Source, Table, about, check_size, rows_of
from games.importing.choices import CATEGORY, ENTRY, LANGUAGE_CODE, QUOTA_ROLES
from games.importing.reading import Place, Skip
from games.importing.wording import quoted, shortened, trim
from games.language import gettext as _
from games.rules.errors import RefusalError
from games.rules.limits import MAX_JSON_DEPTH

_STRING = re.compile(r'"[^"]*+"?')
_SURELY_JSON = re.compile(r'[\s\[]*+(\{\s*+"[^"\n]*+"\s*+:|(?<=[\[\s])\{\s*+")')
# Comments, or the start of an assignment, before an array that was copied out of a program.
_PREAMBLE = re.compile(r"(?>(\s*+//.*+){0,200})\s*+((const |let |var )?\w{1,40} ?= ?)?(?=[\[{])")
# Keys that hold a list without naming a category.
_HOLDERS = {"entries", "items", "words", "list", "data", "values", "goals", "phrases", "terms"}
_HOLDERS |= {"squares", "cards", "options", "results", "rows", "wordlist", "categories"}


def read_json(text: str, *, insist: bool = False) -> Source | None:
    """None where the text is not JSON, and was not meant to be."""
    if preamble := _PREAMBLE.match(text):
        text = "\n" * preamble[0].count("\n") + text[preamble.end() :].rstrip().rstrip(";")
    if not (text.lstrip().startswith(("[", "{")) or (insist and text.strip())):
        return None
    try:
        document, twins = _parse(text)
    except json.JSONDecodeError as error:
        if not (insist or _SURELY_JSON.match(text) or re.match(r'\s*\[\s*["\[]', text)):
            return None
        why = error.msg.removesuffix(" at").lower()
        refusal = _(
            "This looks like JSON, but it has a mistake at line %(y)s, column %(x)s: %(why)s."
        )
        raise RefusalError(refusal % {"y": error.lineno, "x": error.colno, "why": why}) from None
    name, language, declared = "", "", []
    if isinstance(document, dict) and any(map(_is_container, document.values())):
        title = next((key for key in ("name", "title") if _text(document.get(key))), None)
        name = document.pop(title, "")
        if LANGUAGE_CODE.fullmatch(_text(document.get("language"))):
            language = document.pop("language")
        if "entries" in document:
            document.pop("notes", None)
            declared = [_categories(document.pop("categories", None) or [], document["entries"])]
    found = list(islice(_items(document, "", in_array=False), MAX_ROWS + 1))
    check_size(rows=len(found))
    unread = (quoted(item) for item, _category in found if isinstance(item, str))
    notes = [
        about(_("A name came twice, and its first value was kept: %(which)s."), map(quoted, twins)),
        about(_("Not read as entries: %(which)s."), unread),
    ]
    items = [(item, category) for item, category in found if not isinstance(item, str)]
    return Source([*declared, *_tables(items)], notes, name, language)


def _within_limits(source: str) -> str:
    """Checked before parsing, which would make a value of every pair of brackets."""
    skeleton = _STRING.sub("", _with_plain_quotes(source))
    brackets = islice(re.finditer(r"[\[\]{}]", skeleton), 4 * MAX_ROWS)
    if any(d > MAX_JSON_DEPTH for d in accumulate(1 if b[0] in "[{" else -1 for b in brackets)):
        refusal = _("JSON can be nested at most %(n)s deep, and this is deeper.", n=MAX_JSON_DEPTH)
        raise RefusalError(refusal)
    check_size(rows=(skeleton.count("[") + skeleton.count("{")) // 2, cells=skeleton.count(","))
    return source


def _with_plain_quotes(source: str) -> str:
    """The same JSON, in which every quotation mark starts or ends a string."""
    return source.replace("\\\\", r"\u005c").replace('\\"', r"\u0022")


def _parse(source: str) -> tuple[Any, list[str]]:
    """The document, and the names that an object had twice."""
    twins = []

    def merge_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        for key, value in pairs:
            if isinstance(merged.get(key), list) and isinstance(value, list):
                merged[key] += value
            elif merged.setdefault(key, value) != value:
                twins.append(key)
        return merged

    # Numbers stay as they were written: 1.50 is not 1.5.
    numbers: dict[str, Any] = dict.fromkeys(("parse_int", "parse_float", "parse_constant"), str)
    decoder = json.JSONDecoder(object_pairs_hook=merge_twins, strict=False, **numbers)
    try:
        return decoder.decode(_within_limits(source)), twins
    except json.JSONDecodeError as error:
        try:
            return decoder.decode(_within_limits(_mended(source))), twins
        except json.JSONDecodeError:
            raise error from None


def _mended(source: str) -> str:
    """Without common slips: single or curly quotes, a last comma, comments, a record a line."""
    if '"' not in source:
        source = source.replace("“", '"').replace("”", '"')
    if source.lstrip().startswith("{") and re.search(r"\}\r?\n\{", source):
        source = "[" + re.sub(r"\}(\r?\n)\{", r"},\1{", source) + "]"

    def mend(match: re.Match[str]) -> str:
        if match[1] is not None:
            return '"' + match[1].replace('"', r"\u0022") + '"'
        return match[0] if match[0].startswith('"') else ""

    slips = rf"{_STRING.pattern}|'([^']*+)'?|,(?=\s*+[\]}}])|//[^\n]*+"
    return re.sub(slips, mend, _with_plain_quotes(source).replace("\\'", r"\u0027"))


def _text(value: Any) -> str:
    """A value that is not a container, as it was written."""
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else ""


def _is_container(value: Any) -> bool:
    return isinstance(value, (list, dict))


def _holds(key: str, value: Any) -> bool:
    return key.lower() in _HOLDERS and _is_container(value)


def _categories(categories: Any, entries: Any) -> Table:
    """Rows with a quota and no entry, as in our own CSV."""
    if not isinstance(categories, list) or not _is_container(entries):
        raise RefusalError(_("In a JSON list, “entries” and “categories” must be arrays."))
    rows = []
    for number, category in enumerate(categories, 1):
        fields = category if isinstance(category, dict) else {"name": category}
        name, least, most, fallback = map(fields.get, ("name", "min", "max", "fallback"))
        values = [name, least or "0", most, fallback]
        if not trim(_text(name)) or any(map(_is_container, values)):
            refusal = _(
                "Each of a JSON list's “categories” needs a “name”. Its “min” and “max” are "
                "numbers, and its “fallback” is another category's name."
            )
            raise RefusalError(refusal)
        rows.append(Row(Place("", number, "item"), tuple(map(_text, values))))
    return Table(rows, "records", roles=(CATEGORY, *QUOTA_ROLES))


def _items(value: Any, category: str, *, in_array: bool) -> Iterator[tuple[Any, str]]:
    """Each record (a dict) or row (a list) with its category, and each name that is not read."""
    if isinstance(value, list) and in_array and not any(map(_is_container, value)):
        yield value, category
    elif isinstance(value, list):
        for item in value:
            yield from _items(item, category, in_array=True)
    elif not isinstance(value, dict):
        yield {"": value}, category
    elif _is_record(value, category, in_array=in_array):
        yield {key: each for key, each in value.items() if not _is_container(each)}, category
        yield from ((key, "") for key, each in value.items() if _is_container(each))
    elif not any(map(_is_container, value.values())):
        yield from (([key, each], category) for key, each in value.items())
    else:
        yield from _group(value, category)


def _is_record(fields: dict[str, Any], category: str, *, in_array: bool) -> bool:
    if in_array and not any(map(_is_container, fields.values())):
        return True
    has_entry = any(role_of(key, exactly=True) == ENTRY and _text(fields[key]) for key in fields)
    holds_a_list = any(map(_holds, fields, fields.values()))
    return has_entry and (in_array or bool(category)) and not holds_a_list


def _group(fields: dict[str, Any], category: str) -> Iterator[tuple[Any, str]]:
    label = next((key for key in ("category", "name", "title") if _text(fields.get(key))), "")
    for key, value in fields.items():
        if _holds(key, value):
            yield from _items(value, fields[label] if label else category, in_array=False)
        elif isinstance(value, dict) and any(role_of(k, exactly=True) == ENTRY for k in value):
            yield from _items(value, category, in_array=True)
        elif _is_container(value):
            yield from _items(value, key, in_array=False)
        elif key != label and _text(value):
            yield key, ""


def _tables(items: list[tuple[Any, str]]) -> list[Table]:
    """The records, with a column for each name, and then the rows."""
    keys = list(dict.fromkeys(key for item, _c in items if isinstance(item, dict) for key in item))
    check_size(columns=len(keys), cells=len(keys) * len(items) // 4)
    named = [key for key in keys if role_of(key, exactly=True) == ENTRY]
    main = min(named, key=rank_of, default="text")
    names = tuple(dict.fromkeys(key or main for key in keys))
    records, rows, empty = [], [], []
    for number, (item, category) in enumerate(items, 1):
        place = Place("", number, "item")
        if isinstance(item, list):
            rows += rows_of([(place, map(_text, item))], category=category)
            continue
        cells = map(_text, map({main: item.get(""), **item}.get, names))
        records += (found := rows_of([(place, cells)], category=category))
        if not found:
            excerpt = shortened(json.dumps(item.get("", item)))
            empty.append(Skip(place, excerpt, _("it has no text")))
    names = names if any(keys) else ()
    return [Table(records, "records", names, notes=tuple(empty)), Table(rows, "records")]
