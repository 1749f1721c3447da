from collections.abc import Iterable
from typing import Any

from django import forms

from games.forms.fields import LineField
from games.language import gettext as _
from games.models.players import MAX_PLAYER_NAME_LENGTH
from games.services._results import Winner


class WinnerNamesForm(forms.Form):
    """A box for each win on paper, named by its claim's id."""

    def __init__(self, winners: Iterable[Winner], data: Any = None) -> None:
        super().__init__(data)
        for won in winners:
            if not won.claim.player:
                label = _("Who held card %(number)s", number=won.claim.card)
                self.fields[str(won.claim.pk)] = LineField(
                    required=False,
                    max_length=MAX_PLAYER_NAME_LENGTH,
                    initial=won.name,
                    # So that a stale tab saves only what was typed in it.
                    show_hidden_initial=True,
                    widget=forms.TextInput({"aria-label": label, "class": "form-control"}),
                )

    def names(self) -> dict[int, str]:
        return {int(claim_id): self.cleaned_data[claim_id] for claim_id in self.changed_data}
