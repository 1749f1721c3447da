"""Serves pictures: the built-in ones to anyone, and a photo to those who may see what uses it."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from games.lanes import LaneName, in_lane
from games.live._call_pictures import sealed_picture
from games.models import Photo
from games.pictures import by_code, drawing_of
from games.rules.pictures import Size, is_built_in, photo_key
from games.views.keepers import current_keeper
from games.views.room_access import room_by_code

# An address never shows another picture.
_FOR_GOOD = "max-age=31536000, immutable"


@in_lane(LaneName.PICTURES)
@require_safe
@gzip_page
def built_in(request: HttpRequest, code: str) -> HttpResponse:
    if not (picture := by_code(code)):
        raise Http404
    return _drawing(picture, "public")


@in_lane(LaneName.PICTURES)
@require_safe
def photo(request: HttpRequest, key: str, size: str) -> HttpResponse:
    return _copy(Photo.objects.visible_to(current_keeper(request)), key, size)


@in_lane(LaneName.PICTURES)
@require_safe
def set_photo(request: HttpRequest, token: str, key: str, size: str) -> HttpResponse:
    return _copy(Photo.objects.filter(sets__token=token), key, size)


@in_lane(LaneName.PICTURES)
@require_safe
def room_photo(request: HttpRequest, code: str, key: str, size: str) -> HttpResponse:
    return _copy(Photo.objects.filter(sets=room_by_code(request, code).card_set_id), key, size)


@in_lane(LaneName.PICTURES)
@require_safe
def call_picture(
    request: HttpRequest, code: str, number: int, seal: str, size: str
) -> HttpResponse:
    picture = sealed_picture(room_by_code(request, code).current_round(), number, seal)
    if is_built_in(picture):
        return _drawing(picture, "private")
    return _copy(Photo.objects.all(), photo_key(picture), size)


def _drawing(picture: str, privacy: str) -> HttpResponse:
    headers = {"Cache-Control": f"{privacy}, {_FOR_GOOD}"}
    return HttpResponse(drawing_of(picture), "image/svg+xml", headers=headers)


def _copy(photos: QuerySet[Photo], key: str, size: str) -> HttpResponse:
    if size not in list(Size):
        raise Http404
    if (data := photos.filter(key=key).values_list(size, flat=True).first()) is None:
        raise Http404
    headers = {"Cache-Control": f"private, {_FOR_GOOD}"}
    return HttpResponse(bytes(data), "image/jpeg", headers=headers)
