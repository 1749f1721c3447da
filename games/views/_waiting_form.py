"""A card form that needs an account waits in the session while its visitor signs up."""

from django.http import HttpRequest
from django.utils.datastructures import MultiValueDict

from games.forms.cards import NewSetForm

_SESSION_KEY = "waiting_card_form"


def keep_if_waiting(request: HttpRequest, form: NewSetForm) -> None:
    if form.plan and form.plan.needs_account:
        file = {"kept_file": [form.upload.packed()]} if form.upload else {}
        fields = dict(request.POST.lists()) | file
        request.session[_SESSION_KEY] = {"query": request.GET.urlencode(), "fields": fields}
    else:
        request.session.pop(_SESSION_KEY, None)


def take_waiting(request: HttpRequest) -> MultiValueDict[str, str] | None:
    """Its fields, once, to the user that the visitor has become, unless a link asks for others."""
    waiting = request.user.is_authenticated and request.session.get(_SESSION_KEY)
    if not waiting or request.GET.urlencode() not in ("", waiting["query"]):
        return None
    return MultiValueDict(request.session.pop(_SESSION_KEY)["fields"])
