import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from games.importing import Choices, Separator, read_path
from games.importing.wording import tidy
from games.management.base import SiteCommand
from games.rules.errors import RefusalError
from games.rules.limits import MAX_NAME_LENGTH
from games.services.setup import prepare_site
from games.services.wordlists import create_list


class Command(SiteCommand):
    help = "Read a file into a new public list, and print the list's slug."
    # A dry run, or a file that is refused, leaves the database alone.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="text, CSV, TSV, XLSX, ODS or JSON")
        parser.add_argument("--name", default="", help="the list's name (default: from the file)")
        for flag, purpose in (
            ("--column", "the column of entries, counted from 1, or 'all' for every cell"),
            ("--clue-column", "the column of clues, or 'none'"),
            ("--category-column", "the column of categories, or 'none'"),
        ):
            parser.add_argument(flag, default="", metavar="N|NAME", help=purpose)
        parser.add_argument("--separator", choices=[each.value for each in Separator])
        parser.add_argument("--header", choices=["yes", "no"], help="whether there is a header")
        parser.add_argument("--sheet", default="", help="the one sheet of a workbook to read")
        parser.add_argument("--dry-run", action="store_true", help="read, but store nothing")
        parser.add_argument("--json", action="store_true", help="print the list as JSON")

    def handle(self, *, file: Path, name: str, dry_run: bool, **options: Any) -> None:
        if len(name) > MAX_NAME_LENGTH:
            raise RefusalError(f"A list's name can have at most {MAX_NAME_LENGTH} characters.")
        reading = read_path(Path(file), choices=_choices(options))
        pool = replace(reading.pool, name=tidy(name) or reading.pool.name or "Imported list")
        notes = [*reading.notes, *pool.clue_warnings()]
        for line in (reading.summary, *notes):
            self.stderr.write(line, style_func=str)
        stored = {}
        if not dry_run:
            prepare_site()
            stored["slug"] = create_list(pool, owner=None, is_public=True).slug
        if options["json"]:
            self.stdout.write(json.dumps({**pool.to_json(), "notes": notes, **stored}, indent=1))
        else:
            self.stdout.write(stored.get("slug", "Nothing was stored, as this is a dry run."))


def _choices(options: dict[str, Any]) -> Choices:
    return Choices(
        separator=Separator(options["separator"]) if options["separator"] else None,
        column=str(options["column"]),
        clue_column=str(options["clue_column"]),
        category_column=str(options["category_column"]),
        header=options["header"] and options["header"] == "yes",
        sheet=options["sheet"],
    )
