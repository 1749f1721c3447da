"""The admin's forms for lists, categories and entries."""

from typing import Any, ClassVar

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from games.forms.fields import LineField, offer_categories
from games.forms.importing import ListSourceForm
from games.models import Category, WordList
from games.rules.errors import RefusalError
from games.rules.limits import MAX_CATEGORIES, MAX_ENTRIES
from games.rules.wordlists import text_key
from games.services.wordlists import RESERVED_SLUGS, check_addition

ENTRIES_A_PAGE = 50


class CuratedListForm(ListSourceForm, forms.ModelForm):
    source_required = False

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
        if self.reading and self.instance.pk:
            try:
                check_addition(self.instance, self.reading.pool)
            except RefusalError as error:
                self.add_error("text", str(error))
        return self.cleaned_data


class _KeyedForm(forms.ModelForm):
    """A category or an entry. Its key is no field of the form, so Django would not check it."""

    keyed_field: ClassVar[str]
    limit: ClassVar[int]

    def clean(self) -> dict[str, Any]:
        super().clean()
        list_id = getattr(self.cleaned_data.get("word_list"), "pk", self.instance.word_list_id)
        others = type(self.instance).objects.filter(word_list=list_id).exclude(pk=self.instance.pk)
        text = self.cleaned_data.get(self.keyed_field)
        if text and self.has_changed() and others.filter(key=text_key(text)).exists():
            self.add_error(self.keyed_field, f"The list already has “{text}”.")
        if not self.instance.pk and others.count() >= self.limit:
            what = self.instance._meta.verbose_name_plural
            raise forms.ValidationError(f"A list holds at most {self.limit:,} {what}.")
        return self.cleaned_data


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

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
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
        seen = set()
        for form in self.forms:
            assert isinstance(form, _KeyedForm)
            text = form.cleaned_data.get(form.keyed_field)
            if text and not form.cleaned_data.get("DELETE"):
                if text_key(text) in seen:
                    form.add_error(form.keyed_field, f"“{text}” is on this page twice.")
                seen.add(text_key(text))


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
        return Paginator(self.queryset, ENTRIES_A_PAGE).get_page(self.page_number)

    def _posted(self) -> QuerySet:
        # Not the page again: the list may have changed since the form was opened.
        assert self.queryset is not None
        ids = (
            self.data.get(f"{self.add_prefix(n)}-id", "") for n in range(self.total_form_count())
        )
        return self.queryset.filter(pk__in=[pk for pk in ids if pk.isdecimal() and len(pk) < 19])


class MoveEntriesForm(forms.Form):
    category = forms.ModelChoiceField(
        Category.objects.none(), label="Move to", required=False, empty_label="No category"
    )

    def __init__(self, *args: Any, word_list: WordList) -> None:
        super().__init__(*args)
        offer_categories(self.fields["category"], word_list)
