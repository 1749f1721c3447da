"""Mends what a PDF viewer reads from a label, so that a search finds what was typed.

Left alone, it would also read the hyphens and joiners that steer line breaks. And typst writes a
raised or lowered mark, such as an Arabic letter's dots, as a run that repeats the letter.
"""

import re

from games.printing.text import is_right_to_left

# A run that starts where the next one does has no width, so it holds only marks.
_MARK_RUN = re.compile(rb"q 1 0 0 -1 (\S+) (?:(?!\nET\n).)*\nET\nQ(?=\nq 1 0 0 -1 \1 )", re.S)
_SPAN_EDGE = re.compile(
    rb"/Span<</ActualText(?:<\w*>|\((?:\\.|[^\\])*?\))>>BDC|/ReversedChars BMC|(?<=\n)EMC"
)


def searchable(content: bytes, text: str, *, has_added_breaks: bool) -> bytes:
    """`content` is the content stream that draws `text`."""
    if is_right_to_left(text):
        # Viewers disagree on the order of a longer replacement, so only the marks are replaced:
        # with NUL, since some take an empty replacement for none at all.
        return _MARK_RUN.sub(lambda run: _read_as("\0", run[0]), content)
    if has_added_breaks or (not text.isascii() and _MARK_RUN.search(content)):
        return _read_as(text, content)
    return content


def _read_as(text: str, content: bytes) -> bytes:
    replacement = text.encode("utf-16-be").hex().encode()
    return b"/Span<</ActualText<FEFF%s>>>BDC %s EMC" % (replacement, _SPAN_EDGE.sub(b" ", content))
