"""The paper that the card form starts with: the last one chosen, or else the region's."""

from django.http import HttpRequest
from django.utils.translation.trans_real import parse_accept_lang_header

from games.models import User
from games.printing.options import Paper

_SESSION_KEY = "paper"
# The regions that Unicode's CLDR gives US Letter.
_LETTER_REGIONS = {
    "bz",
    "ca",
    "cl",
    "co",
    "cr",
    "gt",
    "mx",
    "ni",
    "pa",
    "ph",
    "pr",
    "sv",
    "us",
    "ve",
}


def usual_paper(request: HttpRequest) -> str:
    chosen: str = getattr(request.user, "paper", "") or request.session.get(_SESSION_KEY, "")
    tags = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    # Only the first language's: many a browser elsewhere adds en-US after its own.
    parts = tags[0][0].split("-")[1:] if tags else []
    return chosen or (Paper.LETTER if _LETTER_REGIONS.intersection(parts) else Paper.A4).value


def remember_paper(request: HttpRequest, paper: str | None) -> None:
    if paper and request.user.is_authenticated:
        User.objects.filter(pk=request.user.pk).update(paper=paper)
    elif paper:
        request.session[_SESSION_KEY] = paper
