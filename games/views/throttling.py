import math
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.services.throttling import Allowance, ThrottledError, spend

# Each leaves room for a class of forty behind one address.
SETS = Allowance("new sets", 300)
PREVIEWS = Allowance("previews", 4_000)
PDFS = Allowance("PDFs", 400)
SIMULATIONS = Allowance("simulations", 1_500)


def throttle(request: HttpRequest, allowance: Allowance, cost: int = 1) -> None:
    """Charge costly work to the user, or to a visitor's address. Past the limit, a 429."""
    user = request.user
    client = f"user {user.pk}" if user.is_authenticated else client_address(request)
    spend(allowance, client=client, cost=cost)


def client_address(request: HttpRequest) -> str:
    # The server has already replaced a trusted proxy's address with its client's.
    return str(request.META.get("REMOTE_ADDR", ""))


class ThrottledMiddleware:
    """Turns a ThrottledError from any view into the 429 page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, ThrottledError):
            return None
        seconds = math.ceil(error.wait.total_seconds())
        context = {"what": error.allowance.name, "minutes": math.ceil(seconds / 60)}
        response = render(request, "429.html", context, status=429)
        response["Retry-After"] = str(seconds)
        return response
