"""The editor's promises, for the admin's pages of lists, categories and entries."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from games.admin._filters import list_labels
from games.forms._changes import words_typed_in
from games.forms.fields import row_id
from games.language import gettext as _
from games.middleware import _submissions as submissions
from games.models import Entry, WordList
from games.rules.errors import RefusalError
from games.rules.wordlists import text_key
from games.services.wordlists import save_categories, save_entries


def save_rows(word_list: WordList, model: type, *, saved: Any = (), deleted: Any = ()) -> None:
    save = save_entries if model is Entry else save_categories
    save(word_list, saved=saved, deleted=deleted)


class EditorAdmin(admin.ModelAdmin):
    """Checks and saves a page in its list's turn, once, and never drops what was typed."""

    change_form_template = "admin/games/editor_form.html"

    def get_urls(self) -> list[URLPattern]:
        urls = super().get_urls()
        for url in urls:
            if (url.name or "").endswith(("_add", "_change")):
                url.callback = submissions.keeps_typing(url.callback)
        return urls

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        try:
            with submissions.saving(request, self._list_id(request, object_id)) as saved_to:
                if saved_to:
                    return self._answer_again(request, object_id, saved_to)
                return super().changeform_view(request, object_id, form_url, extra_context)
        except RefusalError as error:
            # All that was saved has been rolled back, so the page comes back as it was sent.
            messages.error(request, str(error))
            submissions.put_on_hold(request, dict(request.POST.lists()))
            return super().changeform_view(request, object_id, form_url, extra_context)

    def _list_id(self, request: HttpRequest, object_id: str | None) -> int:
        if self.model is WordList:
            return row_id(object_id or "")
        if object_id is None:
            return row_id(request.POST.get("word_list", ""))
        rows = self.model.objects.filter(pk=row_id(object_id))
        return rows.values_list("word_list", flat=True).first() or 0

    def _answer_again(
        self, request: HttpRequest, object_id: str | None, word_list: WordList
    ) -> HttpResponse:
        """A browser shows the answer to the second click, so that must be the first one's."""
        if object_id:
            return self.response_change(request, self.model.objects.get(pk=unquote(object_id)))
        if self.model is WordList:
            return self.response_add(request, word_list)
        return self.response_add(request, self.model.objects.filter(word_list=word_list).last())

    def _get_obj_does_not_exist_redirect(
        self, request: HttpRequest, opts: Any, object_id: str
    ) -> HttpResponse:
        if typed := words_typed_in(request.POST):
            submissions.say_deleted(request, typed)
            return redirect("admin:index")
        return super()._get_obj_does_not_exist_redirect(request, opts, object_id)  # type: ignore[misc, no-any-return]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        form: type[forms.ModelForm] = super().get_form(request, obj, change, **options)
        if submissions.is_to_be_saved(request):
            return form
        return type(form.__name__, (_OnHold, form), {})

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        saved = formset.save(commit=False)
        save_rows(formset.word_list, formset.model, saved=saved, deleted=formset.deleted_objects)
        if formset.remark:
            messages.warning(request, formset.remark)

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        submissions.note_saved(request, getattr(obj, "word_list", obj))
        return super().log_addition(request, obj, message)

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        if not message and submissions.page_turned_to(request):
            return None
        submissions.note_saved(request, getattr(obj, "word_list", obj))
        if submissions.page_turned_to(request):
            messages.success(request, _("Saved."))
        return super().log_change(request, obj, message)

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        if not self.get_queryset(request).filter(pk=obj.pk).exists():
            messages.success(request, _("Saved. The list is private now, so you cannot open it."))
            return self.response_post_save_change(request, obj)
        if address := submissions.page_turned_to(request):
            return redirect(f"{address}#entries-group")
        return super().response_change(request, obj)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist = super().get_changelist_instance(request)
        labels = list_labels(request)
        for row in changelist.result_list:
            row.list_label = labels.get(getattr(row, "word_list_id", row.pk))
        return changelist

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        # SQLite ignores the case of ASCII letters only, so the keys are searched as well.
        as_typed, _repeats = super().get_search_results(request, queryset, search_term)
        as_key, _repeats = super().get_search_results(request, queryset, text_key(search_term))
        return as_typed | as_key, False


class _OnHold:
    """A form that shows what it is bound to, and is not to be saved."""

    def is_valid(self) -> bool:
        super().is_valid()  # type: ignore[misc]
        return False
