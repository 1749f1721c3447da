"""Pieces of the sentences that a reading is reported in."""

from collections.abc import Sequence

_SHOWN = 12


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def shortened(text: str, length: int = 60) -> str:
    """Safe to show, whatever it held."""
    start = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text[:length])
    return start.strip() + ("…" if len(text) > length else "")


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"


def listed(parts: Sequence[str]) -> str:
    more = f" and {len(parts) - _SHOWN:,} more" if len(parts) > _SHOWN else ""
    return ", ".join(parts[:_SHOWN]) + more
