from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from games.importing.exporting import EXPORT_FORMATS
from games.importing.wording import tidy
from games.language import gettext as _
from games.management.base import SiteCommand
from games.models import WordList
from games.printing.files import whole_file
from games.rules.errors import RefusalError
from games.services.photos import with_photos_inline


class Command(SiteCommand):
    help = _("Write a list to a file that import_words reads back.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help=_("the last part of the list's address"))
        parser.add_argument("--output", required=True, metavar="FILE.json|.csv|.txt")

    def handle(self, *, slug: str, output: str, **options: Any) -> None:
        path = Path(output)
        chosen = EXPORT_FORMATS.get(path.suffix.lower().removeprefix("."))
        if not chosen:
            raise RefusalError(
                _("The output must end in .json, .csv or .txt, and %(path)s does not.", path=path)
            )
        word_list = WordList.objects.filter(slug=tidy(slug)).first()
        if not word_list:
            raise RefusalError(_("There is no list “%(slug)s”.", slug=tidy(slug)))
        pool = word_list.to_pool()
        if chosen.holds_photos:
            pool = with_photos_inline(pool)
        elif pool.photo_keys:
            warning = _("The list's photos were left out. Only a .json file holds them.")
            self.stderr.write(warning, self.style.WARNING)
        try:
            with whole_file(path) as file:
                file.write(chosen.write(pool))
        except OSError as error:
            raise RefusalError(
                _("%(path)s cannot be written: %(why)s.", path=path, why=error.strerror)
            ) from None
