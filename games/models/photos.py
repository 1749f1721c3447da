"""Uploaded pictures. They are in the database, so that a backup is one file for every worker."""

from typing import Self

from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import Q
from django.db.models.functions import Substr

from games.language import gettext as _
from games.language.lazy import gettext_lazy
from games.models.cards import CardSet
from games.models.keepers import Keeper, Kept, KeptQuerySet
from games.models.wordlists import Entry, WordList
from games.rules.pictures import PHOTO


class PhotoQuerySet(models.QuerySet["Photo"]):
    def kept_by(self, keeper: Keeper) -> Self:
        """Those in a keeper's lists, sets and unfinished forms."""
        lists = keeper.user.word_lists.all() if keeper.user else WordList.objects.none()
        return self.filter(_in_lists(lists) | _held_by(keeper))

    def visible_to(self, keeper: Keeper) -> Self:
        """Besides these, the link to a set or a room shows that set's photos."""
        user = keeper.user or AnonymousUser()
        curates = user.is_staff and user.has_perm("games.change_wordlist")
        lists = (WordList.objects.curated_by if curates else WordList.objects.visible_to)(user)
        return self.filter(_in_lists(lists) | _held_by(keeper))

    def unused(self) -> Self:
        in_use = _held(CardSet.objects.all(), Upload.objects.all())
        return self.exclude(_in_lists(WordList.objects.all()) | in_use)


def _in_lists(lists: models.QuerySet[WordList]) -> Q:
    entries = Entry.objects.with_photos().filter(word_list__in=lists)
    return Q(key__in=entries.values(photo=Substr("picture", len(PHOTO) + 1)))


def _held_by(keeper: Keeper) -> Q:
    return _held(CardSet.objects.kept_by(keeper), Upload.objects.kept_by(keeper))


def _held(sets: models.QuerySet[CardSet], uploads: models.QuerySet["Upload"]) -> Q:
    in_sets = SetPhoto.objects.filter(card_set__in=sets)
    return Q(key__in=in_sets.values("photo")) | Q(key__in=uploads.values("photo"))


class Photo(models.Model):
    """One JPEG in each `Size`. It never changes, and whoever uploads the same one shares it."""

    key = models.CharField(max_length=32, primary_key=True)
    # Of the large copy.
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    stored_bytes = models.PositiveIntegerField()
    # Smallest first, since SQLite reads a row from its start.
    small = models.BinaryField()
    medium = models.BinaryField()
    large = models.BinaryField()

    objects = PhotoQuerySet.as_manager()

    class Meta:
        verbose_name = gettext_lazy("photo")
        verbose_name_plural = gettext_lazy("photos")

    def __str__(self) -> str:
        return _("Photo")


class SetPhoto(models.Model):
    card_set = models.ForeignKey(CardSet, models.CASCADE, related_name="+")
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="+")

    class Meta:
        verbose_name = gettext_lazy("photo in a set")
        verbose_name_plural = gettext_lazy("photos in sets")
        constraints = [models.UniqueConstraint(fields=["card_set", "photo"], name="set_photo_once")]

    def __str__(self) -> str:
        return _("Photo")


class UploadQuerySet(KeptQuerySet["Upload"]):
    pass


class Upload(Kept):
    """Holds a photo for the form that it was dropped on, until a list or a set has it."""

    photo = models.ForeignKey(Photo, models.CASCADE, related_name="uploads")

    objects = UploadQuerySet.as_manager()

    class Meta:
        verbose_name = gettext_lazy("upload")
        verbose_name_plural = gettext_lazy("uploads")

    def __str__(self) -> str:
        return _("A photo that is not yet in a list or a set")
