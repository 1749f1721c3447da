"""An M3U playlist as rows of a title and an artist."""

import re
from urllib.parse import unquote

from games.importing._values import Row, Source, Table, rows_of

_SOUND_FILE = re.compile(r"\.(mp[34]|m4[ap]|flac|ogg|opus|wav|wma|aac|aiff?)$", re.IGNORECASE)
_TRACK_NUMBER = re.compile(r"^(\d{1,2}-)?(0\d|\d{1,3}(?= ?[-.)] ))[-.) ]+(?=.)")
_PICTURE = re.compile(r"\.(jpe?g|png|gif|webp)$", re.IGNORECASE)
_DASH = re.compile(r" [-–—] ")


def read_playlist(lines: list[Row], suffix: str) -> Source | None:
    has_titles = any(line.text.startswith(("#EXTM3U", "#EXTINF:")) for line in lines[:5])
    are_files = len(lines) > 1 and all(_SOUND_FILE.search(line.text[-9:]) for line in lines[:20])
    are_files = are_files and not any(re.search(r"[\t,;]\S", line.text) for line in lines[:20])
    if not (has_titles or are_files or suffix in (".m3u", ".m3u8")):
        return None
    name, title, songs, title_first = "", "", [], 0
    for line in lines:
        directive, _colon, rest = line.text.strip().partition(":")
        if directive == "#PLAYLIST":
            name = rest
        elif directive == "#EXTINF":
            title = re.sub(r'^[^,"]*("[^"]*"[^,"]*){0,20},?', "", rest).strip()
        elif not directive.startswith("#") and (title or not _PICTURE.search(line.text.strip())):
            file = _title_of(line.text.strip())
            songs.append((line.place, _SOUND_FILE.sub("", title) or file))
            title_first += title.startswith(f"{file} - ")
            title = ""
    if sum(bool(_DASH.search(song)) for _place, song in songs) * 2 <= len(songs):
        # In a few lines only, the dash belongs to the title.
        rows = rows_of((place, [song]) for place, song in songs)
    elif title_first * 2 > len(songs):
        # Most players write "Artist - Title", but the files' names can show it the other way round.
        rows = rows_of((place, song.rsplit(" - ", 1)) for place, song in songs)
    else:
        rows = rows_of((place, _DASH.split(song, maxsplit=1)[::-1]) for place, song in songs)
    return Source([Table(rows, "records", ("Title", "Artist"))], name=name)


def _title_of(path: str) -> str:
    name = re.split(r"[/\\]", unquote(path) if "://" in path else path)[-1]
    return _TRACK_NUMBER.sub("", _SOUND_FILE.sub("", name).replace("_", " "))
