from django.contrib import admin
from django.urls import include, path

from games.admin._shortcut import view_on_site
from games.views.health import healthz
from games.views.robots import robots_txt

urlpatterns = [
    # In place of the admin's own view at this address.
    path("admin/r/<path:content_type_id>/<path:object_id>/", view_on_site, name="admin-shortcut"),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
    path("robots.txt", robots_txt, name="robots"),
    path("", include("games.urls")),
]
