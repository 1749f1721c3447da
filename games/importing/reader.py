"""The one way in: tell what kind of source this is, and hand it to the reader of that kind."""

from pathlib import Path, PurePath

from games.importing.choices import AUTOMATIC, Choices
from games.importing.collector import Collector
from games.importing.decoding import decode
from games.importing.json_lists import read_json
from games.importing.reading import Reading
from games.importing.text import read_plain_text
from games.importing.workbooks import is_zip, read_workbook
from games.rules.errors import RefusalError
from games.rules.limits import MAX_UPLOAD_BYTES

TOO_LARGE = f"A paste or a file can be at most {MAX_UPLOAD_BYTES // 2**20} MB, and this is larger."


def read_file(data: bytes, *, filename: str = "", choices: Choices = AUTOMATIC) -> Reading:
    """Read a file by what it holds. Its name is only a hint, and the list's name by default."""
    if len(data) > MAX_UPLOAD_BYTES:
        raise RefusalError(TOO_LARGE)
    path = PurePath(filename)
    collector = Collector(path.stem.replace("_", " "))
    if is_zip(data):
        read_workbook(data, choices, collector)
    else:
        _read(decode(data, collector), path.suffix.lower(), choices, collector)
    return collector.finish()


def read_path(path: Path, *, choices: Choices = AUTOMATIC) -> Reading:
    """Read a file on disk, taking no more of it than shows that it is too large."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_UPLOAD_BYTES + 1)
    except OSError as error:
        raise RefusalError(f"{path} cannot be read: {error.strerror}.") from None
    return read_file(data, filename=path.name, choices=choices)


def read_text(text: str, *, choices: Choices = AUTOMATIC) -> Reading:
    # A browser sends each line end as two bytes, which the user's own count would not have.
    text = text[: 2 * MAX_UPLOAD_BYTES + 2].replace("\r\n", "\n")
    if len(text.encode(errors="replace")) > MAX_UPLOAD_BYTES:
        raise RefusalError(TOO_LARGE)
    collector = Collector()
    _read(text, "", choices, collector)
    return collector.finish()


def _read(text: str, suffix: str, choices: Choices, collector: Collector) -> None:
    text = text.lstrip("\ufeff")
    if choices.separator or not read_json(text, choices, collector, insist=suffix == ".json"):
        read_plain_text(text, choices, collector, is_csv=suffix in (".csv", ".tsv"))
