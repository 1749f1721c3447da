import base64
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from games.importing import Choices, Reading, Separator, read_file, read_text
from games.importing.choices import ALL_COLUMNS, NO_COLUMN
from games.importing.reader import TOO_LARGE
from games.importing.wording import shortened, tidy
from games.rules.errors import RefusalError
from games.rules.limits import MAX_UPLOAD_BYTES

_AUTOMATIC = ("", "Automatic")
_NOTES_SHOWN = 12
_HEADERS = {"yes": True, "no": False}


@dataclass(frozen=True)
class _Upload:
    """A file, which goes back to the browser in a hidden field because a file input cannot."""

    name: str
    data: bytes

    def packed(self) -> str:
        return f"{base64.urlsafe_b64encode(self.data).decode()}:{self.name}"


def _choice_field(label: str) -> forms.CharField:
    # Not a ChoiceField: the options depend on the source, and the reader checks the value.
    return forms.CharField(label=label, required=False, max_length=100, widget=forms.Select)


class ListSourceForm(forms.Form):
    """A pasted or uploaded list. After validation, `reading` is what the reader made of it.

    Subclass it, or use it beside another form. Bind it to `request.POST, request.FILES`.
    `reading` is set whenever the source could be read, even if another field is wrong. With
    `source_required=False` (an argument, or a class attribute) an empty source is valid and
    leaves `reading` as None. A file is read in place of the text. A page embeds it like this:

        {% block head %}{% include "importing/_head.html" %}{% endblock %}  (it includes htmx)

        <form method="post" enctype="multipart/form-data">
          {% csrf_token %}
          {% include "importing/_source.html" with form=form %}
          {% include "importing/_live_reading.html" with form=form %}
        </form>

    `_live_reading.html` refreshes itself from the stock endpoint, which expects no prefix. To
    use an endpoint of its own, a page puts `_reading.html` in an element that it swaps itself:

        <div hx-post="…" hx-encoding="multipart/form-data" hx-sync="this:replace"
             hx-trigger="list-changed from:closest form">
          {% include "importing/_reading.html" with form=form %}
        </div>

    `list-changed` bubbles up to the form after a pause in typing, and when the file or a choice
    changes. `_reading.html` must be inside the form, on every page that has `_source.html` and
    can come back with errors: it shows the source's errors and holds the kept file.
    """

    source_required = True
    asks_language = True
    request: HttpRequest | None = None
    max_bytes = MAX_UPLOAD_BYTES
    too_large = TOO_LARGE

    # Not a CharField, which would strip the first line's tabs and refuse a stray NUL.
    text = forms.Field(label="Paste your list", required=False, widget=forms.Textarea)
    file = forms.FileField(label="Or choose a file", required=False, allow_empty_file=True)
    kept_file = forms.CharField(required=False, widget=forms.HiddenInput)
    notes_seen = forms.Field(required=False, widget=forms.HiddenInput)
    forget_file = forms.BooleanField(label="Remove this file", required=False)
    separator = forms.TypedChoiceField(
        choices=[_AUTOMATIC, *((each.value, each.label) for each in Separator)],
        coerce=Separator,
        empty_value=None,
        required=False,
    )
    sheet = _choice_field("Sheet")
    column = _choice_field("Entries")
    clue_column = _choice_field("Clues")
    category_column = _choice_field("Categories")
    header = forms.ChoiceField(
        label="First row",
        choices=[_AUTOMATIC, ("yes", "Is a header"), ("no", "Is not a header")],
        required=False,
    )

    def __init__(
        self,
        *args: Any,
        source_required: bool | None = None,
        request: HttpRequest | None = None,
        **options: Any,
    ) -> None:
        super().__init__(*args, **options)
        self.request = request or self.request
        if source_required is not None:
            self.source_required = source_required
        self.reading: Reading | None = None
        self.upload: _Upload | None = None

    def clean(self) -> dict[str, Any]:
        text = self.cleaned_data.get("text") or ""
        try:
            self.upload = self._find_upload()
            if self.upload:
                data, name = self.upload.data, self.upload.name
                self.reading = read_file(data, filename=name, choices=self._choices())
            elif text.strip():
                self.reading = read_text(text, choices=self._choices())
            elif self.source_required:
                raise RefusalError("Paste a list, or choose a file.")
        except RefusalError as error:
            from_file = self.upload or self.cleaned_data.get("file")
            self.add_error("file" if from_file else "text", str(error))
        return self.cleaned_data

    @property
    def source_errors(self) -> list[str]:
        names = ("text", "file", "kept_file")
        return [str(error) for name in names for error in self.errors.get(name, ())]

    @property
    def unseen_notes(self) -> str:
        """What was merged, assumed or skipped, unless a preview has shown just that."""
        if not self.reading or self.cleaned_data.get("notes_seen") == self.reading.notes_checksum:
            return ""
        notes = self.reading.notes
        more = [f"And {len(notes) - _NOTES_SHOWN:,} more."] if len(notes) > _NOTES_SHOWN else []
        return " ".join([*notes[:_NOTES_SHOWN], *more])

    @property
    def entries_shown(self) -> int:
        """Enough to show how the list was read, without pushing the rest of the form away."""
        return 8 if self.reading and self.reading.pool.has_clues else 24

    @property
    def is_adjusted(self) -> bool:
        return any(control.value() for control in self.controls)

    @property
    def controls(self) -> list[forms.BoundField]:
        """The choices that apply to this source, and any that is set, so that it can be unset."""
        reading = self.reading
        columns = [(str(n), label) for n, label in enumerate(reading.columns, 1)] if reading else []
        sheets = [(name, name) for name in reading.sheets] if reading else []
        self._offer("sheet", sheets)
        self._offer("column", [*columns, (ALL_COLUMNS, "Every cell")])
        self._offer("clue_column", [*columns, (NO_COLUMN, "None")])
        self._offer("category_column", [*columns, (NO_COLUMN, "None")])
        applies = {
            "separator": not reading or reading.separator is not None,
            "sheet": len(sheets) > 1,
            **dict.fromkeys(("column", "clue_column", "category_column"), len(columns) > 1),
            "header": reading is not None,
        }
        return [self[name] for name, shown in applies.items() if shown or self[name].value()]

    def _offer(self, name: str, options: list[tuple[str, str]]) -> None:
        chosen = self[name].value()
        if chosen and chosen not in dict(options):
            options = [*options, (chosen, shortened(chosen))]
        self.fields[name].widget.choices = [_AUTOMATIC, *options]

    def _choices(self) -> Choices:
        chosen = self.cleaned_data
        return Choices(
            separator=chosen.get("separator"),
            column=chosen.get("column", ""),
            clue_column=chosen.get("clue_column", ""),
            category_column=chosen.get("category_column", ""),
            header=_HEADERS.get(chosen.get("header", "")),
            sheet=chosen.get("sheet", ""),
        )

    def _find_upload(self) -> _Upload | None:
        fresh: UploadedFile | None = self.cleaned_data.get("file")
        if fresh:
            if (fresh.size or 0) > MAX_UPLOAD_BYTES:
                raise RefusalError(TOO_LARGE)
            fresh.seek(0)
            return _Upload(tidy(fresh.name or ""), fresh.read())
        if not self.cleaned_data.get("kept_file") or self.cleaned_data.get("forget_file"):
            return None
        packed, _, name = self.cleaned_data["kept_file"].partition(":")
        try:
            return _Upload(tidy(name[:255]), base64.urlsafe_b64decode(packed))
        except ValueError:
            raise RefusalError("The file was damaged on its way. Choose it again.") from None
