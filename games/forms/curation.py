"""The admin's forms for lists, categories and entries."""

from collections.abc import Sequence
from typing import Any, ClassVar, cast

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from games.forms.fields import LineField, offer_categories, row_id
from games.forms.importing import ListSourceForm
from games.models import Category, User, WordList
from games.rules.errors import RefusalError
from games.rules.limits import MAX_CATEGORIES, MAX_ENTRIES
from games.rules.wordlists import Pool, text_key
from games.services.wordlists import RESERVED_SLUGS, check_addition

_ENTRIES_A_PAGE = 50


class CuratedListForm(ListSourceForm, forms.ModelForm):
    source_required = False
    curator: ClassVar[User]

    into = forms.ModelChoiceField(
        Category.objects.none(),
        label="Put entries that have no category in",
        required=False,
        empty_label="No category",
    )

    class Meta:
        model = WordList
        fields = ["name", "slug", "description", "language", "is_public", "owner"]
        field_classes = {"name": LineField, "description": LineField}
        help_texts = {"slug": "The list's name in addresses and commands. Empty to have one made."}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        offer_categories(self.fields["into"], self.instance)
        if "slug" in self.fields:
            self.fields["slug"].required = False

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"]
        if slug in RESERVED_SLUGS:
            raise forms.ValidationError(f"Another page has the address “{slug}”. Choose another.")
        return slug

    def clean(self) -> dict[str, Any]:
        forms.ModelForm.clean(self)
        super().clean()
        if self.reading:
            try:
                self._check_paste(self.reading.pool)
            except RefusalError as error:
                self.add_error("text", str(error))
        return self.cleaned_data

    def _check_paste(self, pool: Pool) -> None:
        if not self.curator.has_perm("games.add_entry"):
            raise RefusalError("You do not have permission to add entries.")
        known = Category.objects.filter(word_list=self.instance.pk).values_list("key", flat=True)
        new = [quota.name for quota in pool.quotas if text_key(quota.name) not in known]
        if new and not self.curator.has_perm("games.add_category"):
            raise RefusalError(f"You do not have permission to add the category “{new[0]}”.")
        if self.instance.pk:
            check_addition(self.instance, pool)


class _KeyedForm(forms.ModelForm):
    """A category or an entry. Its key is no field of the form, so Django would not check it."""

    keyed_field: ClassVar[str]
    limit: ClassVar[int]
    # A row of a table is checked with the others, and may have been deleted since it was shown.
    is_row = is_gone = False

    def has_changed(self) -> bool:
        return not self.is_gone and super().has_changed()

    def clean(self) -> dict[str, Any]:
        super().clean()
        if not self.is_row:
            list_id = getattr(self.cleaned_data.get("word_list"), "pk", self.instance.word_list_id)
            _check_together([self], list_id)
        return self.cleaned_data


def _check_together(rows: Sequence[_KeyedForm], list_id: int | None) -> None:
    """Judge the list as it will be once saved, so a row can take a name that another frees."""
    changed = [row for row in rows if row.has_changed()]
    if not changed:
        return
    model, field, limit = type(changed[0].instance), changed[0].keyed_field, changed[0].limit
    leaving = [row.instance.pk for row in changed if row.instance.pk]
    staying = model.objects.filter(word_list=list_id).exclude(pk__in=leaving)
    taken, typed = set(staying.values_list("key", flat=True)), set()
    for row in changed:
        text = row.cleaned_data.get(field)
        if not text or row.cleaned_data.get("DELETE"):
            continue
        if (key := text_key(text)) in taken:
            row.add_error(field, f"The list already has “{text}”.")
        elif key in typed:
            row.add_error(field, f"“{text}” is on this page twice.")
        typed.add(key)
    if len(taken | typed) > limit:
        what = model._meta.verbose_name_plural
        raise forms.ValidationError(f"A list holds at most {limit:,} {what}.")


class CuratedCategoryForm(_KeyedForm):
    keyed_field, limit = "name", MAX_CATEGORIES

    class Meta:
        field_classes = {"name": LineField}


class CuratedEntryForm(_KeyedForm):
    keyed_field, limit = "text", MAX_ENTRIES

    class Meta:
        field_classes = {"text": LineField, "clue": LineField}


class KeyedRows(forms.BaseInlineFormSet):
    """The categories of a list, or the entries of a list or a category."""

    @property
    def word_list(self) -> WordList:
        parent: WordList | Category = self.instance
        return parent.word_list if isinstance(parent, Category) else parent

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        form.is_row = True
        if index is not None and index < self.initial_form_count() and not form.instance.pk:
            form.is_gone = form.empty_permitted = True
        if isinstance(self.instance, Category):
            form.instance.word_list_id = self.instance.word_list_id
            return
        if not hasattr(self, "_choices"):
            categories = self.instance.categories.all() if self.instance.pk else []
            self._choices = [("", "None"), *((each.pk, each.name) for each in categories)]
        for name in form.fields.keys() & {"category", "fallback"}:
            offer_categories(form.fields[name], self.instance)
            # Given ready-made, or each row would fetch them again.
            form.fields[name].widget = forms.Select(choices=self._choices)

    def clean(self) -> None:
        super().clean()
        _check_together(cast(list[_KeyedForm], self.forms), self.word_list.pk)


class PagedRows(KeyedRows):
    """One page of entries, so that a list of thousands opens and saves as fast as a short one."""

    page_number: str | None = None

    def get_queryset(self) -> QuerySet:
        if not hasattr(self, "_shown"):
            self._shown = self._posted() if self.is_bound else self.page.object_list
        return self._shown  # type: ignore[return-value]

    @property
    def page(self) -> Page:
        assert self.queryset is not None
        return Paginator(self.queryset, _ENTRIES_A_PAGE).get_page(self.page_number)

    def _posted(self) -> QuerySet:
        # Not the page again: the list may have changed since the form was opened.
        assert self.queryset is not None
        ids = (
            self.data.get(f"{self.add_prefix(n)}-id", "") for n in range(self.total_form_count())
        )
        return self.queryset.filter(pk__in=[row_id(sent) for sent in ids])


class MoveEntriesForm(forms.Form):
    category = forms.ModelChoiceField(
        Category.objects.none(), label="Move to", required=False, empty_label="No category"
    )

    def __init__(self, *args: Any, word_list: WordList) -> None:
        super().__init__(*args)
        offer_categories(self.fields["category"], word_list)
