"""Thumbnails of the user's own card in every theme, on the first form and on a set's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from games.forms.cards import NewSetForm
from games.forms.printing import PrintSetForm
from games.lanes import LaneName, in_lane
from games.language import gettext as _
from games.models import CardSet
from games.printing.jobs import PrintJob
from games.rules.cards import Game, Squares
from games.services import printing
from games.services.set_plans import plan_set
from games.views.cards import find_set
from games.views.keepers import current_keeper
from games.views.throttling import PREVIEWS, throttle

_COST = 3


@in_lane(LaneName.SLOW)
@require_POST
@gzip_page
def of_new_set(request: HttpRequest) -> HttpResponse:
    """Until there is a list, they show a card of numbers."""
    throttle(request, PREVIEWS, cost=_COST)
    fields = request.POST.copy()
    fields.pop("theme", None)
    keeper = current_keeper(request)
    form = NewSetForm(fields, request.FILES, keeper=keeper, request=request, source_required=False)
    form.full_clean()
    plan = form.plan
    if not (plan and plan.draft):
        plan = plan_set(count=1, game=Game.BALL_75, title=_("Your title"))
    assert plan.draft
    job = printing.print_job(plan.draft, {}, numbers=range(1, 2))
    return _thumbnails(request, plan.draft, job, plan.first_cards()[0])


@in_lane(LaneName.SLOW)
@require_safe
@gzip_page
def of_set(request: HttpRequest, token: str) -> HttpResponse:
    card_set = find_set(token)
    throttle(request, PREVIEWS, cost=_COST)
    choices = PrintSetForm(card_set, request.GET.dict()).choices()
    job = printing.print_job(card_set, choices, numbers=range(1, 2))
    return _thumbnails(request, card_set, job, printing.cards_of(card_set, job)[1])


def _thumbnails(
    request: HttpRequest, card_set: CardSet, job: PrintJob, squares: Squares
) -> HttpResponse:
    drawn = printing.thumbnails(job, squares, card_set)
    context = {"thumbnails": drawn, "usual_theme": card_set.theme, "ink": job.printed.ink}
    return render(request, "printing/_thumbnails.html", context)
