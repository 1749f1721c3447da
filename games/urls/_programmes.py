from django.urls import path

from games.views import _programmes as views

urlpatterns = [
    path("programmes/new/", views.new_programme, name="new-programme"),
    path("programmes/<slug:token>/", views.programme_page, name="programme"),
    path("programmes/<slug:token>/edit/", views.edit_programme, name="edit-programme"),
    path("programmes/<slug:token>/books/", views.more_books, name="more-books"),
    path("programmes/<slug:token>/books.pdf", views.booklets, name="booklets-pdf"),
    path(
        "programmes/<slug:token>/books.pdf/progress/",
        views.booklets,
        {"is_progress": True},
        name="booklets-progress",
    ),
]
