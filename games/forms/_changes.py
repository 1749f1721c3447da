"""A form that saves only what was changed on its page. See docs/internals/editor.md."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.db import models
from django.http import QueryDict

from games.language import gettext as _
from games.models import Category, Entry, WordList
from games.rules.pictures import photo_key

AS_SHOWN = "as_shown"


class Carried(forms.Field):
    """Goes to the browser and back, and is nobody's change."""

    widget = forms.HiddenInput

    def __init__(self, **options: Any) -> None:
        super().__init__(label="", required=False, **options)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


class ChangesForm(forms.ModelForm):
    """Carries the values that its page showed, and so can tell whose change each difference is.

    Binding brings the data up to date: a field that was left alone takes the stored value. From
    there on it is an ordinary form, except that a field which both sides changed is an error once.
    """

    as_shown = Carried()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        names = [field.name for field in self.instance._meta.fields if field.name in self.fields]
        self._stored = {name: _as_text(self.initial.get(name)) for name in names}
        self.changed_elsewhere: list[str] = []
        self._conflicts: list[str] = []
        self.initial[AS_SHOWN] = urlencode(self._stored)
        for name in (*names, AS_SHOWN):
            # Or Back would refill the boxes by position, on a page whose rows have moved up.
            self.fields[name].widget.attrs["autocomplete"] = "off"
        if self.is_bound and self.instance.pk:
            self._merge()

    def _merge(self) -> None:
        data = self.data = self.data.copy()  # type: ignore[attr-defined]
        shown = dict(parse_qsl(data.get(self.add_prefix(AS_SHOWN), ""), keep_blank_values=True))
        for name, stored in self._stored.items():
            field, key = self.fields[name], self.add_prefix(name)
            before = shown.get(name, stored)
            typed = field.widget.value_from_datadict(data, self.files, key)
            is_omitted = field.widget.value_omitted_from_data(data, self.files, key)
            if before != stored:
                self.changed_elsewhere.append(name)
            if is_omitted or _as_text(typed) == before:
                data[key] = stored
            elif before != stored and field.has_changed(self.initial[name], typed):
                self._conflicts.append(name)
        data[self.add_prefix(AS_SHOWN)] = self.initial[AS_SHOWN]

    def full_clean(self) -> None:
        # Worded first, because cleaning writes what was typed over what is stored.
        conflicts = {name: self._describe_conflict(name) for name in self._conflicts}
        super().full_clean()
        for name, sentence in conflicts.items():
            self.add_error(name, sentence)

    def _describe_conflict(self, name: str) -> str:
        theirs = getattr(self.instance, name)
        theirs = _("Photo") if photo_key(str(theirs)) else theirs
        if theirs in (None, ""):
            return _(
                "Someone else emptied this while you were editing. "
                "Save again to put yours in its place."
            )
        return _(
            "Someone else changed this to “%(theirs)s” while you were editing. "
            "Save again to put yours in its place.",
            theirs=str(theirs),
        )


def edits_in(data: QueryDict | dict[str, str], prefix: str) -> dict[str, str]:
    """What was changed in one form of a page, for when its row is no longer there to ask."""
    shown = parse_qsl(data.get(prefix + AS_SHOWN, ""), keep_blank_values=True)
    return {name: typed for name, was in shown if (typed := data.get(prefix + name, was)) != was}


def words_typed_in(data: QueryDict) -> list[str]:
    """The same for all the forms of a page, without the ids and numbers."""
    fields = [field for model in (WordList, Category, Entry) for field in model._meta.fields]
    worded = {field.name for field in fields if isinstance(field, models.CharField)} - {"picture"}
    prefixes = [key.removesuffix(AS_SHOWN) for key in data if key.endswith(AS_SHOWN)]
    edits = (edit for prefix in prefixes for edit in edits_in(data, prefix).items())
    return [typed for name, typed in edits if typed and name in worded]


def _as_text(value: object) -> str:
    """As a browser sends it."""
    if isinstance(value, bool):
        return "on" if value else ""
    return "" if value is None else str(value)
