from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.views.defaults import bad_request


class GarbledAdminRequestMiddleware(MiddlewareMixin):
    """Django's admin uses some values in queries unchecked, as the site's own forms never do.

    An id that is huge or is no number, or a NUL on PostgreSQL, is then a 400 and not a crash.
    """

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        is_not_an_id = isinstance(error, ValueError) and "expected a number" in str(error)
        is_garbled = is_not_an_id or isinstance(error, OverflowError | DataError)
        if is_garbled and request.path.startswith("/admin/"):
            return bad_request(request, error)
        return None
