from typing import Any

from django.db import models

from games.rules.wordlists import text_key


class KeyField(models.TextField):
    """Another field's `text_key`, set on every save and bulk create.

    It is made in Python because SQLite folds the case of ASCII letters only.
    """

    def __init__(self, *, source: str, **options: Any) -> None:
        self.source = source
        super().__init__(**{**options, "editable": False})

    def deconstruct(self) -> Any:
        name, path, arguments, options = super().deconstruct()
        del options["editable"]
        return name, path, arguments, {**options, "source": self.source}

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        key = text_key(getattr(model_instance, self.source))
        setattr(model_instance, self.attname, key)
        return key
