"""The one way in: tell what kind of source this is, and hand it to the reader of that kind."""

import json
from pathlib import PurePath

from games.importing.choices import AUTOMATIC, Choices
from games.importing.collector import Collector
from games.importing.reading import Place, Reading
from games.rules.errors import RefusalError
from games.rules.limits import MAX_UPLOAD_BYTES

TOO_LARGE = f"A paste or a file can be at most {MAX_UPLOAD_BYTES // 2**20} MB, and this is larger."


def read_file(data: bytes, *, filename: str = "", choices: Choices = AUTOMATIC) -> Reading:
    if len(data) > MAX_UPLOAD_BYTES:
        raise RefusalError(TOO_LARGE)
    return _read(data.decode("utf-8-sig", "replace"), Collector(PurePath(filename).stem))


def read_text(text: str, *, choices: Choices = AUTOMATIC) -> Reading:
    return _read(text, Collector())


def _read(text: str, collector: Collector) -> Reading:
    if text.startswith("{"):
        data = json.loads(text)
        collector.name = data.get("name", collector.name)
        for q in data.get("categories", []):
            most = "" if q.get("max") is None else str(q["max"])
            collector.set_quota(q["name"], str(q.get("min", 0)), most, q.get("fallback") or "")
        for number, e in enumerate(data["entries"], start=1):
            collector.add(Place("", number), e["text"], e.get("clue", ""), e.get("category", ""))
    else:
        for number, line in enumerate(text.splitlines(), start=1):
            collector.add(Place("", number), line)
    return collector.finish()
