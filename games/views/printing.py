import io
import re
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, BinaryIO

from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from games.forms.fields import row_id
from games.forms.printing import PrintOptionsForm, PrintSetForm, idle_choices
from games.lanes import LaneName, in_lane
from games.language import gettext as _
from games.models import CardSet
from games.printing.jobs import Kind, PrintJob
from games.rules.cards import Squares
from games.rules.errors import RefusalError
from games.services import printing
from games.views.cards import find_set, is_playable
from games.views.throttling import PDFS, PREVIEWS, throttle

_LARGE_PDF_COST = 10
# A script that waits for a large PDF holds one of the server's few threads.
_MOST_WAITING = 2
_WAITING_ROOM = threading.BoundedSemaphore(_MOST_WAITING)
# What file systems refuse, and the marks that would turn a name round.
_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f\x7f-\x9f\\/:*?"<>|\u202a-\u202e\u2066-\u2069]')


def preview_context(
    draft: CardSet, cards: Sequence[Squares], options_form: PrintOptionsForm
) -> dict[str, Any]:
    """The context of printing/_preview.html: the real first page of an unsaved set, and warnings.

    `cards` are the set's first cards; six fill any page. The form may be unbound or invalid, and
    what it lacks takes its default. The page must load css/printing.css. The picture is bulky
    markup, so the view should use `gzip_page`.
    """
    job = printing.print_job(draft, options_form.choices(), numbers=range(1, len(cards) + 1))
    page = printing.first_page(job, dict(enumerate(cards, start=1)))
    return {**page, "idle_choices": idle_choices(job.printed)}


@in_lane(LaneName.SLOW)
@require_safe
@gzip_page
def preview(request: HttpRequest, token: str) -> HttpResponse:
    """The set page's picture, for the choices as they stand."""
    form = _form(request, token)
    if not form.is_valid():
        response = render(request, "printing/_choice_errors.html", {"errors": form.errors})
        response["HX-Reswap"] = "none"
        return response
    throttle(request, PREVIEWS)
    return render(request, "printing/_live_preview.html", {"print_form": form})


@in_lane(LaneName.SLOW)
@require_safe
@gzip_page
def sheet(request: HttpRequest, token: str) -> HttpResponse:
    form = _form(request, token)
    if not form.is_valid():
        return _refuse(request, form)
    throttle(request, PDFS)
    job = form.job()
    # Not `from`, which would narrow the PDF too.
    start = row_id(request.GET.get("start", ""))
    rest = range(start, job.numbers.stop) if start in job.numbers else job.numbers
    part = printing.for_browser(replace(job, numbers=rest))
    context = {
        "card_set": form.card_set,
        "job": job,
        "part": part,
        "next_card": part.numbers.stop if part.numbers != rest else None,
        "svg": printing.as_svg(part, printing.cards_of(form.card_set, part), form.card_set),
        "print_warnings": printing.print_warnings(job),
    }
    return render(request, "printing/sheet.html", context)


@in_lane(LaneName.SLOW)
@require_safe
@never_cache
def pdf(request: HttpRequest, token: str, kind: Kind) -> HttpResponseBase:
    form = _form(request, token)
    if not form.is_valid():
        return _refuse(request, form)
    if kind is not Kind.CARDS and not is_playable(request, form.card_set):
        return redirect(form.card_set)
    return send_pdf(
        request, form.card_set, form.job(kind), _address(request, f"{kind}-progress", token)
    )


def send_pdf(
    request: HttpRequest, card_set: CardSet, job: PrintJob, progress_url: str, *, what: str = ""
) -> HttpResponseBase:
    """A browser waits for a large one at `progress_url`. `what` ends the file's name."""
    if not job.is_large:
        throttle(request, PDFS)
        made = io.BytesIO()
        printing.write_pdf(job, printing.cards_of(card_set, job), made)
        made.seek(0)
        return _download(made, card_set, job, what)
    large = printing.LargePdf(card_set, job)
    if not (file := large.open()) and "text/html" in request.headers.get("Accept", ""):
        return redirect(progress_url)
    try:
        file = file or _wait_for(request, large)
    except RefusalError as error:
        return _try_later(str(error))
    return _download(file, card_set, job, what)


@in_lane(LaneName.SLOW)
@require_safe
@never_cache
def progress(request: HttpRequest, token: str, kind: Kind) -> HttpResponse:
    """Starts a large PDF if nobody has, and shows how far it has got."""
    form = _form(request, token)
    if not form.is_valid():
        return _refuse(request, form)
    return show_progress(
        request, form.card_set, form.job(kind), _address(request, f"{kind}-pdf", token)
    )


def show_progress(
    request: HttpRequest, card_set: CardSet, job: PrintJob, pdf_url: str
) -> HttpResponse:
    context: dict[str, Any] = {"card_set": card_set, "job": job, "pdf_url": pdf_url}
    if not job.is_large:
        return redirect(pdf_url)
    try:
        context["percent"] = _keep_going(request, printing.LargePdf(card_set, job))
    except RefusalError as error:
        context["failure"] = str(error)
    return render(request, "printing/progress.html", context)


def _form(request: HttpRequest, token: str) -> PrintSetForm:
    return PrintSetForm(find_set(token), request.GET.dict())


def _refuse(request: HttpRequest, form: PrintSetForm) -> HttpResponse:
    context = {"card_set": form.card_set, "print_form": form}
    return render(request, "printing/choices.html", context, status=400)


def _address(request: HttpRequest, name: str, token: str) -> str:
    return reverse(name, args=[token], query=request.GET)


def _keep_going(request: HttpRequest, large: printing.LargePdf) -> int:
    if (percent := large.progress()) is None:
        throttle(request, PDFS, cost=_LARGE_PDF_COST)
        large.start()
    return percent or 0


def _wait_for(request: HttpRequest, large: printing.LargePdf) -> BinaryIO:
    _keep_going(request, large)
    if not _WAITING_ROOM.acquire(blocking=False):
        raise RefusalError(_("The PDF is being made. Ask again in a few seconds."))
    try:
        while not (file := large.open()):
            _keep_going(request, large)
            time.sleep(0.03)
        return file
    finally:
        _WAITING_ROOM.release()


def _try_later(message: str) -> HttpResponse:
    return HttpResponse(message, "text/plain; charset=utf-8", 503, headers={"Retry-After": "5"})


def _download(file: BinaryIO, card_set: CardSet, job: PrintJob, what: str) -> FileResponse:
    # Short enough in bytes for any file system, whatever the script.
    title = " ".join(_NOT_IN_FILE_NAMES.sub(" ", job.printed.name).split())[:50].strip(". ")
    name = f"{title or _('Bingo')} {card_set.code} {what or job.kind.label}"
    if not what and 0 < len(job.numbers) < card_set.card_count:
        name += f" {job.numbers[0]}-{job.numbers[-1]}"
    return FileResponse(file, as_attachment=True, filename=f"{name}.pdf")
