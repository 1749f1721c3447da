import math
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.language import gettext as _
from games.services.throttling import ThrottledError


def locked_out(request: HttpRequest, *args: Any) -> HttpResponse:
    """What django-axes answers."""
    heading = _("Too many wrong passwords for this name")
    return _too_many(request, heading, settings.AXES_COOLOFF_TIME, offer_reset=True)


class ThrottledMiddleware:
    """Turns a ThrottledError from any view into the 429 page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, ThrottledError):
            return None
        return _too_many(request, str(error), error.wait)


def _too_many(
    request: HttpRequest, heading: str, wait: timedelta, *, offer_reset: bool = False
) -> HttpResponse:
    seconds = math.ceil(wait.total_seconds())
    context = {"heading": heading, "minutes": math.ceil(seconds / 60), "offer_reset": offer_reset}
    response = render(request, "429.html", context, status=429)
    response["Retry-After"] = str(seconds)
    return response
