"""Photos in a JSON list are set aside while it is read, so that they count toward no limit."""

import json
import re
from dataclasses import replace

from games.rules.pictures import INLINE
from games.rules.wordlists import Pool

_JSON = re.compile(rb"(\xef\xbb\xbf)?\s*+[\[{]")
_PHOTO = re.compile(
    rb'("picture"\s*+:\s*+)("data:(?>(?:[ !#-\[\]-~]++|\\[/rn]|\\u00[0-9a-fA-F]{2})*)")'
)


def may_hold_photos(start: bytes) -> bool:
    return bool(_JSON.match(start))


def set_aside(data: bytes) -> tuple[bytes, dict[str, str]]:
    """The file with a stand-in for each photo, and the photos by their stand-ins."""
    photos: dict[str, str] = {}

    def stand_in(found: re.Match[bytes]) -> bytes:
        photos[name := f"{INLINE}{len(photos)}"] = json.loads(found[2])
        return found[1] + json.dumps(name).encode()

    return _PHOTO.sub(stand_in, data) if may_hold_photos(data) else data, photos


def put_back(pool: Pool, photos: dict[str, str]) -> Pool:
    entries = (replace(e, picture=photos.get(e.picture, e.picture)) for e in pool.entries)
    return replace(pool, entries=tuple(entries)) if photos else pool
