import math
from collections.abc import Callable
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.rules.wordlists import text_key
from games.services.throttling import Allowance, ThrottledError, spend

# Each leaves room for a class of forty behind one address.
LOGINS = Allowance("login attempts", 300)
SIGN_UPS = Allowance("sign-ups", 120)
SETS = Allowance("new sets", 300)
GAMES = Allowance("new games and rounds", 300)
PREVIEWS = Allowance("previews", 4_000)
PDFS = Allowance("PDFs", 400)
SIMULATIONS = Allowance("simulations", 1_500)

# For one user, who must give their password again to change or delete their account.
PASSWORD_CHECKS = Allowance("password checks", 15)


def throttle(request: HttpRequest, allowance: Allowance, cost: int = 1) -> None:
    """Charge costly work to the user, or to a visitor's address. Past the limit, a 429."""
    user = request.user
    client = f"user {user.pk}" if user.is_authenticated else client_address(request)
    spend(allowance, client=client, cost=cost)


def client_address(request: HttpRequest) -> str:
    """Who a visitor counts as. The server has already seen past a trusted proxy."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "0.0.0.0"
    if isinstance(address, IPv6Address):
        # One household has a whole /64 to choose addresses from.
        return str(address.ipv4_mapped or ip_network((address.packed, 64), strict=False)[0])
    return str(address)


class LoginThrottle:
    """An authentication backend that only counts, so that it covers the admin's login too.

    django-axes stops guesses at one name. This stops one address from trying many names.
    """

    def authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        spend(LOGINS, client=client_address(request))


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name that django-axes counts against: "Ada" and "ADA" are one account."""
    return text_key((credentials or request.POST).get("username") or "")


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    what = "wrong passwords for this name"
    return _too_many(request, what, settings.AXES_COOLOFF_TIME, offer_reset=True)


class ThrottledMiddleware:
    """Turns a ThrottledError from any view into the 429 page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, ThrottledError):
            return None
        return _too_many(request, error.allowance.name, error.wait)


def _too_many(
    request: HttpRequest, what: str, wait: timedelta, *, offer_reset: bool = False
) -> HttpResponse:
    seconds = math.ceil(wait.total_seconds())
    context = {"what": what, "minutes": math.ceil(seconds / 60), "offer_reset": offer_reset}
    response = render(request, "429.html", context, status=429)
    response["Retry-After"] = str(seconds)
    return response
