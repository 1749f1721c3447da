from django.db import models

from games.language.lazy import gettext_lazy


class Topic(models.TextChoices):
    """The shelves of the library, in the order in which they are shown."""

    HOLIDAYS = "holidays", gettext_lazy("Holidays and festivals")
    CELEBRATIONS = "celebrations", gettext_lazy("Showers, weddings and parties")
    ICEBREAKERS = "icebreakers", gettext_lazy("Icebreakers")
    EARLY = "early", gettext_lazy("Early reading")
    SCHOOL = "school", gettext_lazy("School subjects")
    LANGUAGES = "languages", gettext_lazy("Learning a language")
    NATURE = "nature", gettext_lazy("Animals and nature")
    TRAVEL = "travel", gettext_lazy("Travel")
    WORK = "work", gettext_lazy("Meetings and work")
    TELEVISION = "television", gettext_lazy("Television and sport")
    BOOKS = "books", gettext_lazy("Books and stories")
