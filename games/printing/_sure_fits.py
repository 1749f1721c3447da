"""What is known of a label without laying it out, which is most of what fitting costs."""

import re

from games.printing.marks import Label

_NO_DESCENDERS = re.compile("[0-9A-IK-PR-Z ]+")
# ASCII but for the slash, which gains a joiner.
_PLAIN = re.compile("[ -.0-~]*")
_WIDE = re.compile("[A-Zmw@%&]")
# In the main font, at any weight.
_WIDEST_EMS, _WIDEST_OTHER_EMS = 1.08, 0.68


def least_edges(text: str) -> list[float]:
    """The room that plain text needs above and below its baseline, in ems."""
    return [0.88, 0.17] if _NO_DESCENDERS.fullmatch(text) else [0.86, 0.25]


def surely_fits(label: Label, size: float) -> bool:
    """Whether it would fit on one line even with each letter at its widest."""
    if label.font or not _PLAIN.fullmatch(label.text):
        return False
    wide = len(_WIDE.findall(label.text))
    ems = _WIDEST_EMS * wide + _WIDEST_OTHER_EMS * (len(label.text) - wide)
    return ems * size < label.width and sum(least_edges(label.text)) * size < label.height
