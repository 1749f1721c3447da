from django.db import models

from games.language.lazy import gettext_lazy


class Topic(models.TextChoices):
    """The shelves of the library, in the order in which they are shown."""

    HOLIDAYS = "holidays", gettext_lazy("Holidays")
    CELEBRATIONS = "celebrations", gettext_lazy("Celebrations")
    ICEBREAKERS = "icebreakers", gettext_lazy("Icebreakers")
    EARLY = "early", gettext_lazy("Early reading")
    SCHOOL = "school", gettext_lazy("School subjects")
    LANGUAGES = "languages", gettext_lazy("Languages")
    NATURE = "nature", gettext_lazy("Nature")
    TRAVEL = "travel", gettext_lazy("Travel")
    WORK = "work", gettext_lazy("Work")
    TELEVISION = "television", gettext_lazy("Television and sport")
    BOOKS = "books", gettext_lazy("Books")
