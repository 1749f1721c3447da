from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.rules.limits import MAX_UPLOAD_BYTES

_View = Callable[[HttpRequest], HttpResponse]


def refuse_large_bodies(get_response: _View) -> _View:
    """Name the limit before the body is read. Django's own refusal is a bare 400."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and float(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            context = {"megabytes": MAX_UPLOAD_BYTES // 2**20}
            return render(request, "413.html", context, status=413)
        return get_response(request)

    return middleware
