"""The fields for what is written or shown on a card, which are too long for an address."""

from typing import Any

from django import forms

from games.forms._picture_field import PictureField
from games.forms.fields import LineField
from games.importing._names import read_names
from games.language import gettext as _
from games.language.lazy import gettext_lazy
from games.models import Photo
from games.models.keepers import Keeper
from games.rules._extras import split_heading
from games.rules.cards import Grid
from games.rules.errors import RefusalError
from games.rules.limits import MAX_HEADING_LENGTH, MAX_INSTRUCTIONS_LENGTH
from games.rules.pictures import photo_key

_NOBODY = Keeper()


class ExtrasForm(forms.Form):
    """A logo must be a picture that `keeper` may see, and a heading must fit any `grid` given."""

    # Not a CharField, which would strip the first line's tabs.
    names = forms.Field(
        label=gettext_lazy("Names"),
        required=False,
        widget=forms.Textarea({"rows": 3, "dir": "auto", "spellcheck": "false"}),
        help_text=gettext_lazy("Paste a class list, and each name gets a card of its own."),
    )
    heading = LineField(
        label=gettext_lazy("Column headings"),
        # Room for the nine of a ticket. Each has a limit of its own.
        max_length=10 * MAX_HEADING_LENGTH,
        required=False,
        widget=forms.TextInput({"dir": "auto"}),
        help_text=gettext_lazy("A letter a column, as in MERRY, or words with commas between."),
    )
    instructions = LineField(
        label=gettext_lazy("Instructions"),
        max_length=MAX_INSTRUCTIONS_LENGTH,
        required=False,
        widget=forms.TextInput({"dir": "auto"}),
    )
    logo = PictureField(label=gettext_lazy("Logo"), required=False)

    def __init__(
        self, *args: Any, keeper: Keeper = _NOBODY, grid: Grid | None = None, **options: Any
    ) -> None:
        super().__init__(*args, **options)
        self._keeper = keeper
        self._grid = grid

    def clean_names(self) -> list[str]:
        try:
            return read_names(self.cleaned_data["names"] or "")
        except RefusalError as error:
            raise forms.ValidationError(str(error)) from None

    def clean_heading(self) -> str:
        heading: str = self.cleaned_data["heading"]
        try:
            if heading and self._grid:
                split_heading(heading, self._grid)
        except RefusalError as error:
            raise forms.ValidationError(str(error)) from None
        return heading

    def clean_logo(self) -> str:
        logo: str = self.cleaned_data["logo"]
        key = photo_key(logo)
        if key and not Photo.objects.visible_to(self._keeper).filter(key=key).exists():
            raise forms.ValidationError(_("The logo’s photo is no longer here. Add it again."))
        return logo
