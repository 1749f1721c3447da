"""What the site's and the admin's editing pages do with a form that comes twice, or too late."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse, QueryDict
from django.middleware.csrf import CsrfViewMiddleware
from django.shortcuts import redirect
from django.views.decorators.csrf import csrf_exempt

from games.language import gettext as _
from games.language import gettext_noop, joined
from games.models import User, WordList
from games.services._turns import keep_receipt, turn
from games.services.throttling import Allowance, spend

_View = Callable[..., HttpResponse]

TICKET = "ticket"
_PAGE_BUTTON = "_page"
_ON_HOLD = "on_hold"
_SESSION_KEY = "unsaved_forms"
_MOST_KEPT = 5
_KEPT_FORMS = Allowance("unsaved forms", 10, too_many=gettext_noop("Too many unsaved forms"))


def keeps_typing(view: _View) -> _View:
    """Keep a form whose login has ended, and show it again, unsaved, once its user is back.

    Logging in anew also changes the CSRF token, so the check for that is made here.
    """
    csrf = CsrfViewMiddleware(view)

    @csrf_exempt
    @wraps(view)
    def keeping(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        refusal = csrf.process_view(request, view, args, kwargs)
        user = request.user
        if (refusal or not user.is_authenticated) and (typist := _typist(request)):
            return _keep(request, typist)
        if refusal:
            return refusal
        if user.is_authenticated:
            request.ticket = _signer().sign(str(user.pk))  # type: ignore[attr-defined]
            if request.method == "GET":
                _bring_back(request)
        return view(request, *args, **kwargs)

    return keeping


def _signer() -> Signer:
    return Signer(salt=_SESSION_KEY)


def _typist(request: HttpRequest) -> str | None:
    """The id of the user whom this form was given to, unless it comes from anywhere else."""
    here = f"{request.scheme}://{request.get_host()}"
    if request.headers.get("Origin", here) in (here, *settings.CSRF_TRUSTED_ORIGINS):
        with suppress(BadSignature):
            return _signer().unsign(request.POST.get(TICKET, ""))
    return None


def _keep(request: HttpRequest, typist: str) -> HttpResponse:
    spend(_KEPT_FORMS, client=typist)
    form = {"user": typist, "path": request.path, "fields": dict(request.POST.lists())}
    request.session[_SESSION_KEY] = [*request.session.get(_SESSION_KEY, []), form][-_MOST_KEPT:]
    if not request.user.is_authenticated:
        messages.info(request, _("Your login has ended. Log in, and your typing will be waiting."))
    return redirect(request.get_full_path())


def _bring_back(request: HttpRequest) -> None:
    kept = request.session.get(_SESSION_KEY, [])
    wanted = (str(request.user.pk), request.path)
    form = next((form for form in kept if (form["user"], form["path"]) == wanted), None)
    if not form:
        return
    request.session[_SESSION_KEY] = [other for other in kept if other is not form]
    # The admin binds its forms to a POST only. Reading FILES first stops Django parsing it again.
    request.FILES.clear()
    request.method = "POST"
    put_on_hold(request, form["fields"])
    messages.warning(request, _("Here is what you typed. It is not saved yet."))


def put_on_hold(request: HttpRequest, fields: dict[str, list[Any]]) -> None:
    """Have the view show these fields in its form, and not save them."""
    data = QueryDict(mutable=True)
    for name, values in (fields | {_ON_HOLD: ["on"]}).items():
        data.setlist(name, values)
    request.POST = data  # type: ignore[assignment]


def is_to_be_saved(request: HttpRequest) -> bool:
    return request.method == "POST" and _ON_HOLD not in request.POST


@contextmanager
def saving(request: HttpRequest, list_id: int = 0) -> Iterator[WordList | None]:
    """Check and save a form inside this. For a double click it gives the list, already saved."""
    if not is_to_be_saved(request):
        yield None
        return
    with turn(user=cast(User, request.user), list_id=list_id, receipt=_receipt(request)) as saved:
        yield saved


def note_saved(request: HttpRequest, word_list: WordList) -> None:
    keep_receipt(word_list, _receipt(request))


def _receipt(request: HttpRequest) -> str:
    """The same for two clicks on one page. Django masks the CSRF token anew for each page."""
    if "csrfmiddlewaretoken" not in request.POST:
        return ""
    # The names of buttons start with an underscore.
    fields = [field for field in request.POST.lists() if not field[0].startswith("_")]
    digest = hashlib.sha256(ascii((request.user.pk, request.path, fields)).encode())
    for file in request.FILES.values():
        for chunk in file.chunks():  # type: ignore[union-attr]
            digest.update(chunk)
    return digest.hexdigest()


def page_turned_to(request: HttpRequest) -> str | None:
    """The address to go on to, if the form was sent by one of its page buttons."""
    if _PAGE_BUTTON not in request.POST:
        return None
    query = request.GET.copy()
    query["page"] = request.POST[_PAGE_BUTTON]
    return f"{request.path}?{query.urlencode()}"


def say_deleted(request: HttpRequest, typed: Sequence[str]) -> None:
    """There is no form left to hold what was typed, so the message does."""
    messages.error(request, _("This was deleted while you were editing, so nothing was saved."))
    if typed:
        quoted = [_("“%(text)s”", text=text) for text in typed]
        messages.warning(request, _("You had typed: %(texts)s", texts=joined(quoted)))
