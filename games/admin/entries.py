"""Entries and categories, across lists."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html

from games.forms.curation import CuratedCategoryForm, CuratedEntryForm, MoveEntriesForm, PagedRows
from games.forms.fields import offer_categories, row_id
from games.models import Category, Entry, WordList
from games.rules.errors import RefusalError
from games.services.wordlists import save_categories, save_entries

_LIST_FILTER = "word_list__id__exact"


def entries_link(count: int, list_id: int, category_id: int | None = None) -> str:
    query = {_LIST_FILTER: list_id} | ({"category__id__exact": category_id} if category_id else {})
    address = reverse("admin:games_entry_changelist", query=query)
    return format_html('<a href="{}">{}</a>', address, f"{count:,}")


class EntryInline(admin.TabularInline):
    model = Entry
    form = CuratedEntryForm
    formset = PagedRows
    fields = ["text", "clue", "category"]
    template = "admin/games/paged_inline.html"
    extra = 0

    def get_formset(self, request: HttpRequest, obj: Any = None, **options: Any) -> Any:
        formset: Any = super().get_formset(request, obj, **options)
        formset.page_number = request.GET.get("page")
        return formset


class AdminWithRows(admin.ModelAdmin):
    """Saves its tables as the site's own editor does, so that two rows can swap names."""

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        save = save_entries if formset.model is Entry else save_categories
        saved = formset.save(commit=False)
        try:
            save(formset.word_list, saved=saved, deleted=formset.deleted_objects)
        except RefusalError as error:
            messages.error(request, str(error))


class _CategoriesOfTheList(admin.RelatedFieldListFilter):
    """Offered once a list is chosen, since all lists' categories together would be no help."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        chosen = row_id(request.GET.get(_LIST_FILTER, ""))
        if not chosen:
            return []
        return list(Category.objects.filter(word_list=chosen).values_list("pk", "name"))


class _InOneList(AdminWithRows):
    """A row that stays in the list that it was made in, and points only within it."""

    category_field: str
    autocomplete_fields = ["word_list"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        # Which categories to offer is not known until the list is.
        return [name for name in self.fields or () if obj or name != self.category_field]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["word_list"] if obj else []

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **options)
        if field := form.base_fields.get(self.category_field):
            offer_categories(field, obj.word_list)
        return form


@admin.register(Category)
class CategoryAdmin(_InOneList):
    form = CuratedCategoryForm
    category_field = "fallback"
    fields = ["word_list", "name", "least", "most", "fallback"]
    list_display = ["name", "word_list", "least", "most", "fallback", "entry_count"]
    list_filter = ["word_list"]
    search_fields = ["name", "key", "word_list__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Category]:
        return Category.objects.with_entry_count().select_related("word_list")

    def get_inlines(self, request: HttpRequest, obj: Category | None) -> list[Any]:
        return [EntryInline] if obj else []

    @admin.display(description="Entries", ordering="entry_count")
    def entry_count(self, category: Any) -> str:
        return entries_link(category.entry_count, category.word_list_id, category.pk)


@admin.register(Entry)
class EntryAdmin(_InOneList):
    form = CuratedEntryForm
    category_field = "category"
    fields = ["word_list", "text", "clue", "category"]
    list_display = ["text", "clue", "category", "word_list"]
    list_filter = ["word_list", ("category", _CategoriesOfTheList)]
    list_select_related = ["category", "word_list"]
    search_fields = ["text", "key", "clue"]
    actions = ["move"]

    @admin.action(description="Move selected entries to a category", permissions=["change"])
    def move(self, request: HttpRequest, entries: QuerySet[Entry]) -> HttpResponse | None:
        lists = WordList.objects.filter(pk__in=entries.values("word_list"))
        if len(lists) != 1:
            messages.error(request, "Choose entries of one list: each has its own categories.")
            return None
        form = MoveEntriesForm(request.POST if "move" in request.POST else None, word_list=lists[0])
        if form.is_valid():
            category = form.cleaned_data["category"]
            moved = entries.update(category=category)
            messages.success(request, f"Moved {moved:,} to “{category or 'No category'}”.")
            return None
        context = {
            **self.admin_site.each_context(request),
            "title": f"Move {entries.count():,} of the entries of “{lists[0]}”",
            "form": form,
            "selected": request.POST.getlist("_selected_action"),
        }
        return render(request, "admin/games/move_entries.html", context)
