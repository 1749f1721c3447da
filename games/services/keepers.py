from django.apps import apps
from django.db import transaction

from games.models import User
from games.models.keepers import Keeper, Kept, KeptQuerySet


def kept_tables() -> list[KeptQuerySet]:
    """Everything that a visitor can keep."""
    return [KeptQuerySet(model) for model in apps.get_models() if issubclass(model, Kept)]


@transaction.atomic
def adopt(*, visitor_key: str, user: User) -> None:
    """Give a user all that they made as a visitor."""
    for table in kept_tables():
        table.kept_by(Keeper(visitor_key=visitor_key)).update(owner=user, visitor_key="")
