from django.urls import path

from games.views import importing, wordlists

urlpatterns = [
    path("lists/", wordlists.index, name="lists"),
    path("lists/new/", wordlists.new, name="list_new"),
    path("lists/reading/", importing.list_reading, name="list_reading"),
    path("lists/<slug:slug>/", wordlists.detail, name="list"),
    path("lists/<slug:slug>/export.<slug:suffix>", wordlists.export, name="list_export"),
    path("lists/<slug:slug>/copy/", wordlists.copy, name="list_copy"),
    path("lists/<slug:slug>/add/", wordlists.add, name="list_add"),
    path("lists/<slug:slug>/entries/", wordlists.entries, name="list_entries"),
    path("lists/<slug:slug>/categories/", wordlists.categories, name="list_categories"),
    path("lists/<slug:slug>/details/", wordlists.details, name="list_details"),
    path("lists/<slug:slug>/delete/", wordlists.delete, name="list_delete"),
]
