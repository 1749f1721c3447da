import json

import pytest

from games.importing import Choices, read_file, read_text
from games.rules.errors import RefusalError
from games.rules.wordlists import Quota
from tests.support.lists import outline_of, words
from tests.support.workbooks import archive, ods, worksheet, xlsx

SHEET_1 = "xl/worksheets/sheet1.xml"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    entries = ["été", "œuf", "it’s 5 €", "Größe", "¿Qué?"]
    assert outline_of(read_file(line_end.join(entries).encode(encoding))) == entries


@pytest.mark.parametrize(
    ("encoding", "entries"),
    [
        ("utf-16-le", "图书馆 学校 老师"),
        ("utf-16-be", "кошка собака"),
        ("cp1252", "été fenêtre garçon château forêt"),
        ("cp1250", "čas řeka město kočka učitel"),
        ("cp1254", "öğretmen kardeş güneş yağmur kırmızı"),
        ("cp1257", "ąžuolas šuo katė žuvis mėnulis"),
        ("cp1251", "кошка собака лошадь корова медведь лисица"),
        ("cp932", "ねこ いぬ 図書館 学校 せんせい ともだち"),
        ("cp1250", "żółw książka łóżko mąka gęś źródło pająk"),
        ("mac_roman", "école élève fenêtre garçon château forêt"),
    ],
)
def test_other_scripts_without_a_mark(encoding, entries):
    assert outline_of(read_file(entries.replace(" ", "\n").encode(encoding))) == entries.split()


def test_a_guessed_encoding_is_in_doubt_until_one_is_chosen():
    data = "œuf\n¿Qué?\n2 × 2".encode("cp1252")
    assert "choose its encoding" in read_file(data).doubts[0]
    reading = read_file(data, choices=Choices(encoding="cp1252"))
    assert (outline_of(reading), reading.doubts) == (["œuf", "¿Qué?", "2 × 2"], ())
    assert read_file(data, choices=Choices(encoding="utf-8")).doubts


@pytest.mark.parametrize("name", ["klingon", "zlib", "a\0"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(RefusalError, match="no encoding"):
        read_file(b"ant", choices=Choices(encoding=name))


@pytest.mark.parametrize("first", ["BMW", "MZ", "ID3"])
def test_a_list_may_start_as_a_binary_format_does(first):
    reading = read_file(f"{first}\nŠkoda\nAudi".encode())
    assert (outline_of(reading), reading.doubts) == ([first, "Škoda", "Audi"], ())


def test_a_csv_file_of_one_column_is_unquoted():
    reading = read_file(b'word\r\nant\r\n"Well, no"\r\nbee', filename="my_words.csv")
    assert (outline_of(reading), reading.pool.name) == (["ant", "Well, no", "bee"], "my words")


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"%PDF-1.7\n1 0 obj", "a PDF"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"\xff\xd8\xff\xe0", "a picture"),
        (b"{\\rtf1 ant}", "rich text"),
        (b"\xd0\xcf\x11\xe0\xa1", "Office file"),
        (bytes(range(256)) * 3, "not text"),
        (archive({"ppt/presentation.xml": "<p/>"}), "PowerPoint"),
        (archive({"content.xml": "<office:text/>"}), "a text document"),
        (archive({"a.txt": "ant"}), "an archive"),
        (xlsx({"A": [["ant"]]})[:-30], "damaged"),
        (xlsx({"A": []}, replacing={SHEET_1: '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_naming_what_works(data, kind):
    with pytest.raises(RefusalError, match=f"{kind}.*CSV.*xlsx.*JSON"):
        read_file(data, filename="words.txt")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('["1. ant", 12, 1.50, "Pets:"]', "1. ant|12|1.50|Pets:"),
        ('[{"name": "3 keys", "types": ["a"]}, {"name": "Win"}]', "3 keys|Win"),
        ('[[{"name": "Easy"}], [{"name": "Hard"}]]', "Easy|Hard"),
        ('{"about": "x", "Pets": ["cat"], "Farm": ["ox"]}', "Pets/cat|Farm/ox"),
        ('{"all": [{"Pets": ["cat"]}, {"Farm": ["ox"]}]}', "Pets/cat|Farm/ox"),
        ('{"Pets": ["cat"], "Pets": ["dog"]}', "Pets/cat|Pets/dog"),
        ('{"categories": [{"name": "Pets", "words": ["cat"]}]}', "Pets/cat"),
        ('{"title": "Zoo", "words": ["ant", "bee"]}', "ant|bee"),
        ('{"entries": ["ant", {"text": "bee", "clue": "hums"}]}', "ant|bee=hums"),
        ('{"entries": [{"text": "ant", "category": "Small"}]}', "Small/ant"),
        ('[{"id": 7, "Term": "loup", "Definition": "wolf"}]', "loup=wolf"),
        ('{"loup": "wolf", "ours": "bear"}', "loup=wolf|ours=bear"),
        ('[["loup", "wolf"], ["ours", "bear"]]', "loup=wolf|ours=bear"),
        ("['ant', \"bee's\", 'cow',]", "ant|bee's|cow"),
        ('// saved\nconst words = ["ant", // first\n"bee"];', "ant|bee"),
        ('{"word": "ant"}\n{"word": "bee"}\n', "ant|bee"),
        ('Here it is:\n```json\n["ant", "bee"]\n```\nEnjoy!', "ant|bee"),
    ],
)
def test_json_shapes(text, expected):
    assert "|".join(outline_of(read_text(text))) == expected


def test_our_own_json_keeps_its_name_language_and_quotas():
    categories = [{"name": "A", "min": 1, "max": 2, "fallback": "b"}, {"name": "B", "min": 3}]
    entries = [{"text": "ant", "category": "a"}]
    document = {"name": "Zoo", "language": "de", "categories": categories, "entries": entries}
    reading = read_file(json.dumps({**document, "notes": ["old"]}).encode(), filename="x.json")
    assert (reading.pool.name, reading.pool.language, reading.notes) == ("Zoo", "de", ())
    assert reading.pool.quotas == (Quota("A", 1, 2, "B"), Quota("B", 3))
    assert outline_of(reading) == ["A/ant"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('["ant",\n"bee" "cow"]', "line 2, column 7"),
        ('{"entries": [{"text": "ant"}', "looks like JSON"),
        ('{"entries": 5, "categories": []}', "must be arrays"),
        ('{"entries": [{"text": ""}]}', "No entries"),
        ('{"entries": ["a"], "categories": [{"min": 1}]}', "needs a “name”"),
        ('{"entries": ["a"], "categories": [{"name": "A", "min": -1}]}', "whole numbers"),
        ('{"entries": ["a"], "categories": [{"name": "A", "min": 3, "max": 2}]}', "below its"),
        ('{"entries": ["a"], "categories": [{"name": "A", "fallback": "Z"}]}', "falls back on “Z”"),
    ],
)
def test_wrong_json_is_refused(text, said):
    with pytest.raises(RefusalError, match=said):
        read_text(text)


@pytest.mark.parametrize("write", [xlsx, ods])
class TestWorkbooks:
    def test_a_title_a_header_and_empty_rows(self, write):
        rows = [["Sums"], [], [None, "ANSWER", "Clue"], [None, 12, "3 × 4"], [], [None, 2.5, "5/2"]]
        assert outline_of(read_file(write({"Sheet1": rows}))) == ["12=3 × 4", "2.5=5/2"]

    def test_a_stray_note_does_not_displace_the_list(self, write):
        rows = [["ant"], ["bee"], [None, None, "ask Jo"], ["cow"]]
        reading = read_file(write({"Sheet1": rows}))
        assert (outline_of(reading), reading.skipped[0].excerpt) == (
            ["ant", "bee", "cow"],
            "ask Jo",
        )

    def test_a_cell_is_never_split(self, write):
        data = write({"Sheet1": [["red, white, blue"], ["ice cream"]]})
        assert outline_of(read_file(data)) == ["red, white, blue", "ice cream"]

    def test_named_sheets_become_categories(self, write):
        sheets = {"Pets": [["Word"], ["cat"]], "Notes": [["Print on Monday"]], "Empty": []}
        data = write({**sheets, "Farm": [["ox"], ["x" * 121]]})
        reading = read_file(data)
        assert outline_of(reading) == ["Pets/cat", "Farm/ox"]
        assert str(reading.skipped[0].place) == "row 2 of “Farm”"
        assert "“Notes”" in " ".join(reading.notes)
        assert outline_of(read_file(data, choices=Choices(sheet="farm"))) == ["ox"]


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (12.0, "General", "12"),
        (0.30000000000000004, "General", "0.3"),
        (0.5, "0%", "50%"),
        (0.125, "0.0%", "12.5%"),
        (2.5, "0.00", "2.50"),
        (-1000, "#,##0;[Red]-#,##0", "-1,000"),
        (7, "000", "007"),
        (1.5, '"£"#,##0.00', "£1.50"),
        (3, "#,##0.00\\ [$€-407]", "3.00 €"),
        (1.75, "# ?/?", "1 3/4"),
        (0.135416666666667, "h:mm", "3:15"),
        (0.75, "h:mm AM/PM", "6:00 PM"),
        (45651, "dd/mm/yyyy", "25/12/2024"),
        (0.3, "?/10", "3/10"),
        (0.135416666666667, 'h"h"mm', "3h15"),
        (0.0625, "[hh]:mm", "01:30"),
        (0.5, ".00", ".50"),
        (45651, "d mmmm", "25 December"),
    ],
)
def test_excel_numbers_are_read_as_they_are_shown(number, code, shown):
    assert outline_of(read_file(xlsx({"A": [[(number, code)]]}))) == [shown]


def test_excel_cells_of_every_type():
    cells = (
        '<c t="inlineStr"><is><r><t>東</t></r><r><t>京</t></r><rPh><t>トウ</t></rPh></is></c>',
        '<c t="str"><f>A1</f><v>a_x000D_b</v></c>',
        '<c t="b"><v>1</v></c>',
        '<c r="A4" t="e"><v>#REF!</v></c>',
    )
    sheet = worksheet("".join(f"<row>{cell}</row>" for cell in cells))
    reading = read_file(xlsx({"A": [], "B": [["x"]]}, hidden="B", replacing={SHEET_1: sheet}))
    assert outline_of(reading) == ["東京", "a b", "TRUE"]
    assert "no result were read as empty: A4" in " ".join(reading.notes)


def test_a_far_off_cell_costs_nothing():
    rows = '<row><c><v>1</v></c></row><row r="1048576"><c r="A1048576"><v>5</v></c></row>'
    data = xlsx({"A": []}, replacing={SHEET_1: worksheet(rows)})
    assert outline_of(read_file(data)) == ["1", "5"]


def _repeated_ods(rows, columns):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}"><text:p>a</text:p>'
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-cell>'
    return ods({"A": f"{row}</table:table-row>"})


PAST_A_LIMIT = {
    "bytes": (lambda: b"a" * (2 * 2**20 + 1), "2 MB"),
    "entries": (lambda: "\n".join(words(5_001)).encode(), "5,000 entries"),
    "lines": (lambda: b"a\n" * 2**20, "5,000 entries"),
    "commas": (lambda: b"a," * 2**20, "5,000 entries"),
    "categories": (lambda: "".join(f"# c{n}\nw{n}\n" for n in range(101)).encode(), "100 categ"),
    "depth": (lambda: b"[" * 21 + b'"a"' + b"]" * 21, "20 deep"),
    "great depth": (lambda: b'{"a":' * 100_000, "20 deep"),
    "brackets": (lambda: b"[" + b"[[[[]]]]," * 20_000 + b"x", "25,000 lines or items"),
    "brackets behind a slip": (lambda: b"['\"'," + b"[[[[]]]]," * 20_000 + b"x", "25,000 lines"),
    "unpacked": (lambda: xlsx({"A": []}, replacing={"xl/x": bytes(21 * 2**20)}), "20 MB"),
    "repeated rows": (lambda: _repeated_ods(10**9, 1), "5,000 entries"),
    "repeated columns": (lambda: _repeated_ods(1, 10**9), "200 columns"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_refusal_names_the_limit(limit):
    make, said = PAST_A_LIMIT[limit]
    with pytest.raises(RefusalError, match=said):
        read_file(make())


def test_the_limits_themselves_are_allowed():
    assert len(read_text("\n".join(words(5_000))).pool.entries) == 5_000
    assert outline_of(read_text("[" * 20 + '"a"' + "]" * 20)) == ["a"]
    assert outline_of(read_file(b"a\nb".ljust(2 * 2**20, b"\n"))) == ["a", "b"]


def test_a_json_file_may_keep_its_code_fence():
    assert outline_of(read_file(b'```json\n["ant"]\n```\n', filename="a.json")) == ["ant"]
