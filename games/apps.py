from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = "Bingo and HiLow"

    def ready(self) -> None:
        from games.views.keepers import adopt_on_login

        # A signal, because the admin and the sign-up page log people in too.
        user_logged_in.connect(adopt_on_login)
