from django.contrib import admin
from django.urls import include, path

from games.views.health import healthz
from games.views.robots import robots_txt

urlpatterns = [
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
    path("robots.txt", robots_txt, name="robots"),
    path("", include("games.urls")),
]
