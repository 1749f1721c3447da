"""Making a set: the home page and /cards/new/ share one form and its live preview."""

import secrets
from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.forms._again import fields_of
from games.forms._planned import PlannedCardsForm
from games.forms.cards import STORED, NewSetForm
from games.importing.wording import tidy
from games.lanes import LaneName, in_lane
from games.language import gettext as _
from games.models import CardSet, User, WordList
from games.models._shelves import nearest_first
from games.rules.cards import READY_GAMES, Game
from games.rules.wordlists import Pool
from games.services._decks import deck_text
from games.services.cards import dealing_warnings
from games.services.wordlists import create_list
from games.views._paper import remember_paper, usual_paper
from games.views._waiting_form import keep_if_waiting, take_waiting
from games.views.cards import find_set
from games.views.keepers import current_keeper, lasting_keeper
from games.views.pictures import photo_taker
from games.views.printing import preview_context
from games.views.throttling import PREVIEWS, SETS, throttle

# It shows off several scripts, so it is the same in every language.
_EXAMPLE = {
    "squares": (
        *("Rainbow", "Crème brûlée", "図書館"),
        *("7 × 8", None, "Plot twist"),
        *("مرحبا", "You’re on mute", "Καλημέρα"),
    ),
    "called": ("Rainbow", "Καλημέρα", "Plot twist"),
}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    lists = nearest_first(WordList.objects.public().with_entry_count().featured_first())[:6]
    return render(request, "cards/home.html", {**_blank_forms(request), "lists": lists})


@in_lane(LaneName.SLOW, only="POST")
@require_http_methods(["GET", "HEAD", "POST"])
def new_set(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "cards/new.html", _blank_forms(request))
    throttle(request, PREVIEWS)
    form = NewSetForm(
        request.POST,
        request.FILES,
        keeper=lasting_keeper(request),
        request=request,
        take_photos=photo_taker(request),
    )
    is_valid = form.is_valid() and form.print_form.is_valid()
    keep_if_waiting(request, form)
    if not (is_valid and form.plan):
        return render(request, "cards/new.html", _context(form))
    throttle(request, SETS, cost=1 + form.plan.count // 250)
    if departure := PlannedCardsForm(request.GET).carry_into(form.plan.checked_draft()):
        messages.warning(request, departure)
    card_set = form.plan.make()
    remember_paper(request, form.print_form.choices().get("paper"))
    if form.size_note:
        messages.info(request, form.size_note)
    if form.pasted_pool and form.unseen_notes:
        messages.info(request, form.unseen_notes)
    if form.cleaned_data["save_list"] and form.pasted_pool:
        _save_list(request, form.pasted_pool, form.keeper.user)
    return redirect(card_set)


def _save_list(request: HttpRequest, pool: Pool, owner: User | None) -> None:
    if owner:
        word_list = create_list(pool, owner=owner)
        messages.success(request, _("“%(name)s” is saved under My lists.", name=word_list))
    else:
        messages.warning(
            request,
            _(
                "You are no longer logged in, so the list was not saved. Log in, and you can save "
                "it from this page."
            ),
        )


@in_lane(LaneName.SLOW)
@require_POST
@gzip_page
def preview(request: HttpRequest) -> HttpResponse:
    throttle(request, PREVIEWS)
    fields = request.POST.copy()
    fields["shuffle"] = fields.get("shuffle") or secrets.token_hex(16)
    keeper = current_keeper(request)
    form = NewSetForm(fields, request.FILES, keeper=keeper, request=request, source_required=False)
    form.full_clean()
    keep_if_waiting(request, form)
    context = _context(form)
    if form.plan and (draft := form.plan.draft):
        context |= preview_context(draft, form.plan.first_cards(), form.print_form)
        context["dealing_warnings"] = dealing_warnings(draft)
    return render(request, "cards/_preview.html", context)


def maker_page(request: HttpRequest, initial: dict[str, Any]) -> HttpResponse:
    """The card form, for another page that has filled some of it in."""
    initial = {"paper": usual_paper(request), **initial}
    form = NewSetForm(initial=initial, keeper=current_keeper(request))
    return render(request, "cards/new.html", _context(form))


def _blank_forms(request: HttpRequest) -> dict[str, Any]:
    """A link can choose the source, with `?list=SLUG`, `?game=75` or `?again=TOKEN`, and a plan."""
    if fields := _filled_in(request):
        throttle(request, PREVIEWS)
        form = NewSetForm(fields, keeper=current_keeper(request), request=request)
        form.full_clean()
        return _context(form)
    initial = {
        "paper": usual_paper(request),
        "size": request.GET.get("size"),
        "blank": "blank" in request.GET,
        **PlannedCardsForm(request.GET).choices(),
    }
    if slug := request.GET.get("list"):
        initial |= {"source": STORED, "word_list": slug}
    game = next((game for game in READY_GAMES if game == request.GET.get("game")), None)
    if game and (game.spec.deck or not slug):
        initial |= {"source": game.value, "text": deck_text(game)}
    return _context(NewSetForm(initial=initial, keeper=current_keeper(request)))


def _filled_in(request: HttpRequest) -> Mapping[str, Any] | None:
    if waiting := take_waiting(request):
        messages.info(request, _("Here is your list, with your choices. No cards are made yet."))
        return waiting
    if not (token := tidy(request.GET.get("again", ""))):
        return None
    card_set = find_set(token)
    is_own = card_set.is_kept_by(current_keeper(request))
    if card_set.photo_keys and not is_own:
        messages.info(request, _("That set’s photos are its maker’s, so they are left out."))
    return fields_of(card_set, with_photos=is_own) | PlannedCardsForm(request.GET).choices()


def _context(form: NewSetForm) -> dict[str, Any]:
    example = {**_EXAMPLE, "card_set": CardSet(game=Game.WORDS, size=3, free_text=_("FREE"))}
    return {"form": form, "print_form": form.print_form, "example": example}
