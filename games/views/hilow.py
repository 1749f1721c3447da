from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.forms.hilow import MoveForm
from games.language import gettext as _
from games.models import HighScore, HiLowGame, HiLowSession, User
from games.rules import hilow as rules
from games.rules.errors import RefusalError
from games.rules.hilow import Guess, Outcome
from games.rules.leaderboards import Board, Span
from games.services.hilow import FIRST_STEP, deal, leave, make_guess

_SHOWS_ODDS = "hilow_shows_odds"
_PAGE_SIZE = 20
_RECENT_GAMES = 5


# Never cached, so that Back shows the table as it stands.
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def table(request: HttpRequest) -> HttpResponse:
    user = request.user
    if request.method != "POST":
        return render(request, "hilow/table.html", _table_context(request))
    if not isinstance(user, User):
        return redirect_to_login(request.path)
    refusal = _make_move(request, user)
    if request.headers.get("X-Requested-With") == "fetch":
        return render(request, "hilow/_felt.html", {**_table_context(request), "refusal": refusal})
    if refusal:
        messages.warning(request, refusal)
    return redirect("hilow")


@require_safe
@login_required
def record(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    held = {row.key: row for row in user.high_scores.all()}
    periods = [span.period(timezone.localdate()) for span in Span]
    sessions = user.hilow_sessions.annotate(game_count=Count("games")).order_by("-pk")
    games = HiLowGame.objects.filter(session__user=user).finished()
    context = {
        "spans": list(Span),
        "bests": {board: [held.get((board, period)) for period in periods] for board in Board},
        "totals": games.totals(),
        "recent": list(games.order_by("-pk")[:_RECENT_GAMES]),
        "page": Paginator(sessions, _PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "hilow/record.html", context)


@require_safe
@login_required
def past_session(request: HttpRequest, pk: int) -> HttpResponse:
    session = get_object_or_404(HiLowSession, pk=pk, user=request.user)
    games = Paginator(session.games.finished().order_by("pk"), _PAGE_SIZE)
    context = {"session": session, "page": games.get_page(request.GET.get("page"))}
    return render(request, "hilow/session.html", context)


def _make_move(request: HttpRequest, user: User) -> str:
    """Make the posted move, or return why it was refused."""
    form = MoveForm(request.POST)
    if not form.is_valid():
        return _("That is not a move. Use the buttons on the table.")
    move, step = form.cleaned_data["move"], form.cleaned_data["step"]
    try:
        match move:
            case "deal":
                deal(user=user, step=step)
            case "higher" | "lower":
                make_guess(user=user, step=step, guess=Guess[move.upper()])
            case "leave":
                leave(user=user, step=step)
            case _:
                request.session[_SHOWS_ODDS] = move == "show-odds"
    except RefusalError as error:
        return str(error)
    return ""


def _table_context(request: HttpRequest) -> dict[str, Any]:
    context: dict[str, Any] = {"rules": rules, "session": rules.Session(), "mood": "empty"}
    user = request.user
    if not isinstance(user, User):
        return context
    game = HiLowGame.objects.latest_of(user.pk)
    scores = HighScore.objects.current(Board.SCORE, Span.ALL)
    best = scores.filter(user=user).first()
    if game and _was_cleared(game):
        context["left"] = game.session
    elif game:
        state, session = game.state, game.session.state
        context |= {
            "game": game,
            "state": state,
            "session": session,
            "streak": session.streak_in(state) if game.in_play else session.streak,
            "last": state.turns[-1] if state.turns else None,
            "mood": _mood(game, state, best),
        }
    return context | {
        "step": game.step if game else FIRST_STEP,
        "shows_odds": request.session.get(_SHOWS_ODDS, False),
        "to_beat": _to_beat(user, context["session"].peak, best),
    }


def _was_cleared(game: HiLowGame) -> bool:
    """Whether the player left. The game that took their last points stays on the felt."""
    session = game.session
    return game.outcome == Outcome.LEFT or bool(session.ended_at and session.state.can_pay)


def _mood(game: HiLowGame, state: rules.Game, best: HighScore | None) -> str:
    if game.in_play:
        return state.turns[-1].result if state.turns else "dealt"
    if game.prize and best and best.reached_at == game.ended_at:
        return "best"
    return game.outcome


def _to_beat(user: User, peak: int, best: HighScore | None) -> HighScore | None:
    """The player's own best while it is ahead of this session, and then the next one above."""
    if best and best.value > peak:
        return best
    board = HighScore.objects.current(Board.SCORE, Span.ALL).listed()
    return board.next_to_beat(user.pk, peak) or best
