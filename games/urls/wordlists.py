from django.urls import path

from games.views import _library, importing, wordlists

urlpatterns = [
    path("lists/", _library.index, name="lists"),
    path("generators/<slug:kind>/", _library.generator, name="generator"),
    path("lists/new/", wordlists.new, name="list-new"),
    path("lists/reading/", importing.list_reading, name="list-reading"),
    path("lists/<slug:slug>/", wordlists.detail, name="list"),
    path("lists/<slug:slug>/export.<slug:suffix>", wordlists.export, name="list-export"),
    path("lists/<slug:slug>/copy/", wordlists.copy, name="list-copy"),
    path("lists/<slug:slug>/add/", wordlists.add, name="list-add"),
    path("lists/<slug:slug>/entries/", wordlists.entries, name="list-entries"),
    path("lists/<slug:slug>/pictures/", wordlists.pictures, name="list-pictures"),
    path("lists/<slug:slug>/categories/", wordlists.categories, name="list-categories"),
    path("lists/<slug:slug>/details/", wordlists.details, name="list-details"),
    path("lists/<slug:slug>/delete/", wordlists.delete, name="list-delete"),
]
