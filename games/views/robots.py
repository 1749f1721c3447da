from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.middleware.robots import keep_links_unlisted as keep_links_unlisted


@require_safe
def robots_txt(request: HttpRequest) -> HttpResponse:
    # Sets and rooms are left out on purpose. A crawler that may not fetch a page never sees its
    # "noindex", and can still list the bare link, which is the secret.
    return HttpResponse("User-agent: *\nDisallow: /admin/\n", "text/plain")
