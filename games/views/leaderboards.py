from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.forms.leaderboards import BoardForm, ListingForm
from games.language import gettext as _
from games.models import HighScore, User
from games.rules.leaderboards import Board, Span
from games.services.leaderboards import update_listing

_PAGE_SIZE = 50


@require_safe
def boards(request: HttpRequest) -> HttpResponse:
    board, span = BoardForm(request.GET).chosen()
    scores = HighScore.objects.current(board, span)
    own = scores.filter(user=request.user).first() if request.user.is_authenticated else None
    listed = scores.listed()
    rank, total = listed.rank_and_total(own) if own and own.is_listed else (0, listed.count())
    page = Paginator(range(total), _PAGE_SIZE).get_page(request.GET.get("page"))
    places = cast(range, page.object_list)
    rows = listed.between(places.start, places.stop, total=total)
    context = {
        "boards": list(Board),
        "spans": list(Span),
        "board": board,
        "span": span,
        "page": page,
        "rows": list(enumerate(rows, start=places.start + 1)),
        "own": own,
        "rank": rank,
        "own_page": (rank - 1) // _PAGE_SIZE + 1,
    }
    return render(request, "leaderboards/boards.html", context)


@require_POST
@login_required(redirect_field_name=None)
def listing(request: HttpRequest) -> HttpResponse:
    form = ListingForm(request.POST)
    if form.is_valid():
        update_listing([cast(User, request.user).pk], **form.cleaned_data)
        messages.success(request, _("Your choice is saved."))
    return redirect("hilow-record")
