"""A file's bytes as text, or a refusal when they are not text."""

import codecs
import re
import unicodedata

from games.importing.collector import Collector
from games.rules.errors import RefusalError

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    "a PDF": rb"%PDF-\d",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|....ftyp(hei|avif)",
    "an old or password-protected Office file (.xls, .doc)": rb"\xd0\xcf\x11\xe0",
    "a rich text (.rtf) file": rb"\{\\rtf",
    "a web page or XML": rb"(?i)(\xef\xbb\xbf)?\s*(<!doctype html|<html[\s>]|<\?xml\s|<svg\s)",
}
_OLDER_ENCODINGS = {
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1253": "Windows-1253",
    "cp1254": "Windows-1254",
    "cp1255": "Windows-1255",
    "cp1256": "Windows-1256",
    "cp874": "Windows-874",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
    "cp950": "Big5",
    "gb18030": "GB 18030",
    "mac_roman": "Mac Roman",
}
_SAMPLE = 20_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b\x7f]")
# What other encodings turn into as Windows-1252: runs of accents, and signs or capitals in words.
_UNLIKE_WESTERN = re.compile(
    r"[À-ÿ]{4}|[^\0-\x7f]{5}|[a-z][À-ÖØ-ÞŠŽŸ]|[^\W\d][ƒ†‡ˆ‰˜¡-¦¨ª¯±³¶¸¹¼-¿][^\W\d]|[£¥¯][^\W\d]{2}"
)


def unreadable(kind: str) -> RefusalError:
    return RefusalError(
        f"This is {kind}, which cannot be read as a list. Copy its words and paste them, or use "
        "plain text (.txt), CSV, TSV, Excel (.xlsx), OpenDocument (.ods) or JSON."
    )


def decode(data: bytes, collector: Collector) -> str:
    for kind, signature in _NOT_TEXT.items():
        if re.match(signature, data, re.DOTALL):
            raise unreadable(kind)
    text = _decode(data, collector)
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > 2 + len(sample) / 50:
        raise unreadable("a file that is not text")
    # MS-DOS programs end a file with Ctrl+Z.
    return text.removesuffix("\x1a")


def _decode(data: bytes, collector: Collector) -> str:
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    if wide := marked or _unmarked_utf16(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            raise unreadable("a damaged file, or one that is not text") from None
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return _decode_older(data, collector)


def _unmarked_utf16(data: bytes) -> str | None:
    """In any script, UTF-16 has a zero byte beside each line end, space or comma."""
    if len(data) % 2 or b"\0" not in data:
        return None
    sample = data[:_SAMPLE]
    breaks = {
        encoding: len(re.findall(r"[\n\r\t ,;]", sample.decode(encoding, "ignore")))
        for encoding in ("utf-16-le", "utf-16-be")
    }
    best = max(breaks, key=breaks.__getitem__)
    if breaks[best] * 2 > len(re.findall(rb"[\n\r]", sample)) / 2 + 1:
        return best
    for encoding, high_bytes in (("utf-16-le", sample[1::2]), ("utf-16-be", sample[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    return None


def _decode_older(data: bytes, collector: Collector) -> str:
    patched = data.decode("utf-8-sig", "surrogateescape")
    strays = len(re.findall(r"[\udc80-\udcff]", patched))
    if len(patched) - len(patched.encode("ascii", "ignore")) >= 3 * strays:
        collector.remark("The file is UTF-8, but for a few characters read as Windows-1252")
        return patched.translate(
            {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
        )
    encoding = _guess_encoding(data[:_SAMPLE])
    collector.remark(
        f"The file is not UTF-8, and was read as {_OLDER_ENCODINGS.get(encoding, 'Windows-1252')}. "
        "If any letters look wrong, save it as UTF-8"
    )
    return data.decode(encoding, "replace")


def _guess_encoding(sample: bytes) -> str:
    """Windows-1252 unless it makes nonsense, because guessing is unreliable on short files."""
    western = sample.decode("cp1252", "replace")
    foreign = sum(unicodedata.category(c) != "Zs" for c in western if not c.isascii())
    oddities = len(_UNLIKE_WESTERN.findall(western)) + western.count("\ufffd")
    if oddities * 20 <= foreign:
        return "cp1252"
    from charset_normalizer import from_bytes

    whole_lines = sample if len(sample) < _SAMPLE else sample.rpartition(b"\n")[0] or sample
    best = from_bytes(whole_lines, cp_isolation=list(_OLDER_ENCODINGS)).best()
    return best.encoding if best and best.encoding in _OLDER_ENCODINGS else "cp1252"
