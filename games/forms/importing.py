import base64
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.utils.functional import lazy

from games.forms._corrections import CorrectionsForm
from games.forms._pictures import PicturesForm
from games.importing import Reading, read_file, read_text
from games.importing.reader import too_large
from games.importing.reading import LayoutError
from games.importing.wording import tidy
from games.language import gettext as _
from games.language import ngettext
from games.language.lazy import gettext_lazy
from games.rules.errors import RefusalError
from games.rules.limits import MAX_UPLOAD_BYTES
from games.rules.wordlists import Pool

_NOTES_SHOWN = 12


@dataclass(frozen=True)
class _Upload:
    """A file, which goes back to the browser in a hidden field because a file input cannot."""

    name: str
    data: bytes

    def packed(self) -> str:
        return f"{base64.urlsafe_b64encode(self.data).decode()}:{self.name}"


def _blank_reading(language: str) -> Reading:
    pool = Pool((), language=language) if language else Pool(())
    return Reading(pool, remarks=(), repeats=(), skipped=(), separator=None, columns=(), sheets=())


class ListSourceForm(PicturesForm, CorrectionsForm):
    """A pasted or uploaded list. After validation, `reading` is what the reader made of it.

    Subclass it, or use it beside another form. Bind it to `request.POST, request.FILES`.
    `reading` is set whenever the source could be read, even if another field is wrong. With
    `source_required=False` (an argument, or a class attribute) an empty source is valid and
    leaves `reading` as None. A file is read in place of the text. Given the `request`, the list
    starts in the browser's language. A page embeds it like this:

        {% block head %}{% include "importing/_head.html" %}{% endblock %}  (it includes htmx)

        <form method="post" enctype="multipart/form-data">
          {% csrf_token %}
          {% include "importing/_source.html" with form=form %}
          {% include "importing/_live_reading.html" with form=form %}
          {% include "pictures/_panel.html" with form=form %}
        </form>

    `_live_reading.html` refreshes itself from the stock endpoint, which expects no prefix. To
    use an endpoint of its own, a page puts `_reading.html` in an element that it swaps itself:

        <div hx-post="…" hx-encoding="multipart/form-data" hx-sync="this:replace"
             hx-trigger="list-changed from:closest form">
          {% include "importing/_reading.html" with form=form %}
        </div>

    `list-changed` bubbles up to the form after a pause in typing, and when the file or a choice
    changes. `_reading.html` must be inside the form, on every page that has `_source.html` and
    can come back with errors: it shows the source's errors and holds the kept file. It also shows
    doubtful guesses, unless `doubts_apart` says that the page includes `_doubts.html` elsewhere.
    """

    source_required = True
    request: HttpRequest | None = None
    max_bytes = MAX_UPLOAD_BYTES
    too_large = lazy(too_large, str)()

    # Not a CharField, which would strip the first line's tabs and refuse a stray NUL.
    text = forms.Field(label=gettext_lazy("Paste your list"), required=False, widget=forms.Textarea)
    file = forms.FileField(
        label=gettext_lazy("Or choose a file"), required=False, allow_empty_file=True
    )
    kept_file = forms.CharField(required=False, widget=forms.HiddenInput)
    notes_seen = forms.Field(required=False, widget=forms.HiddenInput)
    forget_file = forms.BooleanField(label=gettext_lazy("Remove this file"), required=False)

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
        choices = self._choices(
            self.request.headers.get("Accept-Language", "") if self.request else ""
        )
        try:
            self.upload = self._find_upload()
            if self.upload:
                data, name = self.upload.data, self.upload.name
                self.reading = read_file(data, filename=name, choices=choices)
            elif text.strip():
                self.reading = read_text(text, choices=choices)
            elif self.photos:
                language = choices.language or next(iter(choices.likely_languages), "")
                self.reading = _blank_reading(language)
            elif self.source_required:
                raise RefusalError(_("Paste a list, or choose a file."))
        except RefusalError as error:
            self.layout = error.layout if isinstance(error, LayoutError) else self.layout
            from_file = self.upload or self.cleaned_data.get("file")
            self.add_error("file" if from_file else "text", str(error))
        if self.reading:
            self.layout, self.language_found = self.reading.layout, self.reading.pool.language
        if self.reading and self.uses_source:
            self.reading = replace(self.reading, pool=self.add_pictures(self.reading.pool))
        return self.cleaned_data

    @property
    def uses_source(self) -> bool:
        """Whether the paste or the file is the list that the form is about."""
        return True

    @property
    def source_errors(self) -> list[str]:
        names = ("text", "file", "kept_file")
        return [str(error) for name in names for error in self.errors.get(name, ())]

    @property
    def unseen_notes(self) -> str:
        """What was merged, assumed or skipped, unless a preview has shown just that."""
        notes = self.picture_notes.copy()
        if self.reading and self.cleaned_data.get("notes_seen") != self.reading.notes_checksum:
            notes += self.reading.notes
        rest = len(notes) - _NOTES_SHOWN
        more = [ngettext("And %(count)s more.", "And %(count)s more.", rest)] if rest > 0 else []
        return " ".join([*notes[:_NOTES_SHOWN], *more])

    @property
    def plain_remarks(self) -> list[str]:
        """Those that are not shown as doubts."""
        reading = self.reading
        return [each for each in reading.remarks if each not in reading.doubts] if reading else []

    @property
    def entries_shown(self) -> int:
        """Enough to show how the list was read, without pushing the rest of the form away."""
        return 8 if self.reading and self.reading.pool.has_clues else 24

    def _find_upload(self) -> _Upload | None:
        fresh: UploadedFile | None = self.cleaned_data.get("file")
        if fresh:
            if (fresh.size or 0) > MAX_UPLOAD_BYTES:
                raise RefusalError(too_large())
            fresh.seek(0)
            return _Upload(tidy(fresh.name or ""), fresh.read())
        if not self.cleaned_data.get("kept_file") or self.cleaned_data.get("forget_file"):
            return None
        packed, _colon, name = self.cleaned_data["kept_file"].partition(":")
        try:
            return _Upload(tidy(name[:255]), base64.urlsafe_b64decode(packed))
        except ValueError:
            raise RefusalError(_("The file was damaged on its way. Choose it again.")) from None
