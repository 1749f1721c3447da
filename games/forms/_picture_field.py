"""One picture, chosen in the dialogue that `pictures/_picker.html` puts on the page."""

from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.language import gettext as _
from games.pictures import built_in
from games.rules.pictures import photo_key


def known_picture(sent: object) -> str:
    """In its stored spelling, or empty if it is neither a built-in picture nor a photo's key."""
    if not isinstance(sent, str):
        return ""
    return sent if photo_key(sent) else built_in(sent)


class PictureInput(forms.Widget):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        context = {
            "name": name,
            "picture": known_picture(value),
            "attrs": self.attrs | (attrs or {}),
        }
        return render_to_string("pictures/_input.html", context)


class PictureField(forms.CharField):
    """Whether the sender may use a photo is for the form to say."""

    widget = PictureInput

    def to_python(self, value: Any) -> str:
        if not (sent := super().to_python(value)):
            return ""
        if not (picture := known_picture(sent)):
            raise forms.ValidationError(_("There is no such picture. Choose another."))
        return picture
