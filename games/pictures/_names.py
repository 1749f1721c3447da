"""What a picture file's name says."""

import re
import unicodedata

from games.language import gettext as _
from games.rules.limits import MAX_ENTRY_LENGTH

# Windows hides a file's ending, so people type it a second time.
_ENDINGS = re.compile(r"(?i)(\.(jpe?g|jfif|png|webp|gif|hei[cf])){1,3}\Z")
_SYSTEM_FILES = ("thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r")


def entry_name(filename: str) -> str:
    """The entry that a file is a picture of: "Farm/red_hen.JPG" gives "red hen"."""
    stem = _ENDINGS.sub("", _last_part(filename)).replace("%20", " ").replace("_", " ")
    # A Mac stores an accent apart from its letter.
    words = unicodedata.normalize("NFC", " ".join(stem.split()))
    text = "".join(c for c in words if c.isprintable() or c in "\u200c\u200d")
    return text.strip()[:MAX_ENTRY_LENGTH].strip() or _("Photo")


def is_hidden_file(filename: str) -> bool:
    """Whether a folder holds it without its owner's knowing."""
    name = _last_part(filename)
    return name.startswith(".") or name.lower() in _SYSTEM_FILES


def _last_part(filename: str) -> str:
    return re.split(r"[/\\]", filename)[-1]
