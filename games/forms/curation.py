"""The admin's forms for lists, categories and entries."""

from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from games.forms._changes import ChangesForm
from games.forms._rows import CategoryForm, EntryForm, Rows
from games.forms.fields import LineField, offer_categories
from games.forms.importing import ListSourceForm
from games.language import gettext as _
from games.language.lazy import gettext_lazy
from games.models import Category, User, WordList
from games.rules.errors import RefusalError
from games.rules.wordlists import Pool, text_key
from games.services.wordlists import RESERVED_SLUGS, check_addition

_ENTRIES_A_PAGE = 50
_UNCHOSEN = "unchosen"


class CuratedListForm(ListSourceForm, ChangesForm):
    source_required = False
    # The list has a field of its own for that.
    asks_language = False
    curator: ClassVar[User]

    into = forms.ModelChoiceField(
        Category.objects.none(),
        label=gettext_lazy("Put entries that have no category in"),
        required=False,
        empty_label=gettext_lazy("No category"),
    )

    class Meta:
        model = WordList
        fields = [
            "name",
            "slug",
            "description",
            "language",
            "theme",
            "sign_line",
            "is_public",
            "topic",
            "is_featured",
            "owner",
        ]
        field_classes = {"name": LineField, "description": LineField}
        help_texts = {
            "slug": gettext_lazy(
                "The list's name in addresses and commands. Empty to have one made."
            )
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        offer_categories(self.fields["into"], self.instance)
        if "slug" in self.fields:
            self.fields["slug"].required = False

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"]
        if slug in RESERVED_SLUGS:
            raise forms.ValidationError(
                _("Another page has the address “%(slug)s”. Choose another.", slug=slug)
            )
        return slug

    def clean(self) -> dict[str, Any]:
        forms.ModelForm.clean(self)
        super().clean()
        if self.reading:
            try:
                self._check_paste(self.reading.pool)
            except RefusalError as error:
                self.add_error("text", str(error))
        return self.cleaned_data

    def _check_paste(self, pool: Pool) -> None:
        if not self.curator.has_perm("games.add_entry"):
            raise RefusalError(_("You do not have permission to add entries."))
        known = Category.objects.filter(word_list=self.instance.pk).values_list("key", flat=True)
        new = [quota.name for quota in pool.quotas if text_key(quota.name) not in known]
        if new and not self.curator.has_perm("games.add_category"):
            raise RefusalError(
                _("You do not have permission to add the category “%(name)s”.", name=new[0])
            )
        if self.instance.pk:
            check_addition(self.instance, pool)


class CuratedCategoryForm(CategoryForm):
    """A category, in a table or on a page of its own."""


class CuratedEntryForm(EntryForm):
    """An entry, in a table or on a page of its own."""


class KeyedRows(Rows):
    """All of a list's rows."""


class PagedRows(KeyedRows):
    """One page of entries, so that a list of thousands opens and saves as fast as a short one."""

    page_number: str | None = None

    def get_queryset(self) -> QuerySet:
        return super().get_queryset() if self.is_bound else self.page.object_list  # type: ignore[return-value]

    @cached_property
    def page(self) -> Page:
        assert self.queryset is not None
        return Paginator(self.queryset, _ENTRIES_A_PAGE).get_page(self.page_number)


class MoveEntriesForm(forms.Form):
    category = forms.ModelChoiceField(
        Category.objects.none(),
        label=gettext_lazy("Move to"),
        required=False,
        # An empty value is a choice too, which takes the entries out of their categories.
        initial=_UNCHOSEN,
        error_messages={"invalid_choice": gettext_lazy("Choose where to move them.")},
    )

    def __init__(self, *args: Any, word_list: WordList) -> None:
        super().__init__(*args)
        offer_categories(self.fields["category"], word_list)
        self.fields["category"].widget.choices = [
            (_UNCHOSEN, _("Choose a category")),
            *word_list.categories.values_list("pk", "name"),
            ("", _("No category")),
        ]
