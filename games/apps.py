from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.translation import get_language

from games import language
from games.language.lazy import gettext_lazy


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = gettext_lazy("Bingo and HiLow")

    def ready(self) -> None:
        language.follow(get_language)
        # A signal, because the admin and the sign-up page log people in too.
        user_logged_in.connect(_adopt_on_login)


def _adopt_on_login(**login: Any) -> None:
    # Imported only now, so that no command waits for what they import.
    from games.views import keepers
    from games.views._by_link import identity

    keepers.adopt_on_login(**login)
    identity.adopt_on_login(**login)
