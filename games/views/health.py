from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.services._health import storage_trouble


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    if trouble := storage_trouble():
        return HttpResponse(f"{trouble}\n", "text/plain; charset=utf-8", status=503)
    return HttpResponse("ok\n", "text/plain")
