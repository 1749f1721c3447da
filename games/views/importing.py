from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from games.forms.importing import ListSourceForm
from games.lanes import LaneName, in_lane
from games.middleware.bodies import refuse_large_bodies as refuse_large_bodies
from games.views.keepers import current_keeper
from games.views.throttling import PREVIEWS, throttle


@in_lane(LaneName.SLOW)
@require_POST
def list_reading(request: HttpRequest) -> HttpResponse:
    throttle(request, PREVIEWS)
    form = ListSourceForm(
        request.POST,
        request.FILES,
        request=request,
        keeper=current_keeper(request),
        source_required=False,
    )
    # The page that asks has said in its own form whether the list's language is still open.
    form.asks_language = "has_language" not in request.POST
    form.full_clean()
    return render(request, "importing/_fresh_reading.html", {"form": form})
