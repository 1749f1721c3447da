from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.views.defaults import bad_request


class GarbledAdminRequestMiddleware(MiddlewareMixin):
    """Django's admin hands some values to the database unchecked, as the site's forms never do.

    SQLite then overflows on a huge id, and PostgreSQL refuses a NUL. That is a 400, not a crash.
    """

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if request.path.startswith("/admin/") and isinstance(error, OverflowError | DataError):
            return bad_request(request, error)
        return None
