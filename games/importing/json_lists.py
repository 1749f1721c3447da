"""JSON: our own format, and the shapes that other tools and chatbots give a list."""

import json
import re
from itertools import accumulate, islice
from typing import Any

from games.importing.choices import Choices
from games.importing.collector import (
    MAX_ROWS,
    Collector,
    check_cell_count,
    check_row_count,
    trim,
)
from games.importing.column_names import Role, rank_of, role_of
from games.importing.columns import check_width
from games.importing.reading import Place
from games.importing.rows import Row
from games.importing.tables import read_rows
from games.importing.wording import quoted
from games.rules.errors import RefusalError
from games.rules.limits import MAX_JSON_DEPTH

_STRING = re.compile(r'"[^"]*+"?')
_SURELY_JSON = re.compile(r'[\s\[]*+(\{\s*+"[^"\n]*+"\s*+:|(?<=[\[\s])\{\s*+")')
_FENCED = re.compile(r"^```\w*[ \t]*\r?\n(\s*+[\[{].*?)^```", re.DOTALL | re.MULTILINE)
# Comments, or the start of an assignment, before an array that was copied out of a program.
_PREAMBLE = re.compile(r"(?>(\s*+//.*+){0,200})\s*+((const |let |var )?\w{1,40} ?= ?)?(?=[\[{])")
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}")
# Keys that hold a list without naming a category.
_HOLDERS = {"entries", "items", "words", "list", "data", "values", "goals", "phrases", "terms"}
_HOLDERS |= {"squares", "cards", "options", "results", "rows", "wordlist", "categories"}


def read_json(text: str, choices: Choices, collector: Collector, *, insist: bool) -> bool:
    """False where the text is not JSON, and was not meant to be."""
    fenced = _FENCED.match(text, max(0, text.find("```")))
    source = fenced[1] if fenced else text
    if preamble := _PREAMBLE.match(source):
        source = "\n" * preamble[0].count("\n") + source[preamble.end() :].rstrip().rstrip(";")
    if not (source.lstrip().startswith(("[", "{")) or (insist and source.strip())):
        return False
    try:
        document = _parse(source, collector)
    except json.JSONDecodeError as error:
        if not (insist or _SURELY_JSON.match(source) or re.match(r'\s*\[\s*"', source)):
            return False
        raise RefusalError(
            f"This looks like JSON, but it has a mistake at line {error.lineno}, column "
            f"{error.colno}: {error.msg.removesuffix(' at').lower()}."
        ) from None
    if fenced and fenced[0] != text.strip():
        collector.remark("The JSON in the code fence was read, and the text around it skipped")
    collector.separator = None
    _Walk(collector).read(document, choices)
    return True


def _within_limits(source: str) -> str:
    """Checked before parsing, which would make a value of every pair of brackets."""
    skeleton = _STRING.sub("", _with_plain_quotes(source))
    brackets = islice(re.finditer(r"[\[\]{}]", skeleton), 4 * MAX_ROWS)
    if any(d > MAX_JSON_DEPTH for d in accumulate(1 if b[0] in "[{" else -1 for b in brackets)):
        raise RefusalError(f"JSON can be nested at most {MAX_JSON_DEPTH} deep, and this is deeper.")
    check_row_count((skeleton.count("[") + skeleton.count("{")) // 2)
    check_cell_count(skeleton.count(","))
    return source


def _with_plain_quotes(source: str) -> str:
    """The same JSON, in which every quotation mark starts or ends a string."""
    return source.replace("\\\\", r"\u005c").replace('\\"', r"\u0022")


def _parse(source: str, collector: Collector) -> Any:
    def merge_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        for key, value in pairs:
            if isinstance(merged.get(key), list) and isinstance(value, list):
                merged[key] += value
            elif merged.setdefault(key, value) != value:
                collector.remark("A name came twice, and its first value was kept", quoted(key))
        return merged

    # Numbers stay as they were written: 1.50 is not 1.5.
    decoder = json.JSONDecoder(
        object_pairs_hook=merge_twins,
        parse_int=str,
        parse_float=str,
        parse_constant=str,
        strict=False,
    )
    try:
        return decoder.decode(_within_limits(source))
    except json.JSONDecodeError as error:
        try:
            return decoder.decode(_within_limits(_mended(source)))
        except (json.JSONDecodeError, RecursionError):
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


class _Walk:
    """Finds the entries wherever they are, and lays them out as the rows of a table."""

    def __init__(self, collector: Collector) -> None:
        self.collector = collector
        self.count = 0
        self.records: list[tuple[Place, dict[str, str], str]] = []
        self.rows: list[Row] = []

    def read(self, document: Any, choices: Choices) -> None:
        if isinstance(document, dict):
            document = self._without_details(document)
        self._visit(document, "", in_array=False)
        keys = list(dict.fromkeys(key for _, record, _ in self.records for key in record if key))
        check_width(len(keys))
        named = [key for key in keys if role_of(key) is Role.ENTRY]
        if not named and any("" in record for _, record, _ in self.records):
            keys.insert(0, "text")
        main = min(named, key=rank_of, default="text")
        rows = []
        for place, record, category in self.records:
            cells = {main: record.get("", ""), **record}
            rows.append(Row(place, tuple(cells.get(key, "") for key in keys), category))
        read_rows(keys, rows, choices, self.collector, as_typed=True)
        read_rows((), self.rows, choices, self.collector, as_typed=True)

    def _without_details(self, document: dict[str, Any]) -> dict[str, Any]:
        """Take the list's name, language and categories from the top of the document."""
        if not any(map(_is_container, document.values())):
            return document
        rest = dict(document)
        name = next((key for key in ("name", "title") if _text(rest.get(key))), None)
        if name:
            self.collector.name = rest.pop(name)
        if _LANGUAGE.fullmatch(_text(rest.get("language"))[:20]):
            self.collector.language = rest.pop("language")[:20]
        if "entries" in rest:
            rest.pop("notes", None)
            categories = rest.pop("categories", None) or []
            if not isinstance(categories, list) or not isinstance(rest["entries"], (list, dict)):
                raise RefusalError("In a JSON list, “entries” and “categories” must be arrays.")
            for category in categories:
                self._declare(category)
        return rest

    def _declare(self, category: Any) -> None:
        fields = category if isinstance(category, dict) else {"name": category}
        values = [fields.get(key) for key in ("name", "min", "max", "fallback")]
        if not trim(_text(values[0])) or any(map(_is_container, values)):
            raise RefusalError(
                "Each of a JSON list's “categories” needs a “name”. Its “min” and “max” are "
                "numbers, and its “fallback” is another category's name."
            )
        self.collector.set_quota(*map(_text, values))

    def _place(self) -> Place:
        self.count += 1
        check_row_count(self.count)
        return Place("", self.count, "item")

    def _visit(self, value: Any, category: str, *, in_array: bool) -> None:
        if isinstance(value, dict):
            self._visit_object(value, category, in_array=in_array)
        elif not isinstance(value, list):
            self._add_record({"": value}, category)
        elif in_array and not any(map(_is_container, value)):
            self._add_row(value, category)
        else:
            for item in value:
                self._visit(item, category, in_array=True)

    def _visit_object(self, fields: dict[str, Any], category: str, *, in_array: bool) -> None:
        has_entry = any(role_of(k) is Role.ENTRY and _text(v) for k, v in fields.items())
        has_list = any(_holds(key, value) for key, value in fields.items())
        is_flat = not any(map(_is_container, fields.values()))
        if (has_entry and not has_list and (in_array or category)) or (is_flat and in_array):
            self._add_record(fields, category)
        elif is_flat:
            for key, value in fields.items():
                self._add_row([key, value], category)
        else:
            self._visit_group(fields, category)

    def _visit_group(self, fields: dict[str, Any], category: str) -> None:
        label = next((key for key in ("category", "name", "title") if _text(fields.get(key))), "")
        for key, value in fields.items():
            if _holds(key, value):
                self._visit(value, fields[label] if label else category, in_array=False)
            elif isinstance(value, dict) and any(role_of(k) is Role.ENTRY for k in value):
                self._visit(value, category, in_array=True)
            elif _is_container(value):
                self._visit(value, key, in_array=False)
            elif key != label and _text(value):
                self.collector.remark("Not read as entries", quoted(key))

    def _add_row(self, values: list[Any], category: str) -> None:
        place, cells = self._place(), tuple(trim(_text(value)) for value in values)
        if any(cells):
            self.rows.append(Row(place, cells, category))

    def _add_record(self, fields: dict[str, Any], category: str) -> None:
        place = self._place()
        record = {key: trim(_text(v)) for key, v in fields.items() if not _is_container(v)}
        for key in fields.keys() - record.keys():
            self.collector.remark("Not used", quoted(key))
        if any(record.values()):
            self.records.append((place, record, category))
        else:
            self.collector.skip(place, json.dumps(fields.get("", fields)), "it has no text")
