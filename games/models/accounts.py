from typing import ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models

from games.models.fields import KeyField
from games.rules.wordlists import text_key


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=text_key(username or ""))


class User(auth.AbstractUser):
    username_key = KeyField(source="username", unique=True)
    hides_scores = models.BooleanField("stays off the leaderboards", default=False)
    barred_from_boards = models.BooleanField("taken off the leaderboards", default=False)

    objects: ClassVar[UserManager] = UserManager()

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(username_key=text_key(self.username)).exclude(pk=self.pk).exists():
            raise ValidationError({"username": "That name is taken. Choose another."})
