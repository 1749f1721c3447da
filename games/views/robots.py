"""Keeps unguessable links out of search engines."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

_View = Callable[[HttpRequest], HttpResponse]
_UNLISTED = ("/accounts/", "/admin/", "/play/", "/rooms/", "/sets/")


@require_safe
def robots_txt(request: HttpRequest) -> HttpResponse:
    # Sets and rooms are left out on purpose. A crawler that may not fetch a page never sees its
    # "noindex", and can still list the bare link, which is the secret.
    return HttpResponse("User-agent: *\nDisallow: /admin/\n", "text/plain")


def keep_links_unlisted(get_response: _View) -> _View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Any query may name a set, as the planner's does.
        if request.path.startswith(_UNLISTED) or request.META.get("QUERY_STRING"):
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return middleware
