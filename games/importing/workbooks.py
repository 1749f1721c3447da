"""XLSX and ODS workbooks: which sheets to read, and what to do with several."""

import re
import zipfile
import zlib
from dataclasses import replace
from io import BytesIO
from xml.parsers.expat import ExpatError

from games.importing.choices import Choices
from games.importing.collector import Collector
from games.importing.columns import MissingColumnError
from games.importing.decoding import unreadable
from games.importing.ods import read_ods
from games.importing.sheets import Sheet
from games.importing.tables import read_table
from games.importing.wording import listed, quoted
from games.importing.xlsx import read_xlsx
from games.rules.errors import RefusalError
from games.rules.limits import MAX_UNPACKED_BYTES
from games.rules.wordlists import text_key

_UNNAMED = re.compile(
    r"(sheet|feuil(le)?|tabelle|hoja|foglio|blad|planilha|лист|シート|工作表) ?\d*"
)
_NOT_LISTS = {"notes", "instructions", "readme", "read me", "about", "info", "help", "cover"}
_OTHER_ARCHIVES = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "xl/workbook.bin": "a binary Excel workbook (.xlsb)",
    "Index/Document.iwa": "a Numbers or Pages file",
    "media": "an Anki package (in Anki, export “Notes in Plain Text” instead)",
}
# What a damaged archive, or XML that is not what it claims to be, can raise.
_DAMAGE = (zipfile.BadZipFile, zlib.error, ExpatError, EOFError, OSError, RuntimeError)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_workbook(data: bytes, choices: Choices, collector: Collector) -> None:
    try:
        sheets = [sheet for sheet in _sheets(data, collector) if sheet.rows]
    except (*_DAMAGE, LookupError, ValueError, OverflowError):
        raise unreadable("a damaged or password-protected workbook") from None
    collector.sheets = tuple(sheet.name for sheet in sheets)
    wanted = _wanted(sheets, choices.sheet, collector)
    missing = []
    for sheet in wanted:
        category = ""
        if len(wanted) > 1:
            collector.remark("Several sheets were read", quoted(sheet.name))
            category = "" if _UNNAMED.fullmatch(text_key(sheet.name)) else sheet.name
        rows = [
            replace(row, category=category, place=replace(row.place, sheet=sheet.name))
            for row in sheet.rows
        ]
        try:
            read_table(rows if len(sheets) > 1 else sheet.rows, choices, collector)
        except MissingColumnError as error:
            missing.append(error)
            collector.remark("Sheets without the chosen column were skipped", quoted(sheet.name))
    if missing and len(missing) == len(wanted):
        raise missing[0]


def _sheets(data: bytes, collector: Collector) -> list[Sheet]:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        names = set(archive.namelist())
        if other := names.intersection(_OTHER_ARCHIVES):
            raise unreadable(_OTHER_ARCHIVES[min(other)])
        # zipfile never gives more of a deflated member than its stated size.
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise RefusalError(
                f"A workbook can unpack to at most {MAX_UNPACKED_BYTES // 2**20} MB, and this one "
                "is larger. Copy the list into a new workbook, or save it as CSV."
            )
        if any(m.compress_type not in (0, zipfile.ZIP_DEFLATED) for m in archive.infolist()):
            raise unreadable("an archive")
        if "xl/workbook.xml" in names:
            return read_xlsx(archive, collector)
        if "content.xml" in names:
            return read_ods(archive)
        raise unreadable("an archive")


def _wanted(sheets: list[Sheet], chosen: str, collector: Collector) -> list[Sheet]:
    if chosen:
        if found := [sheet for sheet in sheets if text_key(sheet.name) == text_key(chosen)]:
            return found
        names = listed([quoted(sheet.name) for sheet in sheets])
        raise RefusalError(f"There is no sheet {quoted(chosen)}. The sheets are {names}.")
    aside = [sheet for sheet in sheets if sheet.hidden or text_key(sheet.name) in _NOT_LISTS]
    if len(aside) == len(sheets):
        return sheets
    for sheet in aside:
        collector.remark("Hidden sheets and sheets of notes were skipped", quoted(sheet.name))
    return [sheet for sheet in sheets if sheet not in aside]
