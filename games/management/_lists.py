"""A list from a file, or from a folder of pictures, for a command."""

import json
import re
from dataclasses import replace
from pathlib import Path

from games.importing import Choices, Reading, read_file, read_path
from games.importing.wording import listed, shortened
from games.language import gettext as _
from games.models.keepers import Keeper
from games.pictures import entry_name, is_hidden_file, with_pictures
from games.rules.errors import RefusalError
from games.rules.limits import MAX_PHOTO_BYTES
from games.rules.pictures import PHOTO
from games.rules.wordlists import Pool, text_key
from games.services import photos
from games.services.setup import prepare_site


def read_list(path: Path, choices: Choices, *, dry_run: bool = False) -> Reading:
    """Its photos are stored, or in a dry run are only checked, and stay `data:` URLs."""
    if path.is_dir():
        return _read_folder(path, choices, dry_run)
    reading = read_path(path, choices=choices)
    if not dry_run:
        prepare_site()
    pool, faults = photos.take_in_photos(reading.pool, Keeper(), dry_run=dry_run)
    return replace(reading, pool=pool, remarks=(*reading.remarks, *faults))


def find_pictures(pool: Pool) -> tuple[Pool, list[str]]:
    """With a note of the entries that got none."""
    pool = with_pictures(pool)
    bare = listed([entry.text for entry in pool.entries if not entry.picture])
    return pool, [_("No picture was found for: %(which)s.", which=bare)] if bare else []


def _read_folder(folder: Path, choices: Choices, dry_run: bool) -> Reading:
    files = _files_in(folder)
    photos.check_photo_count(PHOTO + text_key(entry_name(file.name)) for file in files)
    if not dry_run:
        prepare_site()
    entries, faults = [], []
    for file in files:
        name = shortened(str(file.relative_to(folder)), 200)
        try:
            with file.open("rb") as opened:
                data = opened.read(MAX_PHOTO_BYTES + 1)
            picture = photos.store_photo(data, name=name, keeper=Keeper(), dry_run=dry_run)
            entries.append({"text": entry_name(file.name), "picture": picture})
        except OSError as error:
            faults.append(_("%(path)s cannot be read: %(why)s.", path=name, why=error.strerror))
        except RefusalError as error:
            faults.append(str(error))
    if not entries:
        refusal = _("The folder %(path)s has no pictures that can be used.", path=folder)
        raise RefusalError(" ".join([refusal, *faults[:3]]))
    # The reader merges files of one name, and tells the language.
    document = json.dumps({"name": entry_name(folder.resolve().name), "entries": entries})
    reading = read_file(document.encode(), choices=Choices(language=choices.language))
    return replace(reading, remarks=(*reading.remarks, *faults))


def _files_in(folder: Path) -> list[Path]:
    """Those in its subfolders too, in the order of their names, with 2 before 10."""
    within = (path.relative_to(folder) for path in folder.rglob("*"))
    shown = (folder / path for path in within if not any(map(is_hidden_file, path.parts)))
    return sorted(filter(Path.is_file, shown), key=lambda path: (_padded(path), path))


def _padded(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.as_posix().casefold())
