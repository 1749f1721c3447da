from django import forms

from games.language import gettext as _
from games.rules.limits import MAX_ENTRIES

# One name a line. Any file system's name is shorter, so what goes is the start of a deep path.
_MOST_OF_A_PATH = 300


class SoundFilesForm(forms.Form):
    names = forms.CharField(strip=False)

    def clean_names(self) -> list[str]:
        names = self.cleaned_data["names"].replace("\r\n", "\n").split("\n")
        if len(names) > MAX_ENTRIES:
            raise forms.ValidationError(
                _("Choose a folder of at most %(most)s sound files.", most=MAX_ENTRIES)
            )
        return [name[-_MOST_OF_A_PATH:] for name in names]
