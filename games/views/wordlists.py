from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_safe

from games.forms import wordlists as forms
from games.forms._changes import words_typed_in
from games.forms._pictures import ListPicturesForm
from games.importing.exporting import EXPORT_FORMATS
from games.lanes import LaneName, in_lane
from games.language import gettext as _
from games.language import joined
from games.middleware import _submissions as submissions
from games.models import WordList
from games.rules.cards import Game, Grid
from games.rules.errors import RefusalError
from games.rules.pictures import is_built_in
from games.rules.quotas import describe_grid, fillable_grids, recipe_for
from games.rules.wordlists import Pool
from games.services import wordlists as services
from games.services.photos import with_photos_inline
from games.views import _list_forms as list_forms
from games.views._buttons import posted_from
from games.views._library import index as index  # A released name.
from games.views.keepers import current_keeper, signed_in_user
from games.views.pictures import photo_taker
from games.views.throttling import PREVIEWS, throttle

_SHOWN_A_PAGE = 200
_EDITED_A_PAGE = 50
_form_page = require_http_methods(["GET", "HEAD", "POST"])


def _editing_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    guarded = submissions.keeps_typing(login_required(_form_page(view)))
    return in_lane(LaneName.SLOW, only="POST")(guarded)


@require_safe
def detail(request: HttpRequest, slug: str) -> HttpResponse:
    word_list = _visible(request, slug)
    context = {
        **_overview(word_list),
        **_searched(request, word_list, _SHOWN_A_PAGE, by_category=True),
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
    pool = word_list.to_pool()
    return HttpResponse(
        chosen.write(with_photos_inline(pool) if chosen.holds_photos else pool),
        content_type=chosen.content_type,
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


@_editing_page
def new(request: HttpRequest) -> HttpResponse:
    form = forms.NewListForm(*_posted(request), **_sender(request))
    if list_forms.is_confirmed(request, form):
        return redirect(list_forms.create(request, form))
    return render(request, "wordlists/new.html", {"form": form})


@_editing_page
def add(request: HttpRequest, slug: str) -> HttpResponse:
    word_list = _own(request, slug)
    form = forms.AdditionForm(*_posted(request), word_list=word_list, **_sender(request))
    if list_forms.is_confirmed(request, form) and list_forms.is_added(request, form, word_list):
        return redirect(word_list)
    return render(request, "wordlists/add.html", {"word_list": word_list, "form": form})


@_editing_page
def entries(request: HttpRequest, slug: str) -> HttpResponse:
    word_list = _own(request, slug)
    context = _searched(request, word_list, _EDITED_A_PAGE)
    formset = list_forms.edit_rows(
        request, word_list, forms.EntryFormSet, shown=context["page"], save=services.save_entries
    )
    if not formset:
        return redirect(submissions.page_turned_to(request) or request.get_full_path())
    context |= {**_overview(word_list), "formset": formset}
    return render(request, "wordlists/entries.html", context)


@_editing_page
def pictures(request: HttpRequest, slug: str) -> HttpResponse:
    word_list = _own(request, slug)
    form = ListPicturesForm(
        request.POST or None, word_list=word_list, keeper=current_keeper(request)
    )
    if "HX-Request" in request.headers:
        throttle(request, PREVIEWS)
        form.full_clean()
        return render(request, "pictures/_fresh_gallery.html", {"form": form})
    if submissions.is_to_be_saved(request) and form.is_saved():
        messages.success(request, _("Saved."))
        return redirect(word_list)
    return render(request, "wordlists/pictures.html", {"word_list": word_list, "form": form})


@_editing_page
def categories(request: HttpRequest, slug: str) -> HttpResponse:
    word_list = _own(request, slug)
    context = _overview(word_list)
    shown = context["categories"]
    formset = list_forms.edit_rows(
        request, word_list, forms.CategoryFormSet, shown=shown, save=services.save_categories
    )
    if not formset:
        return redirect(request.path)
    return render(request, "wordlists/categories.html", {**context, "formset": formset})


@_editing_page
def details(request: HttpRequest, slug: str) -> HttpResponse:
    word_list = _own(request, slug)
    with submissions.saving(request, word_list.pk):
        # The form gets its own instance, so that a refused name does not head the page.
        form = forms.DetailsForm(request.POST or None, instance=_own(request, slug))
        if submissions.is_to_be_saved(request) and form.is_valid():
            changes = {name: form.cleaned_data[name] for name in form.changed_data}
            services.save_details(word_list, **changes)
            messages.success(request, _("Saved."))
            return redirect(word_list)
    return render(request, "wordlists/details.html", {"word_list": word_list, "form": form})


@in_lane(LaneName.SLOW)
@posted_from("list")
@login_required
def copy(request: HttpRequest, slug: str) -> HttpResponse:
    original = _visible(request, slug)
    throttle(request, list_forms.IMPORTS)
    with submissions.saving(request) as word_list:
        word_list = word_list or services.copy_list(original, owner=signed_in_user(request))
        submissions.note_saved(request, word_list)
    messages.success(request, _("This copy is yours to change."))
    return redirect(word_list)


@in_lane(LaneName.SLOW, only="POST")
@login_required
@_form_page
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    word_list = _own(request, slug)
    if request.method != "POST":
        return render(request, "wordlists/delete.html", {"word_list": word_list})
    services.delete_list(word_list)
    messages.success(request, _("“%(name)s” was deleted.", name=word_list.name))
    return redirect("lists")


def _visible(request: HttpRequest, slug: str) -> WordList:
    return get_object_or_404(WordList.objects.visible_to(request.user), slug=slug)


def _own(request: HttpRequest, slug: str) -> WordList:
    word_list = signed_in_user(request).word_lists.filter(slug=slug).first()
    if word_list:
        return word_list
    if submissions.TICKET in request.POST:
        submissions.say_deleted(request, words_typed_in(request.POST))
    raise Http404


def _is_own(request: HttpRequest, word_list: WordList) -> bool:
    return request.user.is_authenticated and word_list.owner_id == request.user.pk


def _overview(word_list: WordList) -> dict[str, Any]:
    pool = word_list.to_pool()
    return {
        "word_list": word_list,
        "pool": pool,
        "credits_pictures": any(is_built_in(entry.picture) for entry in pool.entries),
        "categories": word_list.categories.with_entry_count(),
        "sizes": joined([describe_grid(grid) for grid in fillable_grids(pool)]),
        "warnings": [*_quota_warnings(pool), *pool.clue_warnings()],
    }


def _quota_warnings(pool: Pool) -> Sequence[str]:
    """What a card of the usual size borrows, or why the list cannot fill one."""
    try:
        return recipe_for(pool, Grid.of(Game.WORDS, 5, True)).borrowings
    except RefusalError as error:
        return [str(error)]


def _searched(
    request: HttpRequest, word_list: WordList, per_page: int, *, by_category: bool = False
) -> dict[str, Any]:
    search = forms.SearchForm(request.GET, word_list=word_list)
    found: Any = search.entries()
    pages = Paginator(found.by_category() if by_category else found, per_page)
    return {"search": search, "page": pages.get_page(request.GET.get("page"))}


def _posted(request: HttpRequest) -> tuple[Any, ...]:
    return (request.POST, request.FILES) if request.method == "POST" else ()


def _sender(request: HttpRequest) -> dict[str, Any]:
    keeper = current_keeper(request)
    return {"request": request, "keeper": keeper, "take_photos": photo_taker(request)}
