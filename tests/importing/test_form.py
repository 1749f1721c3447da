"""The preview's controls, as a browser without JavaScript sends them, and the commands' flags."""

import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from games.forms.importing import ListSourceForm
from games.models import CardSet
from tests.support.lists import outline_of, words

PAIRS = "Word\tClue\nox\tmoos\nbee\thums"
SET = {"source": "paste", "count": 1, "free_centre": "on", "text": "\n".join(words(8))}


def read(**fields):
    form = ListSourceForm({"text": PAIRS, **fields})
    form.full_clean()
    return form


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"role_1": "", "role_2": "text"}, "moos=ox|hums=bee"),
        ({"role_2": "none"}, "ox|bee"),
        ({"role_2": "nonsense"}, "ox=moos|bee=hums"),
        ({"first_row_shown": "yes"}, "Word=Clue|ox=moos|bee=hums"),
        ({"first_row_shown": "no", "header": "no"}, "Word=Clue|ox=moos|bee=hums"),
        ({"first_row_shown": "no", "header": "no", "first_row": "on"}, "ox=moos|bee=hums"),
        ({"first_row_shown": "yes", "first_row": "on", "text": "ox\nbee"}, "ox|bee"),
        ({"column": "2", "clue_column": "none", "header": "no"}, "Clue|moos|hums"),
        (
            {"text": "Ox\tMoos\nsea lion\nBee\tHums", "keep_lines": "on"},
            "Ox=Moos|sea lion|Bee=Hums",
        ),
        (
            {
                "text": "Zoo bingo\n\nox\tmoos\nbee\thums",
                "header": "no",
                "first_row_shown": "no",
                "first_row": "on",
            },
            "ox=moos|bee=hums",
        ),
        ({"text": "ox or bee or cow", "split_at": " or "}, "ox|bee|cow"),
    ],
)
def test_fields_overrule_only_what_was_changed(fields, expected):
    assert "|".join(outline_of(read(**fields).reading)) == expected


def test_the_table_stays_when_its_choices_are_refused():
    form = read(role_1="none", role_2="none")
    assert "Choose a column" in form.source_errors[0]
    assert [column.role for column in form.role_choices] == ["none", "none"]


def test_the_encoding_is_offered_and_obeyed():
    file = SimpleUploadedFile("a.txt", "2 × 2\n3 × 3".encode("cp1252"))
    form = ListSourceForm({"encoding": "windows-1252"}, {"file": file})
    assert form.is_valid()
    assert outline_of(form.reading) == ["2 × 2", "3 × 3"]
    assert "encoding" in [control.name for control in form.controls]


@pytest.mark.parametrize(
    ("accepted", "fields", "language"),
    [
        ("de-AT,de;q=0.9,en;q=0.5", {}, "de"),
        ("ru;q=0.9,*;q=0.1,fr;q=0.8", {}, "fr"),
        ("zh-Hant-HK", {"text": "一,二,三,四,五,六,七,八"}, "zh-TW"),
        ("de", {"text": "а,б,в,г,д,е,ж,з"}, "ru"),
        ("de", {"list_language": "nl"}, "nl"),
        ("de", {"language": "it"}, "it"),
        ("de", {"language": "it", "list_language": ""}, "de"),
        (";;;", {}, "en"),
    ],
)
def test_cards_start_in_the_browsers_language(client, db, accepted, fields, language):
    client.post("/cards/new/", SET | fields, headers={"Accept-Language": accepted})
    assert CardSet.objects.get().pool.language == language


def test_import_words_takes_an_encoding_a_separator_and_a_language(tmp_path):
    (path := tmp_path / "a.txt").write_bytes("œuf/egg\nété/summer".encode("cp1252"))
    flags = ["--encoding", "cp1252", "--split-at", "/", "--language", "fr", "--dry-run", "--json"]
    call_command("import_words", path, *flags, stdout=(out := StringIO()), stderr=StringIO())
    printed = json.loads(out.getvalue())
    assert (printed["language"], printed["entries"][0]["text"]) == ("fr", "œuf")
    assert printed["entries"][1]["clue"] == "summer"


def test_cards_takes_a_language(db, tmp_path):
    (path := tmp_path / "a.txt").write_text("\n".join(words(24)))
    flags = ["--file", path, "--output", tmp_path / "a.json", "--language"]
    with pytest.raises(CommandError, match="language's code"):
        call_command("cards", *flags, "German")
    call_command("cards", *flags, "de", stdout=StringIO())
    assert CardSet.objects.get().pool.language == "de"
