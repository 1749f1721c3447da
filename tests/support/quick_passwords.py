"""Settings for a test's server: the site's own, without the work that makes a password slow."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from bingosite.settings import *  # noqa: F403


class OneRound(PBKDF2PasswordHasher):
    """Its hashes have the site's format, so either settings can check the other's."""

    iterations = 1


PASSWORD_HASHERS = [f"{__name__}.OneRound"]
