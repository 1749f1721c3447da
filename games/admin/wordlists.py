from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.defaultfilters import pluralize
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.views.decorators.http import require_safe

from games.admin.entries import AdminWithRows, EntryInline, entries_link
from games.forms.curation import CuratedCategoryForm, CuratedListForm, KeyedRows
from games.lanes import LaneName, in_lane
from games.models import Category, WordList
from games.rules.cards import WORD_SIZES, Game, Grid
from games.rules.errors import RefusalError
from games.rules.limits import MAX_CATEGORIES
from games.rules.quotas import describe_grid, fillable_grids, recipe_for
from games.services.cards import deal_next, dealing_warnings, draft_set
from games.services.wordlists import add_to_list, free_slug


class _CategoryInline(admin.TabularInline):
    model = Category
    form = CuratedCategoryForm
    formset = KeyedRows
    fields = ["name", "least", "most", "fallback", "entry_count"]
    readonly_fields = ["entry_count"]
    extra = 0
    max_num = MAX_CATEGORIES

    def get_queryset(self, request: HttpRequest) -> QuerySet[Category]:
        return Category.objects.with_entry_count()

    @admin.display(description="Entries")
    def entry_count(self, category: Any) -> str:
        if not category.pk:
            return ""
        return entries_link(category.entry_count, category.word_list_id, category.pk)


@admin.register(WordList)
class WordListAdmin(AdminWithRows):
    form = CuratedListForm
    inlines = [_CategoryInline, EntryInline]
    list_display = ["name", "entry_count", "card_sizes", "language", "is_public", "owner", "sample"]
    list_filter = ["is_public", ("owner", admin.EmptyFieldListFilter), "language"]
    list_select_related = ["owner"]
    list_per_page = 25
    search_fields = ["name", "slug", "description", "owner__username"]
    autocomplete_fields = ["owner"]
    readonly_fields = ["entry_count", "card_fit", "sample"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[WordList]:
        return WordList.objects.with_entry_count()

    def get_fields(self, request: HttpRequest, obj: WordList | None = None) -> list[Any]:
        return [*CuratedListForm.Meta.fields, *(self.readonly_fields if obj else [])]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change, **options)
        form.curator = request.user
        return form

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"is_public": True}

    def view_on_site(self, word_list: WordList) -> str | None:
        return word_list.get_absolute_url() if word_list.is_public else None

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_safe(self.sample_card))
        return [path("<int:pk>/sample/", view, name="games_wordlist_sample"), *super().get_urls()]

    def save_model(self, request: HttpRequest, obj: WordList, form: Any, change: bool) -> None:
        obj.slug = obj.slug or free_slug(obj.name, private=obj.owner is not None)
        if not change and form.reading and "language" not in form.changed_data:
            obj.language = form.reading.pool.language
        obj.save()

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        # Entries first: one may point to a category that this same form deletes.
        super().save_related(request, form, formsets[::-1], change)
        if not form.reading:
            return
        # This same form may have just deleted the category.
        chosen = form.cleaned_data["into"]
        into = chosen and Category.objects.filter(pk=chosen.pk).first()
        try:
            addition = add_to_list(form.instance, form.reading.pool, default=into)
        except RefusalError as error:
            messages.error(request, str(error))
            return
        report = f"Added {addition.added:,} entr{pluralize(addition.added, 'y,ies')}"
        if addition.already_there:
            report += f"; the list already had {len(addition.already_there):,}"
        messages.info(request, " ".join([f"{report}.", *form.reading.notes[:20]]))

    @in_lane(LaneName.SLOW)
    def sample_card(self, request: HttpRequest, pk: int) -> HttpResponse:
        word_list = get_object_or_404(WordList, pk=pk)
        if not self.has_view_permission(request, word_list):
            raise PermissionDenied
        pool = word_list.to_pool()
        grids = fillable_grids(pool) or [Grid.of(Game.WORDS)]
        grid = max(grids, key=lambda grid: (grid.rows, grid.free_centre))
        draft = draft_set(pool=pool, size=grid.rows, free_centre=grid.free_centre)
        context: dict[str, Any] = {"word_list": word_list, "card_set": draft}
        try:
            context |= {"squares": deal_next(draft, 1)[0], "warnings": dealing_warnings(draft)}
        except RefusalError as error:
            context["refusal"] = error
        return render(request, "cards/sample.html", context)

    @admin.display(description="Entries", ordering="entry_count")
    def entry_count(self, word_list: Any) -> str:
        return entries_link(word_list.entry_count, word_list.pk)

    @admin.display(description="Fills")
    def card_sizes(self, word_list: WordList) -> str:
        # One grid of each size: the usual one, if the list fills it.
        grids = {grid.rows: grid for grid in reversed(fillable_grids(word_list.to_pool()))}
        return ", ".join(describe_grid(grids[size]) for size in sorted(grids)) or "No card yet"

    @admin.display(description="Card sizes")
    def card_fit(self, word_list: WordList) -> str:
        pool = word_list.to_pool()
        verdicts = []
        for grid in (Grid.of(Game.WORDS, size) for size in WORD_SIZES):
            try:
                verdicts.append((grid, "yes", " ".join(recipe_for(pool, grid).borrowings)))
            except RefusalError as error:
                verdicts.append((grid, "no", str(error)))
        return format_html_join("", "<div><strong>{}: {}.</strong> {}</div>", verdicts)

    @admin.display(description="Try it")
    def sample(self, word_list: WordList) -> str:
        address = reverse("admin:games_wordlist_sample", args=[word_list.pk])
        return format_html('<a href="{}">Sample card</a>', address)
