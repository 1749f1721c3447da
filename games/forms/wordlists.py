from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from django import forms
from django.db.models import QuerySet

from games.forms.fields import LineField, offer_categories, row_id
from games.forms.importing import ListSourceForm
from games.models import Category, Entry, WordList
from games.rules.limits import MAX_CATEGORIES, MAX_NAME_LENGTH
from games.rules.wordlists import Pool, text_key


class NewListForm(ListSourceForm):
    name = LineField(max_length=MAX_NAME_LENGTH, required=False)

    def pool(self) -> Pool:
        assert self.reading
        name = self.cleaned_data["name"] or self.reading.pool.name
        return replace(self.reading.pool, name=name)


class AdditionForm(ListSourceForm):
    category = forms.ModelChoiceField(
        Category.objects.none(),
        required=False,
        empty_label="No category",
        label="Put entries that have no category in",
    )

    def __init__(self, *args: Any, word_list: WordList) -> None:
        super().__init__(*args)
        offer_categories(self.fields["category"], word_list)


class DetailsForm(forms.ModelForm):
    class Meta:
        model = WordList
        fields = ["name", "description", "language"]
        field_classes = {"name": LineField, "description": LineField}


class SearchForm(forms.Form):
    q = LineField(label="Find an entry or a clue", required=False, max_length=300)
    category = forms.ModelChoiceField(Category.objects.none(), required=False, empty_label="All")

    def __init__(self, *args: Any, word_list: WordList) -> None:
        super().__init__(*args)
        self.word_list = word_list
        offer_categories(self.fields["category"], word_list)

    def entries(self) -> QuerySet[Entry]:
        entries = Entry.objects.filter(word_list=self.word_list).select_related("category")
        if not self.is_valid():
            return entries.none()
        if category := self.cleaned_data["category"]:
            entries = entries.filter(category=category)
        return entries.matching(self.cleaned_data["q"])


class _RowForm(forms.ModelForm):
    """One row of a table that is edited in place."""

    # The field that must be different in each row, and the one that points to a category.
    name_field: ClassVar[str]
    category_field: ClassVar[str]

    row = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *, categories: Sequence[Category], **options: Any) -> None:
        super().__init__(**options)
        self.initial["row"] = str(self.instance.pk or "")
        for field in self.fields.values():
            is_select = isinstance(field.widget, forms.Select)
            field.widget.attrs.update(
                {"class": "form-select"} if is_select else {"class": "form-control", "dir": "auto"}
            )
        chooser = self.fields[self.category_field]
        offer_categories(chooser, self.instance.word_list)
        # Given ready-made, or each row would fetch them again.
        others = [(each.pk, each.name) for each in categories if each != self.instance]
        chooser.widget.choices = [("", "None"), *others]


class _EntryForm(_RowForm):
    name_field, category_field = "text", "category"

    class Meta:
        model = Entry
        fields = ["text", "clue", "category"]
        field_classes = {"text": LineField, "clue": LineField}
        labels = {"text": "Entry"}


class _CategoryForm(_RowForm):
    name_field, category_field = "name", "fallback"

    class Meta:
        model = Category
        fields = ["name", "least", "most", "fallback"]
        field_classes = {"name": LineField}
        labels = {"name": "Category"}
        help_texts = dict.fromkeys(fields, "")

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.fields["least"].required = False

    def clean_least(self) -> int:
        return self.cleaned_data["least"] or 0

    def clean_most(self) -> int | None:
        least: int = self.cleaned_data.get("least", 0)
        most: int | None = self.cleaned_data["most"]
        if most is not None and most < least:
            raise forms.ValidationError(f"The most cannot be below the least, which is {least}.")
        return most


class RowFormSet(forms.BaseFormSet):
    """Some of a list's rows. Each form names its own, as the list may have changed meanwhile."""

    def __init__(self, data: Any, *, word_list: WordList, shown: Sequence[Any]) -> None:
        super().__init__(data, initial=[{} for _ in shown])
        self.word_list = word_list
        self.model = self.form._meta.model
        self._stored = self.model.objects.filter(word_list=word_list)
        self._categories = list(word_list.categories.all())
        self._rows = self._posted_rows() if self.is_bound else list(shown)

    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        row = self._rows[index] if index is not None and index < len(self._rows) else None
        instance = row or self.model()
        instance.word_list = self.word_list
        return {"instance": instance, "categories": self._categories}

    def clean(self) -> None:
        leaving = {row.pk for row in (*self.saved, *self.deleted)} - {None}
        taken = set(self._stored.exclude(pk__in=leaving).values_list("key", flat=True))
        for form in self._changed_forms:
            if name := form.cleaned_data.get(form.name_field):
                if text_key(name) in taken:
                    form.add_error(form.name_field, f"The list already has “{name}”.")
                taken.add(text_key(name))

    @property
    def saved(self) -> list[Any]:
        return [form.instance for form in self._changed_forms]

    @property
    def deleted(self) -> list[Any]:
        return [f.instance for f in self.forms if f.cleaned_data.get("DELETE") and f.instance.pk]

    @property
    def _changed_forms(self) -> list[_RowForm]:
        return [f for f in self.forms if f.has_changed() and not f.cleaned_data.get("DELETE")]

    def _posted_rows(self) -> list[Any]:
        """None stands for a new row, or for one that has gone and will be made again."""
        posted = [
            self.data.get(f"{self.add_prefix(index)}-row", "")
            for index in range(self.total_form_count())
        ]
        numbers = [row_id(sent) for sent in posted]
        stored = self._stored.in_bulk(numbers)
        return [stored.pop(number, None) for number in numbers]


def _formset(form: type[_RowForm]) -> type[RowFormSet]:
    # Every category and two blank rows, which is more than a page of entries too.
    most = MAX_CATEGORIES + 2
    made = forms.formset_factory(
        form, RowFormSet, extra=2, can_delete=True, max_num=most, absolute_max=most
    )
    assert issubclass(made, RowFormSet)
    return made


EntryFormSet = _formset(_EntryForm)
CategoryFormSet = _formset(_CategoryForm)
