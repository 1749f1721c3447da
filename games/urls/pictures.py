from django.urls import path

from games.views import pictures

_PHOTO = "photos/<slug:key>/<slug:size>.jpg"

urlpatterns = [
    path("pictures/<slug:code>.svg", pictures.built_in, name="built-in-picture"),
    path("pictures/", pictures.search, name="picture-search"),
    path("photos/", pictures.upload, name="upload-photo"),
    path(_PHOTO, pictures.photo, name="photo"),
    path(f"sets/<slug:token>/{_PHOTO}", pictures.set_photo, name="set-photo"),
]
