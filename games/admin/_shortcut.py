from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.contrib.contenttypes.views import shortcut
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.forms.fields import row_id


@admin.site.admin_view
def view_on_site(request: HttpRequest, content_type_id: str, object_id: str) -> HttpResponse:
    """Django's own gives any staff member any row's address, and a set's address is its secret."""
    model = get_object_or_404(ContentType, pk=row_id(content_type_id)).model_class()
    if not model or not admin.site.is_registered(model):
        raise Http404
    model_admin = admin.site.get_model_admin(model)
    row = model_admin.get_object(request, str(row_id(object_id)))
    if not row or not model_admin.has_view_permission(request, row):
        raise Http404
    return shortcut(request, content_type_id, object_id)
