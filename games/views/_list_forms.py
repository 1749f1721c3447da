"""Saves the forms of My lists, each once, and tells the user what came of it."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest

from games.forms.importing import ListSourceForm
from games.forms.wordlists import AdditionForm, NewListForm, RowFormSet
from games.importing.wording import listed, quoted
from games.language import gettext as _
from games.language import gettext_noop, ngettext
from games.middleware import _submissions as submissions
from games.models import WordList
from games.rules.errors import RefusalError
from games.services.throttling import Allowance
from games.services.wordlists import Addition, add_to_list, create_list
from games.views.keepers import signed_in_user
from games.views.throttling import PREVIEWS, throttle

IMPORTS = Allowance(
    "new lists and additions", 200, too_many=gettext_noop("Too many new lists and additions")
)


def is_confirmed(request: HttpRequest, form: ListSourceForm) -> bool:
    """Without JavaScript there is no live preview, so a Preview button sends the form instead."""
    is_preview = "preview" in request.POST or not submissions.is_to_be_saved(request)
    if form.is_bound:
        throttle(request, PREVIEWS if is_preview else IMPORTS)
    return form.is_valid() and not is_preview


def create(request: HttpRequest, form: NewListForm) -> WordList:
    with submissions.saving(request) as word_list:
        word_list = word_list or create_list(form.pool(), owner=signed_in_user(request))
        submissions.note_saved(request, word_list)
    _report(request, form, _("Saved."))
    return word_list


def is_added(request: HttpRequest, form: AdditionForm, word_list: WordList) -> bool:
    assert form.reading
    try:
        with submissions.saving(request, word_list.pk) as is_repeat:
            default = form.cleaned_data["category"]
            addition = add_to_list(word_list, form.reading.pool, default=default)
            submissions.note_saved(request, word_list)
    except RefusalError as error:
        form.add_error("text", str(error))
        return False
    # A second click adds nothing, but must not say that the first one's entries were there before.
    _report(request, form, _("Saved.") if is_repeat else _describe(addition))
    if addition.warning:
        messages.warning(request, addition.warning)
    return True


def _describe(addition: Addition) -> str:
    sentences = [ngettext("Added %(count)s entry.", "Added %(count)s entries.", addition.added)]
    if addition.pictured:
        sentences.append(
            ngettext(
                "Gave a picture to %(count)s entry that the list had.",
                "Gave a picture to %(count)s entries that the list had.",
                addition.pictured,
            )
        )
    elif there := listed([quoted(text) for text in addition.already_there]):
        sentences.append(_("Already in the list, and left as they were: %(texts)s.", texts=there))
    return " ".join(sentences)


def _report(request: HttpRequest, form: ListSourceForm, outcome: str) -> None:
    assert form.reading
    messages.success(request, f"{outcome} {form.reading.summary}.")
    if notes := form.unseen_notes:
        messages.info(request, notes)


def edit_rows(
    request: HttpRequest,
    word_list: WordList,
    kind: type[RowFormSet],
    *,
    shown: Sequence[Any],
    save: Callable[..., None],
) -> RowFormSet | None:
    """The table to show, or None once it is saved."""
    with submissions.saving(request, word_list.pk) as is_repeat:
        if is_repeat:
            messages.success(request, _("Saved."))
            return None
        formset = kind(request.POST or None, word_list=word_list, shown=shown)
        if not (submissions.is_to_be_saved(request) and formset.is_valid()):
            return formset
        saved, deleted = formset.saved, formset.deleted
        try:
            save(word_list, saved=saved, deleted=deleted)
        except RefusalError as error:
            formset.non_form_errors().append(str(error))
            return formset
        if saved or deleted:
            submissions.note_saved(request, word_list)
    _report_rows(request, len(saved), len(deleted))
    if formset.remark:
        messages.warning(request, formset.remark)
    return None


def _report_rows(request: HttpRequest, saved: int, deleted: int) -> None:
    if saved or deleted:
        messages.success(
            request,
            _(
                "Saved: %(saved)s changed or added, %(deleted)s deleted.",
                saved=saved,
                deleted=deleted,
            ),
        )
    elif not submissions.page_turned_to(request):
        messages.info(request, _("There were no changes to save."))
