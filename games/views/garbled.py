"""Stops garbled text that would reach the database without passing through a form."""

from collections.abc import Callable

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

_View = Callable[[HttpRequest], HttpResponse]


def refuse_garbled_text(get_response: _View) -> _View:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Django would use any codec that the request names, even one that yields lone surrogates.
        request.encoding = "utf-8"
        # The admin hands its query straight to the database, and PostgreSQL cannot hold a NUL.
        if request.path.startswith("/admin/") and "%00" in request.get_full_path():
            raise BadRequest
        return get_response(request)

    return middleware
