"""The floor checker's keypad, which its link alone opens."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.forms._checker import PassedWinForm
from games.importing.wording import tidy
from games.lanes import LaneName, in_lane
from games.live.scene import Scene
from games.models import Room
from games.rules.errors import RefusalError
from games.services import _checker as checker
from games.views.rooms import checked


@in_lane(LaneName.CLAIMS, only="POST")
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def keypad(request: HttpRequest, code: str, key: str) -> HttpResponse:
    if not (room := checker.room_for(code, key)):
        return render(request, "rooms/checker_withdrawn.html", status=404)
    typed = tidy(request.GET.get("card", ""))[:20]
    form = PassedWinForm(request.POST if "pass" in request.POST else None)
    context: dict[str, Any] = {"room": room, "card_set": room.card_set, "form": form}
    if request.method == "POST" and (form.is_valid() or not form.is_bound):
        try:
            _act(request, room, typed, form)
        except RefusalError as refusal:
            context["refusal"] = refusal
        else:
            return redirect(request.get_full_path())
    scene = Scene(room)
    return render(
        request, "rooms/checker.html", {**context, "scene": scene, **checked(scene, typed)}
    )


def _act(request: HttpRequest, room: Room, card: str, form: PassedWinForm) -> None:
    if form.is_bound:
        checker.pass_win(room, card=card, **form.cleaned_data)
    else:
        checker.show_card(room, card=card if "show" in request.POST else "")
