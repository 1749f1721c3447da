import csv
import io
import json
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.importing import Choices, Separator, read_file, read_text
from games.importing.exporting import EXPORT_FORMATS
from games.importing.wording import tidy
from games.rules.errors import RefusalError
from games.rules.wordlists import ENTRY_FIELDS, Pool, PoolEntry, Quota, text_key
from tests.support.lists import plain_pool
from tests.support.workbooks import ods, xlsx

# Pieces that mean something to the reader, which random text would seldom put together.
PIECES = [
    *"\n\n\n\n\t\t,,;|:\"' -*#=[]{}()\\.\0•、",
    *["1. ", "2. ", "- ", "  - ", "# ", "**", "```", "---", "|-|-|", " - ", ": ", "\n\n", "1", "2"],
    *["word", "Word", "Clue", "Category", "min", "B,I,N,G,O", "ant", "bee", "é", "猫", "FREE"],
    *["#separator:tab\n", "#html:true\n", "#columns:", "sep=;\n", "Sure! Here is a list.", "007"],
    *["W001", "https://example.org", "123456", "Total", "a.mp3", "🐄", "🐄 ", "🔴 ", "Picture"],
    *[
        "{{c1::",
        "}}",
        "<b>",
        "</b>",
        "&nbsp;",
        "[sound:a]",
        "#EXTM3U\n",
        "#EXTINF:1,",
        "::",
        "Artist",
    ],
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)
columns = st.sampled_from(["", "", "", "1", "2", "9", "all", "none", "word"])
choices = st.just(Choices()) | st.builds(
    Choices,
    st.none() | st.sampled_from(Separator),
    columns,
    columns,
    columns,
    st.none() | st.booleans(),
    roles=st.lists(st.sampled_from(["", "none", *ENTRY_FIELDS]), max_size=3).map(tuple),
    split_at=st.sampled_from(["", "", "", ",", " ", "(", "ant"]),
)
keys = st.sampled_from(
    ["entries", "categories", "name", *ENTRY_FIELDS, "min", "fallback", "words", ""]
)
documents = st.recursive(
    st.none() | st.booleans() | st.integers() | texts,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys | texts, inner, max_size=4),
    max_leaves=12,
)
names = (
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4), min_size=1, max_size=4)
    .map(lambda pieces: tidy("".join(pieces)))
    .filter(bool)
)
cells = st.none() | st.integers() | st.sampled_from([p for p in PIECES if p != "\0"])


@st.composite
def pools(draw):
    categories = draw(st.lists(names, max_size=3, unique_by=text_key))
    quotas = []
    for name in categories:
        least = draw(st.integers(0, 2))
        most = draw(st.none() | st.integers(least, 3))
        quotas.append(Quota(name, least, most, draw(st.sampled_from([None, *categories]))))
    pictures = st.just("") | st.sampled_from(["", "🐄", "⭐", "✅", "#️⃣", "❤️", "👨‍👩‍👦", "🇫🇷"])
    clues = st.just("") | names
    entries = st.builds(PoolEntry, names, clues, st.sampled_from(["", *categories]), pictures)
    listed = draw(st.lists(entries, min_size=1, max_size=6, unique_by=lambda e: text_key(e.text)))
    return Pool(tuple(listed), tuple(quotas), name=draw(names), language="fr")


def assert_sound(read, source, **options):
    """A refusal, or a list that keeps every promise that a Pool makes."""
    with suppress(RefusalError):
        reading = read(source, **options)
        pool = reading.pool
        assert len({text_key(entry.text) for entry in pool.entries}) == len(pool.entries) > 0
        assert all(0 < len(e.text) <= 120 and e.text == tidy(e.text) for e in pool.entries)
        named = {e.category for e in pool.entries} | {q.fallback or "" for q in pool.quotas}
        assert named <= {"", *(quota.name for quota in pool.quotas)}
        assert b"\0" not in " ".join([reading.summary, *reading.notes]).encode()


@given(st.sampled_from([b"", b"\xff\xfe", b"PK\x03\x04", b"[", b"a\n"]), st.binary())
def test_any_bytes_give_a_list_or_a_refusal(start, rest):
    assert_sound(read_file, start + rest)


@settings(max_examples=300)
@given(texts, choices)
def test_any_text_gives_a_list_or_a_refusal(text, chosen):
    assert_sound(read_text, text, choices=chosen)


@given(documents, choices)
def test_any_json_gives_a_list_or_a_refusal(document, chosen):
    assert_sound(read_text, json.dumps(document), choices=chosen)


@given(st.sampled_from([xlsx, ods]), st.lists(st.lists(cells, max_size=4), max_size=6), choices)
def test_any_sheet_gives_a_list_or_a_refusal(write, rows, chosen):
    assert_sound(read_file, write({"A": rows, "B": rows[::-1]}), choices=chosen)


@given(st.floats(), st.text('0#?,./%"\\[]$;_*ymdhs: E+', max_size=8))
def test_any_number_in_any_format_is_read(number, code):
    assert_sound(read_file, xlsx({"A": [[(number, code)]]}))


@given(st.integers(0, 900), st.integers(0, 255))
def test_a_damaged_workbook_gives_a_list_or_a_refusal(position, byte):
    data = bytearray(xlsx({"A": [["ant"], [12]]}))
    data[-position] = byte
    assert_sound(read_file, bytes(data))


@pytest.mark.parametrize("suffix", EXPORT_FORMATS)
@given(pools())
def test_export_then_import_gives_the_same_list(suffix, pool):
    back = read_file(EXPORT_FORMATS[suffix].write(pool), filename=f"list.{suffix}").pool
    assert back.entries == pool.entries
    assert back.quotas == pool.quotas
    assert suffix != "json" or back == pool


@pytest.mark.parametrize("suffix", EXPORT_FORMATS)
@pytest.mark.parametrize("text", [";", ",,", "```", "#html:true", "'=1", "Word|a|b|c", "Pets:"])
def test_an_entry_that_looks_like_markup_survives_export(suffix, text):
    pool = plain_pool([text, "ant"])
    assert read_file(EXPORT_FORMATS[suffix].write(pool)).pool.entries == pool.entries


def test_csv_opens_as_text_in_a_spreadsheet():
    data = EXPORT_FORMATS["csv"].write(plain_pool(["=1+1", "@a", "-4", "1/2", "007", "56", "é,"]))
    assert data.startswith(b"\xef\xbb\xbfEntry,Clue,Category\r\n")
    column = [row[0] for row in csv.reader(io.StringIO(data.decode()))][1:]
    assert column == ["'=1+1", "'@a", "'-4", "'1/2", "'007", "56", "é,"]


def test_text_is_plain_lines_where_that_loses_nothing():
    pool = Pool((PoolEntry("=1+1"), PoolEntry("cat", category="Pets")), (Quota("Pets"),))
    assert EXPORT_FORMATS["txt"].write(pool) == b"=1+1\n\nPets:\ncat\n"


NEW_FIELD = """
from dataclasses import make_dataclass
from games.rules import wordlists as rules

fields = [("sound", str, "")]
rules.PoolEntry = make_dataclass("PoolEntry", fields, bases=(rules.PoolEntry,), frozen=True)
rules.ENTRY_FIELDS += ("sound",)
from games.importing import read_file
from games.importing.exporting import EXPORT_FORMATS

entries = (rules.PoolEntry(text="cow", sound="moo"), rules.PoolEntry(text="ant"))
for each in EXPORT_FORMATS.values():
    assert read_file(each.write(rules.Pool(entries))).pool.entries == entries, each.label
"""


def test_a_new_field_of_an_entry_is_exported_and_read_with_no_change_here():
    subprocess.run([sys.executable, "-c", NEW_FIELD], check=True)


@pytest.mark.parametrize("suffix", EXPORT_FORMATS)
@pytest.mark.parametrize("field", ["text", "clue", "category"])
def test_a_field_that_looks_like_identifiers_survives_export(suffix, field):
    plain = [{"text": f"ant {n}", "clue": f"small {n}", "category": "Pets"} for n in "ab"]
    entries = tuple(PoolEntry(**each | {field: f"W00{n}"}) for n, each in enumerate(plain))
    pool = Pool(entries, tuple(map(Quota, dict.fromkeys(entry.category for entry in entries))))
    assert read_file(EXPORT_FORMATS[suffix].write(pool)).pool.entries == entries
