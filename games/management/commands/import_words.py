import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from games.importing import Choices, Separator
from games.importing.wording import tidy
from games.language import gettext as _
from games.language import ngettext
from games.management._lists import find_pictures, read_list
from games.management.base import SiteCommand
from games.rules.errors import RefusalError
from games.rules.limits import MAX_NAME_LENGTH
from games.services.photos import with_photos_inline
from games.services.wordlists import create_list


class Command(SiteCommand):
    help = _("Read a file or a folder into a new public list, and print the list's slug.")
    # A dry run, or a file that is refused, leaves the database alone.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "file",
            type=Path,
            metavar="FILE|FOLDER",
            help=_("text, CSV, TSV, XLSX, XLS, ODS, DOCX, M3U, JSON or a folder"),
        )
        add("--name", default="", help=_("the list's name (default: from the file)"))
        for flag, purpose in (
            ("--column", _("the column of entries, counted from 1, or 'all' for every cell")),
            ("--clue-column", _("the column of clues, or 'none'")),
            ("--category-column", _("the column of categories, or 'none'")),
        ):
            add(flag, default="", metavar="N|NAME", help=purpose)
        add("--separator", choices=[each.value for each in Separator])
        add("--split-at", default="", metavar="TEXT", help=_("any other separator"))
        add("--header", choices=["yes", "no"], help=_("whether there is a header"))
        add("--sheet", default="", help=_("the one sheet of a workbook to read"))
        add("--encoding", default="", metavar="NAME", help=_("such as utf-8 or cp1250"))
        add("--language", default="", metavar="CODE", help=_("such as de or zh-TW"))
        add("--find-pictures", action="store_true", help=_("give words their built-in pictures"))
        add("--dry-run", action="store_true", help=_("read, but store nothing"))
        add("--json", action="store_true", help=_("print the list as JSON"))

    def handle(self, *, file: Path, name: str, dry_run: bool, **options: Any) -> None:
        if len(name) > MAX_NAME_LENGTH:
            refusal = ngettext(
                "A list's name can have at most %(count)s character.",
                "A list's name can have at most %(count)s characters.",
                MAX_NAME_LENGTH,
            )
            raise RefusalError(refusal)
        reading = read_list(Path(file), _choices(options), dry_run=dry_run)
        pool = replace(reading.pool, name=tidy(name) or reading.pool.name or _("Imported list"))
        pool, unfound = find_pictures(pool) if options["find_pictures"] else (pool, [])
        notes = [*reading.notes, *unfound, *pool.clue_warnings()]
        for line in (reading.summary, *notes):
            self.stderr.write(line, style_func=str)
        stored = {}
        if not dry_run:
            stored["slug"] = create_list(pool, owner=None, is_public=True).slug
        if options["json"]:
            pool = pool if dry_run else with_photos_inline(pool)
            self.stdout.write(json.dumps({**pool.to_json(), "notes": notes, **stored}, indent=1))
        else:
            self.stdout.write(stored.get("slug", _("Nothing was stored, as this is a dry run.")))


def _choices(options: dict[str, Any]) -> Choices:
    return Choices(
        separator=Separator(options["separator"]) if options["separator"] else None,
        column=str(options["column"]),
        clue_column=str(options["clue_column"]),
        category_column=str(options["category_column"]),
        header=options["header"] and options["header"] == "yes",
        **{name: options[name] for name in ("sheet", "split_at", "encoding", "language")},
    )
