from functools import cache

from django.conf import settings

from games.printing.typesetter import Typesetter


@cache
def site_typesetter() -> Typesetter:
    """The process's one, which has the admin's fonts and remembers its fits."""
    return Typesetter(settings.FONT_DIRS)
