"""The page that gives a list's entries their pictures."""

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from games.forms._pictures import ListPicturesForm
from games.lanes import LaneName, in_lane
from games.language import gettext as _
from games.middleware._submissions import is_to_be_saved
from games.models import WordList
from games.models.keepers import Keeper

_NEEDED = ("games.change_wordlist", "games.add_entry", "games.change_entry")


@in_lane(LaneName.SLOW, only="POST")
@require_http_methods(["GET", "HEAD", "POST"])
def list_pictures(request: HttpRequest, pk: int) -> HttpResponse:
    word_list = get_object_or_404(WordList.objects.curated_by(request.user), pk=pk)
    if not (request.user.is_authenticated and request.user.has_perms(_NEEDED)):
        raise PermissionDenied
    form = ListPicturesForm(request.POST or None, word_list=word_list, keeper=Keeper(request.user))
    if "HX-Request" in request.headers:
        form.full_clean()
        return render(request, "pictures/_fresh_gallery.html", {"form": form})
    if is_to_be_saved(request) and form.is_saved():
        admin.site.get_model_admin(WordList).log_change(
            request, word_list, [{"changed": {"fields": ["picture"]}}]
        )
        messages.success(request, _("Saved."))
        return redirect("admin:games_wordlist_change", pk)
    title = _("Pictures of %(name)s", name=word_list.name)
    context = {**admin.site.each_context(request), "title": title, "form": form}
    return render(request, "admin/games/list_pictures.html", context)
