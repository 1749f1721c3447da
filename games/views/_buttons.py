from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

_View = Callable[..., HttpResponse]


def posted_from(page: str) -> Callable[[_View], _View]:
    """For a form's own address, where a refusal or a login can leave the browser.

    Opening it leads back to the form's page, which takes the same arguments.
    """

    def decorate(view: _View) -> _View:
        @wraps(view)
        def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if request.method != "POST":
                return HttpResponseRedirect(reverse(page, kwargs=arguments))
            return view(request, **arguments)

        return require_http_methods(["GET", "HEAD", "POST"])(answer)

    return decorate
