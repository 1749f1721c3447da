import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.db.models import QuerySet

from games.forms._changes import ChangesForm
from games.forms._rows import CategoryForm, EntryForm, RowForm, Rows
from games.forms.fields import LineField, offer_categories
from games.forms.importing import ListSourceForm
from games.language.lazy import gettext_lazy, pgettext_lazy
from games.models import Category, Entry, WordList
from games.rules.limits import MAX_CATEGORIES, MAX_NAME_LENGTH
from games.rules.wordlists import Pool, text_key


class NewListForm(ListSourceForm):
    name = LineField(label=gettext_lazy("Name"), max_length=MAX_NAME_LENGTH, required=False)

    def pool(self) -> Pool:
        assert self.reading
        name = self.cleaned_data["name"] or self.reading.pool.name
        return replace(self.reading.pool, name=name)


class AdditionForm(ListSourceForm):
    asks_language = False

    category = forms.ModelChoiceField(
        Category.objects.none(),
        required=False,
        empty_label=gettext_lazy("No category"),
        label=gettext_lazy("Put entries that have no category in"),
    )

    def __init__(self, *args: Any, word_list: WordList, **options: Any) -> None:
        super().__init__(*args, **options)
        offer_categories(self.fields["category"], word_list)


class DetailsForm(ChangesForm):
    class Meta:
        model = WordList
        fields = ["name", "description", "language"]
        field_classes = {"name": LineField, "description": LineField}


class LibrarySearchForm(forms.Form):
    q = LineField(label=gettext_lazy("Find a list or a word"), required=False, max_length=100)

    def words(self) -> list[str]:
        """Keys to look for. Without their endings, "cows" finds "cow" and "valentines" the day."""
        key = text_key(self.cleaned_data["q"]) if self.is_valid() else ""
        words = re.sub("['’“”\",]", " ", key).split()
        # Every list is for bingo, and none says so.
        return [word.removesuffix("s") if word[3:] else word for word in words if word != "bingo"]


class SearchForm(forms.Form):
    q = LineField(label=gettext_lazy("Find an entry or a clue"), required=False, max_length=300)
    category = forms.ModelChoiceField(
        Category.objects.none(),
        label=gettext_lazy("Category"),
        required=False,
        empty_label=pgettext_lazy("categories", "All"),
    )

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


class RowFormSet(Rows):
    """The editor on the site's own pages, with some of a list's rows in it."""

    model: type[Entry | Category]
    _id_names = ("row", "id")

    def __init__(self, data: Any, *, word_list: WordList, shown: Sequence[Any]) -> None:
        self._shown = shown
        super().__init__(data, instance=word_list, prefix="form")

    def get_queryset(self) -> Any:
        return super().get_queryset() if self.is_bound else self._shown

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        for field in form.fields.values():
            # The page explains its columns once, above them.
            field.help_text = ""
            if isinstance(field.widget, forms.Select):
                field.widget.attrs["class"] = "form-select"
            elif isinstance(field.widget, forms.TextInput | forms.NumberInput):
                field.widget.attrs |= {"class": "form-control", "dir": "auto"}

    @property
    def saved(self) -> list[Any]:
        return [f.instance for f in self.forms if f.has_changed() and not f.is_ticked_to_delete]

    @property
    def deleted(self) -> list[Any]:
        return [f.instance for f in self.forms if f.is_ticked_to_delete and f.instance.pk]


def _formset(form: type[RowForm]) -> type[RowFormSet]:
    # Every category and two blank rows, which is more than a page of entries too.
    most = MAX_CATEGORIES + 2
    made = forms.inlineformset_factory(
        WordList, form._meta.model, form, RowFormSet, extra=2, max_num=most, absolute_max=most
    )
    assert issubclass(made, RowFormSet)
    return made


EntryFormSet = _formset(EntryForm)
CategoryFormSet = _formset(CategoryForm)
