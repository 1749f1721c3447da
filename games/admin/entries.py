"""Entries and categories, across lists."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html

from games.admin._editing import EditorAdmin, save_rows
from games.admin._filters import LIST_FILTER, CategoriesOfTheList, Lists, list_labels
from games.forms.curation import CuratedCategoryForm, CuratedEntryForm, MoveEntriesForm, PagedRows
from games.forms.fields import offer_categories
from games.language import gettext as _
from games.language import ngettext, number
from games.language.lazy import gettext_lazy
from games.models import Category, Entry, WordList
from games.rules.pictures import Size
from games.services._addresses import picture_address
from games.services.wordlists import move_entries


def entries_link(count: int, list_id: int, category_id: int | None = None) -> str:
    query = {LIST_FILTER: list_id} | ({"category__id__exact": category_id} if category_id else {})
    address = reverse("admin:games_entry_changelist", query=query)
    return format_html('<a class="entry-count" href="{}">{}</a>', address, number(count))


class EntryInline(admin.TabularInline):
    model = Entry
    form = CuratedEntryForm
    formset = PagedRows
    fields = list(CuratedEntryForm.base_fields)
    template = "admin/games/paged_inline.html"
    extra = 0

    def get_formset(self, request: HttpRequest, obj: Any = None, **options: Any) -> Any:
        formset: Any = super().get_formset(request, obj, **options)
        formset.page_number = request.GET.get("page")
        return formset


class AdminWithRows(EditorAdmin):
    """Saves its tables as the site's own editor does, so that two rows can swap names."""


class _InOneList(AdminWithRows):
    """A row that stays in the list that it was made in, and points only within it."""

    category_field: str
    # An autocomplete box could not tell two lists of one name apart.
    autocomplete_fields = []

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        lists = WordList.objects.curated_by(request.user)
        return super().get_queryset(request).filter(word_list__in=lists).select_related("word_list")

    @admin.display(description=gettext_lazy("Word list"), ordering="word_list__name")
    def in_list(self, row: Any) -> str:
        return row.list_label or ""

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        # Which categories to offer is not known until the list is.
        return [name for name in self.fields or () if obj or name != self.category_field]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["word_list"] if obj else []

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **options)
        if field := form.base_fields.get("word_list"):
            labels = list_labels(request)
            field.label_from_instance = lambda word_list: labels.get(word_list.pk, word_list.name)
            field.queryset = WordList.objects.curated_by(request.user)
        if field := form.base_fields.get(self.category_field):
            offer_categories(field, obj.word_list)
            if self.model is Category:
                field.queryset = field.queryset.exclude(pk=obj.pk)
        return form

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        save_rows(obj.word_list, self.model, saved=[obj])

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        save_rows(obj.word_list, self.model, deleted=[obj])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        for word_list in WordList.objects.filter(pk__in=queryset.values("word_list")):
            save_rows(word_list, self.model, deleted=list(queryset.filter(word_list=word_list)))


@admin.register(Category)
class CategoryAdmin(_InOneList):
    form = CuratedCategoryForm
    category_field = "fallback"
    fields = ["word_list", *CuratedCategoryForm.base_fields]
    list_display = ["name", "in_list", "least", "most", "fallback", "entry_count"]
    list_filter = [("word_list", Lists)]
    search_fields = ["name", "key", "word_list__name", "word_list__key"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Category]:
        categories: Any = super().get_queryset(request)
        return categories.with_entry_count()  # type: ignore[no-any-return]

    def get_inlines(self, request: HttpRequest, obj: Category | None) -> list[Any]:
        return [EntryInline] if obj else []

    @admin.display(description=gettext_lazy("Entries"), ordering="entry_count")
    def entry_count(self, category: Any) -> str:
        return entries_link(category.entry_count, category.word_list_id, category.pk)


@admin.register(Entry)
class EntryAdmin(_InOneList):
    form = CuratedEntryForm
    category_field = "category"
    fields = ["word_list", *CuratedEntryForm.base_fields]
    list_display = ["text", "clue", "category", "shown_picture", "in_list"]
    list_filter = [("word_list", Lists), ("category", CategoriesOfTheList)]
    list_select_related = ["category", "word_list"]
    search_fields = ["key", "clue_key"]
    actions = ["move"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).select_related("category")

    @admin.display(description=gettext_lazy("Picture"), ordering="picture")
    def shown_picture(self, entry: Entry) -> str:
        if not entry.picture:
            return ""
        address = picture_address(entry.picture, Size.SMALL)
        return format_html('<img class="thumbnail" src="{}" alt="{}">', address, entry.text)

    @admin.action(
        description=gettext_lazy("Move selected entries to a category"), permissions=["change"]
    )
    def move(self, request: HttpRequest, entries: QuerySet[Entry]) -> HttpResponse | None:
        lists = WordList.objects.filter(pk__in=entries.values("word_list"))
        if len(lists) != 1:
            messages.error(request, _("Choose entries of one list: each has its own categories."))
            return None
        form = MoveEntriesForm(request.POST if "move" in request.POST else None, word_list=lists[0])
        if form.is_valid():
            category = form.cleaned_data["category"]
            moved = move_entries(lists[0], entries, to=category)
            messages.success(request, _describe_move(moved, category))
            return None
        title = ngettext(
            "Move %(count)s of the entries of “%(name)s”",
            "Move %(count)s of the entries of “%(name)s”",
            entries.count(),
            name=lists[0].name,
        )
        context = {
            **self.admin_site.each_context(request),
            "title": title,
            "form": form,
            "selected": request.POST.getlist("_selected_action"),
        }
        return render(request, "admin/games/move_entries.html", context)


def _describe_move(moved: int, category: Category | None) -> str:
    if category is None:
        return ngettext(
            "Moved %(count)s out of its category.",
            "Moved %(count)s out of their categories.",
            moved,
        )
    return ngettext(
        "Moved %(count)s to “%(name)s”.",
        "Moved %(count)s to “%(name)s”.",
        moved,
        name=category.name,
    )
