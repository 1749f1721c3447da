from typing import Self

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, RegexValidator
from django.db import models
from django.db.models import Count, Exists, F, OuterRef, Q
from django.urls import reverse

from games.language import gettext as _
from games.language import ngettext
from games.language.lazy import gettext_lazy
from games.models._topics import Topic
from games.models.accounts import User
from games.models.fields import KeyField
from games.rules import limits
from games.rules.pictures import PHOTO
from games.rules.themes import ThemeName
from games.rules.wordlists import ENTRY_FIELDS, UNCATEGORISED, Pool, PoolEntry, Quota, text_key

# A pool names an entry's category, where a row points to it. The other fields are the same.
_COPIED_FIELDS = [name for name in ENTRY_FIELDS if name != "category"]


def _theme_choices() -> list[tuple[str, str]]:
    return [(theme.value, theme.label) for theme in ThemeName]


def _holding(words: list[str]) -> Q:
    """Of entries. Each word is in its text or its clue."""
    return Q(*(Q(key__contains=word) | Q(clue_key__contains=word) for word in words))


class WordListQuerySet(models.QuerySet["WordList"]):
    def public(self) -> Self:
        return self.filter(is_public=True)

    def visible_to(self, user: User | AnonymousUser) -> Self:
        if user.is_authenticated:
            return self.filter(Q(is_public=True) | Q(owner=user))
        return self.public()

    def curated_by(self, user: User | AnonymousUser) -> Self:
        """What the admin shows. A list with no owner is the site's, even before it is public."""
        if user.is_superuser:
            return self.all()
        return self.filter(Q(is_public=True) | Q(owner=user.pk) | Q(owner=None))

    def found_by(self, words: list[str]) -> Self:
        """Those that have all the words, which are keys, in what describes them or in one entry."""
        if not words:
            return self
        described = (
            Q(key__contains=word)
            | Q(description__icontains=word)
            | Q(topic__in=[topic for topic in Topic if word in text_key(str(topic.label))])
            for word in words
        )
        entries = Entry.objects.filter(_holding(words), word_list=OuterRef("pk"))
        return self.filter(Q(*described) | Exists(entries))

    def with_entry_count(self) -> Self:
        return self.annotate(entry_count=Count("entries")).order_by("name", "pk")

    def featured_first(self) -> Self:
        return self.order_by("-is_featured", "name", "pk")


class WordList(models.Model):
    name = models.CharField(gettext_lazy("name"), max_length=limits.MAX_NAME_LENGTH)
    key = KeyField(source="name", blank=True)
    slug = models.SlugField(gettext_lazy("slug"), max_length=60, unique=True)
    description = models.CharField(gettext_lazy("description"), max_length=300, blank=True)
    language = models.CharField(
        gettext_lazy("language"),
        max_length=20,
        default="en",
        validators=[
            RegexValidator(
                r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*\Z", gettext_lazy("Use a code such as fr.")
            )
        ],
        help_text=gettext_lazy(
            "A code such as en, de or zh-TW. It sets how long words are hyphenated."
        ),
    )
    owner = models.ForeignKey(
        User,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="word_lists",
        verbose_name=gettext_lazy("owner"),
        help_text=gettext_lazy(
            "Empty for a list that belongs to the site, which every curator can open."
        ),
    )
    is_public = models.BooleanField(
        gettext_lazy("public"), default=False, help_text=gettext_lazy("Anyone can use it.")
    )
    topic = models.CharField(
        gettext_lazy("topic"),
        max_length=20,
        choices=Topic,
        blank=True,
        help_text=gettext_lazy("Where a public list stands in the library."),
    )
    is_featured = models.BooleanField(
        gettext_lazy("featured"),
        default=False,
        help_text=gettext_lazy("The home page offers six public lists, and these come first."),
    )
    theme = models.CharField(
        gettext_lazy("theme"),
        max_length=20,
        choices=_theme_choices,
        blank=True,
        help_text=gettext_lazy("The look that its cards start with."),
    )
    sign_line = models.BooleanField(
        gettext_lazy("line to sign"),
        default=False,
        help_text=gettext_lazy("Its cards start with a line to sign in each square."),
    )
    updated_at = models.DateTimeField(gettext_lazy("updated at"), auto_now=True)
    # A digest of the form that made the last change, by which a double click is known.
    receipt = models.CharField(max_length=64, blank=True, editable=False, db_index=True)

    objects = WordListQuerySet.as_manager()

    class Meta:
        ordering = ["name", "pk"]
        verbose_name = gettext_lazy("word list")
        verbose_name_plural = gettext_lazy("word lists")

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
            theme=self.theme,
            sign_line=self.sign_line,
        )


class CategoryQuerySet(models.QuerySet["Category"]):
    def with_entry_count(self) -> Self:
        counted = self.annotate(entry_count=Count("entries"))
        return counted.select_related("fallback").order_by("pk")


class Category(models.Model):
    word_list = models.ForeignKey(
        WordList, models.CASCADE, related_name="categories", verbose_name=gettext_lazy("word list")
    )
    name = models.CharField(gettext_lazy("name"), max_length=limits.MAX_NAME_LENGTH)
    key = KeyField(source="name")
    least = models.PositiveSmallIntegerField(
        gettext_lazy("least"),
        default=0,
        validators=[MaxValueValidator(limits.MAX_ENTRIES)],
        help_text=gettext_lazy("The fewest on each card."),
    )
    most = models.PositiveSmallIntegerField(
        gettext_lazy("most"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(limits.MAX_ENTRIES)],
        help_text=gettext_lazy("The most on each card. Empty for no limit."),
    )
    fallback = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=gettext_lazy("fallback"),
        help_text=gettext_lazy(
            "Makes up the shortfall if this category has fewer entries than its least."
        ),
    )

    objects = CategoryQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name = gettext_lazy("category")
        verbose_name_plural = gettext_lazy("categories")
        constraints = [
            models.UniqueConstraint(fields=["word_list", "key"], name="category_once_in_list"),
            models.CheckConstraint(
                condition=Q(most=None) | Q(most__gte=F("least")),
                name="category_most_not_below_least",
                violation_error_message=gettext_lazy("The most cannot be below the least."),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.fallback and self.fallback.word_list_id != self.word_list_id:
            raise ValidationError({"fallback": _("Choose a category of the same list.")})
        if self.pk and self.fallback_id == self.pk:
            raise ValidationError({"fallback": _("A category cannot be its own fallback.")})

    @staticmethod
    def describe_limit(limit: int) -> str:
        return ngettext(
            "A list holds at most %(count)s category.",
            "A list holds at most %(count)s categories.",
            limit,
        )


class EntryQuerySet(models.QuerySet["Entry"]):
    def matching(self, words: str) -> Self:
        if not words:
            return self
        key = text_key(words)
        return self.filter(Q(key__contains=key) | Q(clue_key__contains=key))

    def best_for(self, words: list[str]) -> Self:
        """In their list's order, but with those that hold the words first."""
        if not words:
            return self
        return self.alias(is_found=_holding(words)).order_by("-is_found", "pk")

    def with_photos(self) -> Self:
        # The first test lets SQLite use the index, which it cannot for LIKE.
        return self.filter(picture__gt="", picture__startswith=PHOTO)

    def by_category(self) -> Self:
        return self.order_by(F("category_id").asc(nulls_last=True), "pk")


class Entry(models.Model):
    word_list = models.ForeignKey(
        WordList, models.CASCADE, related_name="entries", verbose_name=gettext_lazy("word list")
    )
    category = models.ForeignKey(
        Category,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="entries",
        verbose_name=gettext_lazy("category"),
    )
    text = models.CharField(gettext_lazy("text"), max_length=limits.MAX_ENTRY_LENGTH)
    key = KeyField(source="text")
    clue = models.CharField(gettext_lazy("clue"), max_length=limits.MAX_CLUE_LENGTH, blank=True)
    clue_key = KeyField(source="clue", blank=True)
    picture = models.CharField(
        gettext_lazy("picture"), max_length=limits.MAX_PICTURE_LENGTH, blank=True, db_index=True
    )

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name = gettext_lazy("entry")
        verbose_name_plural = gettext_lazy("entries")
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
            raise ValidationError({"category": _("Choose a category of the same list.")})

    @staticmethod
    def describe_limit(limit: int) -> str:
        return ngettext(
            "A list holds at most %(count)s entry.",
            "A list holds at most %(count)s entries.",
            limit,
        )
