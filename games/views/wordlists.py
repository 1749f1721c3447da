from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.forms import wordlists as forms
from games.forms.importing import ListSourceForm
from games.importing.exporting import EXPORT_FORMATS
from games.importing.wording import counted, listed, quoted
from games.lanes import LaneName, in_lane
from games.language import gettext_noop
from games.models import Entry, WordList
from games.rules.cards import Game, Grid
from games.rules.errors import RefusalError
from games.rules.quotas import describe_grid, fillable_grids, recipe_for
from games.rules.wordlists import Pool
from games.services import wordlists as services
from games.services.throttling import Allowance
from games.views.keepers import signed_in_user
from games.views.throttling import PREVIEWS, throttle

_IMPORTS = Allowance(
    "new lists and additions", 200, too_many=gettext_noop("Too many new lists and additions")
)
_SHOWN_A_PAGE = 200
_EDITED_A_PAGE = 50
_form_page = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    first_entries = Prefetch("entries", Entry.objects.all()[:6], to_attr="first_entries")
    lists = WordList.objects.visible_to(request.user).with_entry_count()
    own: list[WordList] = []
    public: list[WordList] = []
    for word_list in lists.prefetch_related(first_entries):
        (own if _is_own(request, word_list) else public).append(word_list)
    return render(request, "wordlists/index.html", {"own": own, "public": public})


@require_safe
def detail(request: HttpRequest, slug: str) -> HttpResponse:
    word_list = _visible(request, slug)
    context = {
        **_overview(word_list),
        **_searched(request, word_list, _SHOWN_A_PAGE),
        "is_own": _is_own(request, word_list),
        "formats": EXPORT_FORMATS,
    }
    return render(request, "wordlists/detail.html", context)


@in_lane(LaneName.SLOW)
@require_safe
def export(request: HttpRequest, slug: str, suffix: str) -> HttpResponse:
    word_list = _visible(request, slug)
    if suffix not in EXPORT_FORMATS:
        raise Http404
    throttle(request, PREVIEWS)
    chosen = EXPORT_FORMATS[suffix]
    filename = f"{slugify(word_list.name, allow_unicode=True) or 'list'}.{suffix}"
    return HttpResponse(
        chosen.write(word_list.to_pool()),
        content_type=chosen.content_type,
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


@in_lane(LaneName.SLOW, only="POST")
@login_required
@_form_page
def new(request: HttpRequest) -> HttpResponse:
    form = forms.NewListForm(*_posted(request))
    if _is_confirmed(request, form):
        word_list = services.create_list(form.pool(), owner=signed_in_user(request))
        _report(request, form, "Saved.")
        return redirect(word_list)
    return render(request, "wordlists/new.html", {"form": form})


@in_lane(LaneName.SLOW, only="POST")
@login_required
@_form_page
def add(request: HttpRequest, slug: str) -> HttpResponse:
    word_list = _own(request, slug)
    form = forms.AdditionForm(*_posted(request), word_list=word_list)
    if _is_confirmed(request, form):
        assert form.reading
        try:
            addition = services.add_to_list(
                word_list, form.reading.pool, default=form.cleaned_data["category"]
            )
        except RefusalError as error:
            form.add_error("text", str(error))
        else:
            _report(request, form, _describe(addition))
            return redirect(word_list)
    return render(request, "wordlists/add.html", {"word_list": word_list, "form": form})


@in_lane(LaneName.SLOW, only="POST")
@login_required
@_form_page
def entries(request: HttpRequest, slug: str) -> HttpResponse:
    word_list = _own(request, slug)
    context = _searched(request, word_list, _EDITED_A_PAGE)
    formset = forms.EntryFormSet(request.POST or None, word_list=word_list, shown=context["page"])
    if _is_saved(request, formset, services.save_entries):
        return redirect(request.get_full_path())
    context |= {**_overview(word_list), "formset": formset}
    return render(request, "wordlists/entries.html", context)


@in_lane(LaneName.SLOW, only="POST")
@login_required
@_form_page
def categories(request: HttpRequest, slug: str) -> HttpResponse:
    word_list = _own(request, slug)
    context = _overview(word_list)
    shown = context["categories"]
    formset = forms.CategoryFormSet(request.POST or None, word_list=word_list, shown=shown)
    if _is_saved(request, formset, services.save_categories):
        return redirect(request.path)
    return render(request, "wordlists/categories.html", {**context, "formset": formset})


@in_lane(LaneName.SLOW, only="POST")
@login_required
@_form_page
def details(request: HttpRequest, slug: str) -> HttpResponse:
    word_list = _own(request, slug)
    # The form gets its own instance, so that a refused name does not head the page.
    form = forms.DetailsForm(request.POST or None, instance=_own(request, slug))
    if form.is_valid():
        services.save_details(word_list, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect(word_list)
    return render(request, "wordlists/details.html", {"word_list": word_list, "form": form})


@in_lane(LaneName.SLOW)
@login_required
@require_POST
def copy(request: HttpRequest, slug: str) -> HttpResponse:
    original = _visible(request, slug)
    throttle(request, _IMPORTS)
    word_list = services.copy_list(original, owner=signed_in_user(request))
    messages.success(request, "This copy is yours to change.")
    return redirect(word_list)


@in_lane(LaneName.SLOW, only="POST")
@login_required
@_form_page
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    word_list = _own(request, slug)
    if request.method != "POST":
        return render(request, "wordlists/delete.html", {"word_list": word_list})
    services.delete_list(word_list)
    messages.success(request, f"“{word_list.name}” was deleted.")
    return redirect("lists")


def _visible(request: HttpRequest, slug: str) -> WordList:
    return get_object_or_404(WordList.objects.visible_to(request.user), slug=slug)


def _own(request: HttpRequest, slug: str) -> WordList:
    return get_object_or_404(signed_in_user(request).word_lists, slug=slug)


def _is_own(request: HttpRequest, word_list: WordList) -> bool:
    return request.user.is_authenticated and word_list.owner_id == request.user.pk


def _overview(word_list: WordList) -> dict[str, Any]:
    pool = word_list.to_pool()
    return {
        "word_list": word_list,
        "pool": pool,
        "categories": word_list.categories.with_entry_count(),
        "sizes": [describe_grid(grid) for grid in fillable_grids(pool)],
        "warnings": [*_quota_warnings(pool), *pool.clue_warnings()],
    }


def _quota_warnings(pool: Pool) -> Sequence[str]:
    """What a card of the usual size borrows, or why the list cannot fill one."""
    try:
        return recipe_for(pool, Grid.of(Game.WORDS, 5, True)).borrowings
    except RefusalError as error:
        return [str(error)]


def _searched(request: HttpRequest, word_list: WordList, per_page: int) -> dict[str, Any]:
    search = forms.SearchForm(request.GET, word_list=word_list)
    page = Paginator(search.entries(), per_page).get_page(request.GET.get("page"))
    return {"search": search, "page": page}


def _posted(request: HttpRequest) -> tuple[Any, ...]:
    return (request.POST, request.FILES) if request.method == "POST" else ()


def _is_confirmed(request: HttpRequest, form: ListSourceForm) -> bool:
    """Without JavaScript there is no live preview, so a Preview button sends the form instead."""
    is_preview = "preview" in request.POST
    if form.is_bound:
        throttle(request, PREVIEWS if is_preview else _IMPORTS)
    return form.is_valid() and not is_preview


def _report(request: HttpRequest, form: ListSourceForm, outcome: str) -> None:
    assert form.reading
    messages.success(request, f"{outcome} {form.reading.summary}.")
    if notes := form.unseen_notes:
        messages.info(request, notes)


def _describe(addition: services.Addition) -> str:
    outcome = f"Added {counted(addition.added, 'entry', 'entries')}."
    if there := [quoted(text) for text in addition.already_there]:
        outcome += f" Already in the list, and left as they were: {listed(there)}."
    return outcome


def _is_saved(request: HttpRequest, formset: forms.RowFormSet, save: Callable[..., None]) -> bool:
    if not formset.is_valid():
        return False
    saved, deleted = formset.saved, formset.deleted
    try:
        save(formset.word_list, saved=saved, deleted=deleted)
    except RefusalError as error:
        formset.non_form_errors().append(str(error))
        return False
    messages.success(request, f"Saved: {len(saved)} changed or added, {len(deleted)} deleted.")
    return True
