from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import SiteValue


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        SiteValue.objects.exists()
    except Error:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
