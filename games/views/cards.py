from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.models import CardSet


def find_set(token: str) -> CardSet:
    """The set that a link names. Whoever has the link may see, print and play it."""
    card_set = get_object_or_404(CardSet, token=token)
    card_set.mark_used()
    return card_set


def set_page(request: HttpRequest, token: str) -> HttpResponse:
    return render(request, "cards/set.html", {"card_set": find_set(token)})
