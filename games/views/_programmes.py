"""An evening's programme: writing it, printing its books, and opening its room."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_safe

from games.forms._books import BookletsForm, MoreBooksForm, OpenEveningForm
from games.forms._programmes import ListChoiceForm, ProgrammeForm
from games.importing.wording import tidy
from games.lanes import LaneName, in_lane
from games.language import gettext as _
from games.models import CardSet
from games.models.keepers import Keeper
from games.printing._booklets import BookletJob
from games.rules._programme import Programme
from games.rules._ready_programmes import FOR_A_LIST, READY_PROGRAMMES
from games.rules.cards import Game
from games.rules.errors import RefusalError
from games.rules.limits import MAX_PROGRAMME_CARDS
from games.services import _programmes as programmes
from games.services._evening import replan
from games.services.cards import dealing_warnings
from games.services.rooms import open_room
from games.services.set_plans import plan_set
from games.views._buttons import posted_from
from games.views._paper import usual_paper
from games.views.cards import find_set
from games.views.keepers import current_keeper, lasting_keeper
from games.views.printing import send_pdf, show_progress
from games.views.throttling import GAMES, PREVIEWS, SETS, throttle

_CARDS_TO_A_SET = 250


@in_lane(LaneName.SLOW)
@require_http_methods(["GET", "HEAD", "POST"])
@gzip_page
def new_programme(request: HttpRequest) -> HttpResponse:
    """Its address says what it starts from: `ready`, `list` or `again`."""
    is_sent = request.method == "POST"
    try:
        draft, start, books = _start(
            request, (lasting_keeper if is_sent else current_keeper)(request)
        )
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect("host")
    form = ProgrammeForm(draft, start, request.POST if is_sent else None, books=books)
    if edit := request.POST.get("edit"):
        return _editor(request, form.rearranged(edit))
    if form.is_valid():
        throttle(
            request, SETS, cost=1 + form.book_count * form.programme.per_book // _CARDS_TO_A_SET
        )
        draft.title, draft.programme_json = form.cleaned_data["title"], form.programme.to_json()
        try:
            programmes.add_books(draft, books=form.book_count)
            return redirect(draft)
        except RefusalError as refusal:
            form.add_error("books", str(refusal))
    return _editor(request, form)


@in_lane(LaneName.SLOW)
@require_http_methods(["GET", "HEAD", "POST"])
@gzip_page
def edit_programme(request: HttpRequest, token: str) -> HttpResponse:
    card_set = _own(request, token)
    data = request.POST if request.method == "POST" else None
    form = ProgrammeForm(
        card_set, programmes.programme_of(card_set), data, books=card_set.book_count
    )
    if "edit" in request.POST:
        return _editor(request, form.rearranged(""))
    if form.is_valid():
        try:
            programmes.change_programme(card_set, form.programme, title=form.cleaned_data["title"])
            replan(card_set.rooms.kept_by(current_keeper(request)), form.programme)
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(
                request, _("Saved. The cards are the same, so printed books still play.")
            )
            return redirect(card_set)
    return _editor(request, form)


@in_lane(LaneName.SLOW)
@require_http_methods(["GET", "HEAD", "POST"])
def programme_page(request: HttpRequest, token: str) -> HttpResponse:
    """A POST opens a room. As with any set, the link is all that is needed."""
    card_set = _find(token)
    form = OpenEveningForm(card_set, request.POST if request.method == "POST" else None)
    if form.is_valid():
        throttle(request, GAMES)
        return redirect(open_room(card_set, host=lasting_keeper(request), **form.cleaned_data))
    return _page(request, card_set, open_form=form)


@in_lane(LaneName.SLOW)
@posted_from("programme")
def more_books(request: HttpRequest, token: str) -> HttpResponse:
    card_set = _own(request, token)
    form = MoreBooksForm(request.POST)
    if form.is_valid():
        cards = form.cleaned_data["books"] * programmes.programme_of(card_set).per_book
        # The cards that it has are only read, and a number past the limit deals none.
        work = card_set.card_count // 4 + min(cards, MAX_PROGRAMME_CARDS - card_set.card_count)
        throttle(request, SETS, cost=1 + work // _CARDS_TO_A_SET)
        try:
            added = programmes.add_books(card_set, **form.cleaned_data)
        except RefusalError as refusal:
            form.add_error("books", str(refusal))
        else:
            advice = _(
                "The books now go up to %(last)s, and the PDF below holds only the new ones. If "
                "the evening has started, add those that you sell under its Settings.",
                last=str(added[-1]),
            )
            messages.success(request, advice)
            query = {"first": added[0], "last": added[-1]}
            return redirect(reverse("programme", args=[token], query=query, fragment="main"))
    return _page(request, card_set, more_form=form)


@in_lane(LaneName.SLOW)
@require_safe
@never_cache
def booklets(request: HttpRequest, token: str, *, is_progress: bool = False) -> HttpResponseBase:
    card_set = _find(token)
    form = BookletsForm(card_set, request.GET.dict())
    if not form.is_valid():
        return _page(request, card_set, status=400)
    job = programmes.booklet_job(card_set, **form.cleaned_data)
    other = "booklets-pdf" if is_progress else "booklets-progress"
    address = reverse(other, args=[token], query=request.GET)
    if is_progress:
        return show_progress(request, card_set, job, address)
    return send_pdf(request, card_set, job, address, what=_what(job))


def _what(job: BookletJob) -> str:
    books = {"first": str(job.books[0]), "last": str(job.books[-1])}
    if len(job.games) < len(job.programme.games):
        return _("game %(game)s of books %(first)s-%(last)s", game=str(job.games[0]), **books)
    if job.in_stacks:
        return _("stacks for books %(first)s-%(last)s", **books)
    return _("books %(first)s-%(last)s", **books)


def _find(token: str) -> CardSet:
    card_set = find_set(token)
    if not card_set.programme:
        raise Http404
    return card_set


def _own(request: HttpRequest, token: str) -> CardSet:
    card_set = _find(token)
    if not card_set.is_kept_by(current_keeper(request)):
        raise PermissionDenied(_("Only the person who made a set can change it."))
    return card_set


def _start(request: HttpRequest, keeper: Keeper) -> tuple[CardSet, Programme, int]:
    """An unsaved set, the programme to begin with, and a number of books."""
    if token := tidy(request.GET.get("again", "")):
        last = _find(token)
        plan = plan_set(
            count=1,
            game=Game(last.game),
            pool=last.pool,
            title=last.title,
            print_choices=last.print_choices,
            keeper=keeper,
        )
        return plan.checked_draft(), programmes.programme_of(last), last.book_count
    ready, pool = (
        READY_PROGRAMMES.get(request.GET.get("ready", ""), READY_PROGRAMMES["night-90"]),
        None,
    )
    if "list" in request.GET:
        chosen = ListChoiceForm(request.user, request.GET)
        if not chosen.is_valid():
            raise RefusalError(_("Choose one of the lists that are offered."))
        ready, pool = FOR_A_LIST, chosen.cleaned_data["list"].to_pool()
    choices = {"paper": usual_paper(request)}
    plan = plan_set(count=1, game=ready.game, pool=pool, print_choices=choices, keeper=keeper)
    return plan.checked_draft(), ready.programme(), ready.books


def _editor(request: HttpRequest, form: ProgrammeForm) -> HttpResponse:
    throttle(request, PREVIEWS)
    context: dict[str, Any] = {"form": form, "card_set": form.card_set}
    if (shown := form.as_submitted()).is_valid():
        context["minutes"] = programmes.minutes_of(
            form.card_set, shown.programme, shown.book_count
        )[1]
        context["sheets"] = shown.book_count * len(shown.programme.games)
    else:
        context["doubts"] = shown.errors.get("books")
    return render(request, "programmes/edit.html", context)


def _page(request: HttpRequest, card_set: CardSet, status: int = 200, **forms: Any) -> HttpResponse:
    throttle(request, PREVIEWS)
    programme = programmes.programme_of(card_set)
    each, minutes = programmes.minutes_of(card_set, programme, card_set.book_count)
    games = [
        (game, game.patterns_and_prizes(card_set.grid), length)
        for game, length in zip(programme.games, each, strict=True)
    ]
    context = {
        "card_set": card_set,
        "is_own": card_set.is_kept_by(current_keeper(request)),
        "games": games,
        "minutes": minutes,
        "dealing_warnings": dealing_warnings(card_set),
        "print_form": BookletsForm(card_set, request.GET.dict()),
        "open_form": OpenEveningForm(card_set),
        "more_form": MoreBooksForm(),
    }
    return render(request, "programmes/programme.html", context | forms, status=status)
