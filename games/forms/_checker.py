from django import forms

from games.forms.fields import LineField
from games.forms.rooms import row_id_field
from games.language.lazy import gettext_lazy
from games.models.players import MAX_PLAYER_NAME_LENGTH


class PassedWinForm(forms.Form):
    name = LineField(
        label=gettext_lazy("The winner’s name"),
        max_length=MAX_PLAYER_NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )
    round_id = row_id_field()
    stage = forms.IntegerField(min_value=0)
