"""Gives a site each list in `data/` once, so that what an admin edits or deletes stays that way."""

import json
from pathlib import Path
from typing import Any

from django.db import transaction

from games.models import SiteValue, WordList
from games.rules.wordlists import Pool
from games.services.wordlists import create_list

_FOLDER = Path(__file__).resolve().parent.parent / "data"
# Its value names the files that the site has had, so a released file is never renamed.
_LOADED = "starter lists loaded"
# Release 1.0.0 left the value empty. These are its files, and the slugs that it gave them.
_FIRST_RELEASE = {
    "french": "first-french-words",
    "meetings": "meeting-buzzwords",
    "road-trip": "road-trip",
    "science": "science-vocabulary",
    "times-tables": "times-tables",
    "writers": "writers-group",
}


def load_starter_lists_once() -> None:
    """`prepare_site` lets in one process at a time."""
    record = SiteValue.objects.filter(name=_LOADED).first()
    given = set(record.value.split() or _FIRST_RELEASE) if record else set()
    new = sorted({path.stem for path in _FOLDER.glob("*.json")} - given)
    if not new:
        return
    with transaction.atomic():
        if record and not record.value:
            for name, slug in _FIRST_RELEASE.items():
                WordList.objects.filter(slug=slug, owner=None).update(topic=_read(name)["topic"])
        for data in map(_read, new):
            word_list = create_list(
                Pool.from_json(data), owner=None, is_public=True, description=data["description"]
            )
            WordList.objects.filter(pk=word_list.pk).update(
                topic=data["topic"],
                theme=data.get("theme", ""),
                sign_line=data.get("sign_line", False),
                is_featured=data.get("featured", False),
            )
        SiteValue(name=_LOADED, value=" ".join(sorted({*given, *new}))).save()


def _read(name: str) -> Any:
    return json.loads((_FOLDER / f"{name}.json").read_text(encoding="utf-8"))
