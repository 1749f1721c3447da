"""A request that a full disk or a locked database refuses is told why."""

import logging

from django.contrib.sessions import middleware as sessions
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from games.language import gettext as _
from games.models._storage import Trouble, trouble_behind
from games.services._health import storage_trouble

_logger = logging.getLogger(__name__)


class UnsavedMiddleware(MiddlewareMixin):
    _was_locked = False

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        """Once a write has waited for a lock in vain, the next do not tie up threads as long."""
        # htmx posts a form only to preview it.
        if self._was_locked and request.method == "POST" and "HX-Request" not in request.headers:
            self._was_locked = storage_trouble() is Trouble.LOCKED
            return _refusal(request, Trouble.LOCKED) if self._was_locked else None
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        trouble = trouble_behind(error)
        self._was_locked |= trouble is Trouble.LOCKED
        return _refusal(request, trouble) if trouble else None


class SessionMiddleware(sessions.SessionMiddleware):
    """A session is saved after the view, where no `process_exception` is asked."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except Exception as error:
            if trouble := trouble_behind(error):
                return _refusal(request, trouble)
            raise


def _refusal(request: HttpRequest, trouble: Trouble) -> HttpResponse:
    _logger.error("A request was refused: %s", trouble.value)
    wants_page = "text/html" in request.headers.get("Accept", "")
    if wants_page and "X-Requested-With" not in request.headers:
        response = HttpResponse(render_to_string("503.html", {"cause": trouble}), status=503)
    else:
        text = _("That could not be saved. %(cause)s", cause=trouble)
        response = HttpResponse(text, "text/plain; charset=utf-8", status=503)
    response["Retry-After"] = "30"
    return response
