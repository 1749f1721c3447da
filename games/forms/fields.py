from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser

from games.importing.wording import tidy
from games.models import Category, User, WordList
from games.models._shelves import shelves


class LineField(forms.CharField):
    """Cleaned as the reader cleans, so that what is typed here exports and imports unchanged."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


def row_id(sent: str) -> int:
    """The id that a request names, or 0, which no row has, if no database could hold it."""
    return int(sent) if sent.isdecimal() and len(sent) < 19 else 0


def offer_lists(field: forms.Field, user: User | AnonymousUser) -> None:
    """Let a field choose among the lists that a user can open, grouped as the library is."""
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = lists = WordList.objects.visible_to(user)
    field.widget.choices = lambda: [
        ("", field.empty_label),
        *(
            (shelf.label, [(each.slug, each.name) for each in shelf.lists])
            for shelf in shelves(lists, user.pk)
        ),
    ]


def offer_categories(field: forms.Field, word_list: WordList) -> None:
    """Let a field choose among one list's categories. An unsaved list has none."""
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = Category.objects.filter(word_list=word_list.pk)
