from django import forms


class MoveForm(forms.Form):
    """A button pressed at the table."""

    move = forms.ChoiceField(
        choices=[
            (move, move) for move in ("deal", "higher", "lower", "leave", "show-odds", "hide-odds")
        ]
    )
    step = forms.CharField(max_length=40)
