from collections.abc import Mapping
from typing import Any

from django import forms

from games.forms.fields import LineField
from games.language.lazy import gettext_lazy
from games.models import Room
from games.rules.limits import MAX_SAYING_LENGTH

_BALL = "ball_"


class SayingsForm(forms.Form):
    in_use = forms.BooleanField(
        label=gettext_lazy("Show and say these with each ball"), required=False, initial=True
    )

    def __init__(self, room: Room, sayings: Mapping[str, str], data: Any = None) -> None:
        super().__init__(data, initial={"in_use": room.uses_sayings or not room.sayings})
        for ball in room.card_set.items:
            self.fields[f"{_BALL}{ball}"] = LineField(
                label=room.card_set.faces.of(ball).name,
                initial=sayings.get(str(ball), ""),
                required=False,
                max_length=MAX_SAYING_LENGTH,
                # So that a tab saves only what was changed in it.
                show_hidden_initial=True,
                widget=forms.TextInput({"class": "form-control", "dir": "auto"}),
            )

    def balls(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(_BALL)]

    def changed(self) -> dict[str, str]:
        names = (name for name in self.changed_data if name.startswith(_BALL))
        return {name.removeprefix(_BALL): self.cleaned_data[name] for name in names}
