from django.urls import path

from games.views import importing

urlpatterns = [
    path("lists/reading/", importing.list_reading, name="list_reading"),
]
