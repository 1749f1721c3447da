from django.urls import include, path

urlpatterns = [
    path("", include("games.urls.accounts")),
    path("", include("games.urls.cards")),
    path("", include("games.urls.hilow")),
    path("", include("games.urls.odds")),
    path("", include("games.urls.pictures")),
    path("", include("games.urls.printing")),
    path("", include("games.urls.rooms")),
    path("", include("games.urls.wordlists")),
]
