"""Excel stores 50% as 0.5 and 3:15 as 0.135, with a format. This shows them as they were typed."""

import calendar
import math
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

# Format 14 is the short date of whoever opens the file, so it is shown in the unambiguous way.
BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    12: "# ?/?",
    13: "# ??/??",
    14: "yyyy-mm-dd",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: "yyyy-mm-dd h:mm",
    37: "#,##0",
    38: "#,##0",
    39: "#,##0.00",
    40: "#,##0.00",
    45: "mm:ss",
    46: "[h]:mm:ss",
    **dict.fromkeys([*range(27, 32), 36, *range(50, 59)], "yyyy-mm-dd"),
}
_TOKEN = re.compile(
    r'"[^"]*"|\[[^\]]*\]|[\\_*].|General|AM/PM|[#0?,]*[#0?](?:\.[#0?]+)?|y+|m+|d+|h+|s+|.',
    re.IGNORECASE,
)
_MONTHS, _DAYS = list(calendar.month_name), list(calendar.day_name)
_DIGITS = Context(prec=400, rounding=ROUND_HALF_UP)


@lru_cache(maxsize=256)
def _tokens(code: str) -> tuple[str, ...]:
    """Those of the format's first section, which is for positive numbers."""
    tokens = _TOKEN.findall(code)
    return tuple(tokens[: tokens.index(";")] if ";" in tokens else tokens)


@lru_cache(maxsize=256)
def is_date_format(code: str) -> bool:
    return any(token[0] in "ymdhsYMDHS" for token in _tokens(code))


def show_number(value: float, code: str, *, from_1904: bool = False) -> str:
    tokens = _tokens(code)
    general = f"{value:.15g}"
    if is_date_format(code):
        return _show_date(value, tokens, from_1904) if 0 <= value < 2_900_000 else general
    digits = [token for token in tokens if token[-1] in "#0?" and token[0] not in '\\_*"']
    if not math.isfinite(value) or not digits:
        return general
    sign = "-" if value < 0 else ""
    if "/" in tokens and "?" in code:
        return sign + _show_fraction(abs(value), 10 ** len(digits[-1]) - 1)
    if len(digits) > 1:
        return general
    number = abs(Decimal(general)) * (100 if "%" in tokens else 1)
    shown = (_show_digits(number, t) if t == digits[0] else _literal(t) for t in tokens)
    return sign + "".join(shown).strip()


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*@" else token.removeprefix("\\").strip('"')


def _show_digits(number: Decimal, pattern: str) -> str:
    whole, _, decimals = pattern.partition(".")
    rounded = _DIGITS.quantize(number, Decimal(1).scaleb(-min(len(decimals), 15)))
    before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return before.zfill(whole.count("0")) + (f".{after}" if after else "")


def _show_fraction(value: float, largest_denominator: int) -> str:
    whole, part = divmod(Fraction(value).limit_denominator(largest_denominator), 1)
    return " ".join(str(each) for each in (whole, part) if each) or "0"


def _show_date(days: float, tokens: tuple[str, ...], from_1904: bool) -> str:
    start = datetime.fromisoformat("1904-01-01" if from_1904 else "1899-12-30")
    moment = start + timedelta(seconds=round(days * 86_400))
    lower = [token.lower() for token in tokens]
    hour = (moment.hour % 12 or 12) if "am/pm" in lower else moment.hour
    names = {
        "mmm": _MONTHS[moment.month][:3],
        "mmmm": _MONTHS[moment.month],
        "ddd": _DAYS[moment.weekday()][:3],
        "dddd": _DAYS[moment.weekday()],
        "yy": f"{moment.year % 100:02}",
        "am/pm": "AM" if moment.hour < 12 else "PM",
        "[h]": str(round(days * 86_400) // 3_600),
    }
    numbers = {"y": moment.year, "m": moment.month, "d": moment.day, "h": hour, "s": moment.second}
    shown = []
    for index, token in enumerate(lower):
        is_minutes = token[0] == "m" and ":" in lower[max(0, index - 1) : index + 2]
        if token in names:
            shown.append(names[token])
        elif token[0] in numbers:
            number = moment.minute if is_minutes else numbers[token[0]]
            shown.append(str(number).zfill(min(len(token), 2)))
        else:
            shown.append(_literal(tokens[index]))
    return "".join(shown).strip()
