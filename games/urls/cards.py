from django.urls import path

from games.views import cards, new_sets

urlpatterns = [
    path("", new_sets.home, name="home"),
    path("cards/new/", new_sets.new_set, name="new-set"),
    path("cards/new/preview/", new_sets.preview, name="new-set-preview"),
    path("sets/", cards.my_sets, name="my-sets"),
    path("sets/<slug:token>/", cards.set_page, name="set"),
    path("sets/<slug:token>/more/", cards.add_more, name="more-cards"),
    path("sets/<slug:token>/name/", cards.rename, name="rename-set"),
    path("sets/<slug:token>/choices/", cards.keep_choices, name="keep-choices"),
    path("sets/<slug:token>/list/", cards.keep_list, name="keep-list"),
    path("sets/<slug:token>/delete/", cards.delete_set, name="delete-set"),
]
