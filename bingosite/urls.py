from django.contrib import admin
from django.urls import include, path

from games.views.health import healthz

urlpatterns = [
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
    path("", include("games.urls")),
]
