from django.urls import path

from games.views import odds, watch

urlpatterns = [
    path("planner/", odds.planner, name="planner"),
    path("planner/fit/", odds.fit, name="planner-fit"),
    path("watch/", watch.watch, name="watch"),
]
