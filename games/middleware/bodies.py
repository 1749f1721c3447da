from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.rules.limits import MAX_PHOTO_BYTES, MAX_UPLOAD_BYTES

_View = Callable[[HttpRequest], HttpResponse]
# Not reversed, since the server asks this on its event loop for every request.
_PHOTOS = "/photos/"


class BodyLimit(NamedTuple):
    # Below this, the form itself refuses, beside its field.
    most_bytes: int
    # Of the file, for the refusal to name.
    megabytes: int


def body_limit(path: str) -> BodyLimit:
    if path == _PHOTOS:
        return BodyLimit(MAX_PHOTO_BYTES + 2**20, MAX_PHOTO_BYTES // 2**20)
    return BodyLimit(settings.DATA_UPLOAD_MAX_MEMORY_SIZE, MAX_UPLOAD_BYTES // 2**20)


def refuse_large_bodies(get_response: _View) -> _View:
    """Name the limit before the body is read. Django's own refusal is a bare 400."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and float(length) > (limit := body_limit(request.path)).most_bytes:
            return render(request, "413.html", {"megabytes": limit.megabytes}, status=413)
        return get_response(request)

    return middleware
