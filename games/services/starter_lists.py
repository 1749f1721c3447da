import json
from pathlib import Path

from django.db import transaction

from games.models import SiteValue
from games.rules.wordlists import Pool
from games.services.wordlists import create_list

_FOLDER = Path(__file__).resolve().parent.parent / "data"
_LOADED = "starter lists loaded"


def load_starter_lists_once() -> None:
    """Once only, so that a starter list that an admin edits or deletes stays that way."""
    if SiteValue.objects.filter(name=_LOADED).exists():
        return
    with transaction.atomic():
        _, first = SiteValue.objects.get_or_create(name=_LOADED)
        if not first:
            return
        for path in sorted(_FOLDER.glob("*.json")):
            data = json.loads(path.read_text(encoding="utf-8"))
            create_list(
                Pool.from_json(data), owner=None, is_public=True, description=data["description"]
            )
