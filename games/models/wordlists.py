from typing import Self

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, RegexValidator
from django.db import models
from django.db.models import Count, F, Q
from django.urls import reverse

from games.models.accounts import User
from games.models.fields import KeyField
from games.rules import limits
from games.rules.wordlists import ENTRY_FIELDS, UNCATEGORISED, Pool, PoolEntry, Quota, text_key

# A pool names an entry's category, where a row points to it. The other fields are the same.
_COPIED_FIELDS = [name for name in ENTRY_FIELDS if name != "category"]


class WordListQuerySet(models.QuerySet["WordList"]):
    def public(self) -> Self:
        return self.filter(is_public=True)

    def visible_to(self, user: User | AnonymousUser) -> Self:
        if user.is_authenticated:
            return self.filter(Q(is_public=True) | Q(owner=user))
        return self.public()

    def with_entry_count(self) -> Self:
        return self.annotate(entry_count=Count("entries")).order_by("name", "pk")


class WordList(models.Model):
    name = models.CharField(max_length=limits.MAX_NAME_LENGTH)
    slug = models.SlugField(max_length=60, unique=True)
    description = models.CharField(max_length=300, blank=True)
    language = models.CharField(
        max_length=20,
        default="en",
        validators=[RegexValidator(r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*\Z", "Use a code such as fr.")],
        help_text="A code such as en, de or zh-TW. It sets how long words are hyphenated.",
    )
    owner = models.ForeignKey(
        User,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="word_lists",
        help_text="Empty for a list that the admins curate.",
    )
    is_public = models.BooleanField("public", default=False, help_text="Anyone can use it.")
    updated_at = models.DateTimeField(auto_now=True)

    objects = WordListQuerySet.as_manager()

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("list", args=[self.slug])

    def to_pool(self) -> Pool:
        entries = self.entries.values(*_COPIED_FIELDS, "category__name")
        quotas = self.categories.values_list("name", "least", "most", "fallback__name")
        return Pool(
            entries=tuple(
                PoolEntry(category=row.pop("category__name") or UNCATEGORISED, **row)
                for row in entries
            ),
            quotas=tuple(Quota(*values) for values in quotas),
            name=self.name,
            language=self.language,
        )


class CategoryQuerySet(models.QuerySet["Category"]):
    def with_entry_count(self) -> Self:
        counted = self.annotate(entry_count=Count("entries"))
        return counted.select_related("fallback").order_by("pk")


class Category(models.Model):
    word_list = models.ForeignKey(WordList, models.CASCADE, related_name="categories")
    name = models.CharField(max_length=limits.MAX_NAME_LENGTH)
    key = KeyField(source="name")
    least = models.PositiveSmallIntegerField(
        default=0,
        validators=[MaxValueValidator(limits.MAX_ENTRIES)],
        help_text="The fewest on each card.",
    )
    most = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MaxValueValidator(limits.MAX_ENTRIES)],
        help_text="The most on each card. Empty for no limit.",
    )
    fallback = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Makes up the shortfall if this category has fewer entries than its least.",
    )

    objects = CategoryQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "categories"
        constraints = [
            models.UniqueConstraint(fields=["word_list", "key"], name="category_once_in_list"),
            models.CheckConstraint(
                condition=Q(most=None) | Q(most__gte=F("least")),
                name="category_most_not_below_least",
                violation_error_message="The most cannot be below the least.",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.fallback and self.fallback.word_list_id != self.word_list_id:
            raise ValidationError({"fallback": "Choose a category of the same list."})


class EntryQuerySet(models.QuerySet["Entry"]):
    def matching(self, words: str) -> Self:
        if not words:
            return self
        return self.filter(Q(key__contains=text_key(words)) | Q(clue__icontains=words))


class Entry(models.Model):
    word_list = models.ForeignKey(WordList, models.CASCADE, related_name="entries")
    category = models.ForeignKey(
        Category, models.SET_NULL, null=True, blank=True, related_name="entries"
    )
    text = models.CharField(max_length=limits.MAX_ENTRY_LENGTH)
    key = KeyField(source="text")
    clue = models.CharField(max_length=limits.MAX_CLUE_LENGTH, blank=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["word_list", "key"], name="entry_once_in_list"),
        ]

    def __str__(self) -> str:
        return self.text

    @classmethod
    def from_pool(cls, entry: PoolEntry, *, word_list: WordList, category: Category | None) -> Self:
        copied = {name: getattr(entry, name) for name in _COPIED_FIELDS}
        return cls(word_list=word_list, category=category, **copied)

    def clean(self) -> None:
        if self.category and self.category.word_list_id != self.word_list_id:
            raise ValidationError({"category": "Choose a category of the same list."})
