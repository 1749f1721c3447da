"""The one editor of entries and categories, for the site and the admin."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.db.models import QuerySet
from django.forms.models import InlineForeignKeyField

from games.forms._changes import Carried, ChangesForm, edits_in
from games.forms._picture_field import PictureField, PictureInput
from games.forms.fields import LineField, offer_categories, row_id
from games.language import gettext as _
from games.language import ngettext, pgettext
from games.language.lazy import gettext_lazy
from games.models import Category, Entry, Upload, WordList
from games.rules.limits import MAX_CATEGORIES, MAX_ENTRIES
from games.rules.pictures import photo_key
from games.rules.wordlists import ENTRY_FIELDS, text_key
from games.services.photos import photo_is_gone

_NOT_IN_THE_LIST = {
    "invalid_choice": gettext_lazy("Select a valid choice. That category is no longer in the list.")
}


class RowForm(ChangesForm):
    """A category or an entry. Its key is no field of the form, so Django would not check it."""

    keyed_field: ClassVar[str]
    category_field: ClassVar[str]
    limit: ClassVar[int]
    # A row of a table is checked with the others, and may have been deleted since it was shown.
    is_row = is_gone = False
    # Why a table cannot save this row until its editor has looked at it again.
    objection = ""

    @property
    def is_ticked_to_delete(self) -> bool:
        return "DELETE" in self.fields and self["DELETE"].data

    def has_changed(self) -> bool:
        return self.is_gone or super().has_changed()

    def clean(self) -> dict[str, Any]:
        super().clean()
        if not self.is_row:
            list_id = getattr(self.cleaned_data.get("word_list"), "pk", self.instance.word_list_id)
            _check_together([self], list_id)
        return self.cleaned_data

    def full_clean(self) -> None:
        super().full_clean()
        if self.objection:
            self.add_error(self.keyed_field, self.objection)


class EntryForm(RowForm):
    """Its fields are the columns of every table of entries."""

    keyed_field, category_field, limit = "text", "category", MAX_ENTRIES

    class Meta:
        model = Entry
        fields = ENTRY_FIELDS
        field_classes = {"text": LineField, "clue": LineField, "picture": PictureField}
        widgets = {"picture": PictureInput}
        labels = {"text": gettext_lazy("Entry")}
        error_messages = {"category": _NOT_IN_THE_LIST}

    def clean_picture(self) -> str:
        """The picker offers only a photo that was just uploaded."""
        picture: str = self.cleaned_data["picture"]
        key = photo_key(picture)
        if (
            key
            and picture != self.instance.picture
            and not Upload.objects.filter(photo=key).exists()
        ):
            raise forms.ValidationError(photo_is_gone(self.cleaned_data.get("text", "")))
        return picture


class CategoryForm(RowForm):
    keyed_field, category_field, limit = "name", "fallback", MAX_CATEGORIES

    class Meta:
        model = Category
        fields = ("name", "least", "most", "fallback")
        field_classes = {"name": LineField}
        labels = {"name": gettext_lazy("Category")}
        error_messages = {"fallback": _NOT_IN_THE_LIST}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if "least" in self.fields:
            self.fields["least"].required = False

    def clean_least(self) -> int:
        return self.cleaned_data["least"] or 0

    def clean_most(self) -> int | None:
        most: int | None = self.cleaned_data["most"]
        if most is not None and most < self.cleaned_data.get("least", 0):
            raise forms.ValidationError(_("The most cannot be below the least."))
        return most


def _check_together(rows: Sequence[RowForm], list_id: int | None) -> None:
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
        if not text or row.is_ticked_to_delete:
            continue
        if (key := text_key(text)) in taken:
            row.add_error(field, _("The list already has “%(text)s”.", text=text))
        elif key in typed:
            row.add_error(field, _("“%(text)s” is on this page twice.", text=text))
        typed.add(key)
    if len(taken | typed) > limit:
        raise forms.ValidationError(model.describe_limit(limit))


class Rows(forms.BaseInlineFormSet):
    """The categories of a list, or the entries of a list or a category.

    Each posted row names its own id, as the list may have changed since the page was opened.
    """

    forms: list[RowForm]  # type: ignore[assignment]
    _id_names: ClassVar[tuple[str, ...]] = ("id",)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._put_back = range(0)
        self._left_deleted = 0
        if self.is_bound:
            self._sent = self._split_data()
            self._queryset = self._find_stored([row_id(row["id"]) for row in self._sent])
            counts = self.management_form
            # Otherwise Django reports what is wrong with the counts, and nothing is saved.
            if counts.is_valid() and counts.cleaned_data["TOTAL_FORMS"] == len(self._sent):
                self._renumber()

    @property
    def word_list(self) -> WordList:
        parent: WordList | Category = self.instance
        return parent.word_list if isinstance(parent, Category) else parent

    @property
    def remark(self) -> str:
        """For after a save, if the page showed rows that had gone and that it did not change."""
        if not self._left_deleted:
            return ""
        return ngettext(
            "Someone else had deleted %(count)s row of that page, and it stays deleted.",
            "Someone else had deleted %(count)s rows of that page, and they stay deleted.",
            self._left_deleted,
        )

    def _split_data(self) -> list[dict[str, str]]:
        by_prefix: dict[str, dict[str, str]] = defaultdict(dict)
        for key, value in self.data.items():
            prefix, _dash, name = key.rpartition("-")
            by_prefix[prefix][name] = value
        rows = [by_prefix[self.add_prefix(n)] for n in range(self.total_form_count())]
        for row in rows:
            row["id"] = str(next((row[name] for name in self._id_names if name in row), "") or "")
        return rows

    def _find_stored(self, ids: list[int]) -> QuerySet:
        assert self.queryset is not None
        # An entry that has left this category is still in the list.
        rows = self.word_list.entries if isinstance(self.instance, Category) else self.queryset
        return rows.filter(pk__in=ids)

    def _renumber(self) -> None:
        """Django takes the first rows to be stored ones, so any that has gone must make way."""
        stored = {str(row.pk) for row in self._queryset}
        kept, put_back, new = [], [], []
        for row in self._sent:
            if row["id"] in stored:
                stored.remove(row["id"])
                kept.append(row)
            elif not row["id"]:
                new.append(row)
            elif row.get("DELETE"):
                continue
            elif edits_in(row, ""):
                put_back.append(row | {"id": ""})
            else:
                self._left_deleted += 1
        self._sent = [*kept, *put_back, *new]
        self._put_back = range(len(kept), len(kept) + len(put_back))
        counts = self.management_form.cleaned_data
        counts |= {"TOTAL_FORMS": len(self._sent), "INITIAL_FORMS": len(kept)}
        self.data = {f"{self.prefix}-{name}": count for name, count in counts.items()}
        self.data |= {f"{self.add_prefix(n)}-id": row["id"] for n, row in enumerate(kept)}
        del self.management_form

    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        options = super().get_form_kwargs(index)
        if index is not None and self.is_bound:
            row = self._sent[index] | dict.fromkeys(self._id_names, self._sent[index]["id"])
            data = {f"{self.add_prefix(index)}-{name}": value for name, value in row.items()}
            # A row that was left alone is neither checked nor saved.
            options |= {"data": data, "empty_permitted": True}
        return options

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        form.is_row, form.is_gone = True, index in self._put_back
        form.objection = self._objection_to(form)
        row = form.instance
        form.fields |= {name: Carried(initial=row.pk) for name in self._id_names}
        if isinstance(self.instance, Category):
            row.word_list_id = self.instance.word_list_id
            if row.pk and row.category_id != self.instance.pk:
                form.fields["category"] = InlineForeignKeyField(row.category)
        elif chooser := form.fields.get(form.category_field):
            offer_categories(chooser, self.instance)
            # Given ready-made, or each row would fetch them again.
            others = [(each.pk, each.name) for each in self._categories if each != row]
            chooser.widget = forms.Select(choices=[("", pgettext("category", "None")), *others])
        for field in form.fields.values():
            field.widget.attrs["autocomplete"] = "off"
            if not field.widget.is_hidden:
                field.widget.attrs["aria-label"] = field.label

    def _objection_to(self, form: RowForm) -> str:
        if form.is_gone and not self.max_num:
            return _(
                "Someone else deleted this row while you were editing, and you may not add one."
            )
        if form.is_gone:
            return _(
                "Someone else deleted this row while you were editing. "
                "Save again to put it back as you have it here."
            )
        if form.is_ticked_to_delete and form.changed_elsewhere:
            return _(
                "Someone else changed this row while you were editing. "
                "Save again to delete it all the same."
            )
        return ""

    @cached_property
    def _categories(self) -> QuerySet[Category]:
        return Category.objects.filter(word_list=self.word_list.pk)

    def _should_delete_form(self, form: Any) -> bool:
        return form.is_ticked_to_delete and not form.objection

    def clean(self) -> None:
        super().clean()
        _check_together(self.forms, self.word_list.pk)
