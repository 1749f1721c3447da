"""Choosing among the lists that a curator may open, and among one list's categories."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from games.forms.fields import row_id
from games.language import pgettext
from games.models import Category, WordList
from games.rules.wordlists import text_key

LIST_FILTER = "word_list__id__exact"
_NAME_SHOWN = 40


def list_labels(request: HttpRequest) -> dict[int, str]:
    """Short names, with the slug after any that would read like another."""
    lists = WordList.objects.curated_by(request.user).values_list("pk", "name", "slug")
    short = [(pk, Truncator(name).chars(_NAME_SHOWN), slug) for pk, name, slug in lists]
    uses = Counter(text_key(name) for _pk, name, _slug in short)
    return {
        pk: pgettext("a list", "%(name)s (%(slug)s)", name=name, slug=slug)
        if uses[text_key(name)] > 1
        else name
        for pk, name, slug in short
    }


class Lists(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        return list(list_labels(request).items())

    def has_output(self) -> bool:
        # Django does not apply a filter that it does not show.
        return True

    def choices(self, changelist: Any) -> Iterator[Any]:
        # A category of one list would hide every entry of the next.
        filters = changelist.filter_params
        changelist.filter_params = {
            name: value for name, value in filters.items() if not name.startswith("category__")
        }
        choices = list(super().choices(changelist))
        changelist.filter_params = filters
        return iter(choices)


class CategoriesOfTheList(admin.RelatedFieldListFilter):
    """Offered once a list is chosen, since all lists' categories together would be no help."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        chosen = row_id(request.GET.get(LIST_FILTER, ""))
        word_list = WordList.objects.curated_by(request.user).filter(pk=chosen)
        return list(Category.objects.filter(word_list__in=word_list).values_list("pk", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet | None:
        offered = {str(pk) for pk, _name in self.lookup_choices}
        # A bookmark can name a category that has gone, or is another list's.
        if self.lookup_val and offered.isdisjoint(self.lookup_val):
            return queryset
        return super().queryset(request, queryset)
