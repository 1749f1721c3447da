"""Files that LibreOffice wrote. office/remake.py says what is in them, and makes them again."""

import struct
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.importing import Choices, read_file, read_path
from games.rules.errors import RefusalError
from tests.support.lists import outline_of
from tests.support.workbooks import docx, paragraph, table

FOLDER = Path(__file__).parent / "office"
XLS = (FOLDER / "workbook.xls").read_bytes()


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_workbook_reads_as_it_is_shown(suffix):
    reading = read_path(FOLDER / f"workbook.{suffix}")
    assert outline_of(reading) == [
        *("Words/čaj=tea", "Words/猫=cat, kitten"),
        *("Sums/12=3 × 4", "Sums/50%=a half", "Sums/3h15=quarter past three"),
    ]
    assert reading.sheets == ("Words", "Sums", "Old")
    hidden = read_path(FOLDER / f"workbook.{suffix}", choices=Choices(sheet="Old"))
    assert outline_of(hidden) == ["x"]


@pytest.mark.parametrize(
    ("name", "title", "expected"),
    [
        ("lists", "On the farm", "Birds/hen|Birds/goose, grey|Beasts/ox|Beasts/3 little pigs"),
        ("table", "table", "root=a | b|leaf=makes food"),
        ("paragraphs", "paragraphs", "loup=wolf|ours=bear|nid=nest"),
    ],
)
def test_documents(name, title, expected):
    reading = read_path(FOLDER / f"{name}.docx")
    assert (reading.pool.name, "|".join(outline_of(reading))) == (title, expected)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (table(["ant", "bee", "cow"], ["dog", "eel", "fox"]), "ant|bee|cow|dog|eel|fox"),
        (table(["1. ant", "3. cow"], ["2. bee", "4. dog"]), "ant|cow|bee|dog"),
        (table(["Name:", "Date:"]) + table(["Term", "Meaning"], ["ox", "a beast"]), "ox=a beast"),
        (table(["Name:", "Date:"]) + "".join(map(paragraph, ["ant", "bee", "cow"])), "ant|bee|cow"),
        (
            table(["Word", "Clue"], ["ox", "moos"]) + table(["Clue", "Word"], ["hums", "bee"]),
            "ox=moos|bee=hums",
        ),
        (table(["ant"], ["bee"]), "ant|bee"),
        (
            "<w:p><w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:ins><w:r><w:t>ne</w:t>"
            "</w:r></w:ins><w:hyperlink><w:r><w:t>w</w:t></w:r></w:hyperlink></w:p>"
            + paragraph("ant"),
            "new|ant",
        ),
    ],
    ids=["grid", "numbered", "boxes above", "box and lines", "two tables", "one column", "changes"],
)
def test_layouts_of_a_document(body, expected):
    assert "|".join(outline_of(read_file(docx(body)))) == expected


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: docx(" " * 21 * 2**20), "20 MB"),
        (lambda: docx("<w:p>" + "<w:r/>" * 60_000 + "</w:p>"), "500,000"),
        (lambda: docx(paragraph("a") * 25_001), "25,000 lines"),
        (lambda: docx(table(["a"] * 201, ["b"] * 201)), "200 columns"),
        (lambda: docx("<w:p>" + "<w:r>" * 5_000 + "</w:r>" * 5_000 + "</w:p>"), "damaged"),
    ],
)
def test_a_document_is_held_to_the_limits(make, said):
    with pytest.raises(RefusalError, match=said):
        read_file(make())


def test_an_old_workbook_is_held_to_the_limits():
    # A record of text has its kind, length, row and column. This moves one to column 256.
    at = XLS.index(b"\xfd\x00\x0a\x00") + 6
    with pytest.raises(RefusalError, match="200 columns"):
        read_file(XLS[:at] + struct.pack("<H", 255) + XLS[at + 2 :])


def test_an_old_workbook_whose_sectors_come_round_is_refused():
    chain = 512 * (1 + struct.unpack_from("<i", XLS, 60)[0])
    with pytest.raises(RefusalError, match="damaged"):
        read_file(XLS[: chain + 4] + struct.pack("<i", 0) + XLS[chain + 8 :])


@given(st.integers(8, len(XLS) - 1), st.integers(0, 255))
def test_a_damaged_old_workbook_gives_a_list_or_a_refusal(position, byte):
    with suppress(RefusalError):
        assert read_file(XLS[:position] + bytes([byte]) + XLS[position + 1 :]).pool.entries
