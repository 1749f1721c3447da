"""Deleting what may be in use at that very moment."""

from django.db import transaction
from django.db.models import Q, QuerySet

from games.models import CardSet, Room, User
from games.services.photos import delete_unused_photos


@transaction.atomic
def delete_with_rooms(rows: QuerySet[User] | QuerySet[CardSet] | QuerySet[Room]) -> None:
    """Delete users, sets or rooms, once the moves that are under way in them have ended.

    Django finds a row's dependants before it deletes them, so a player who joined in between
    would make the deletion fail.
    """
    ids = list(rows.values_list("pk", flat=True))
    users = User.objects.filter(pk__in=ids if rows.model is User else [])
    sets = CardSet.objects.filter(
        Q(pk__in=ids if rows.model is CardSet else []) | Q(owner__in=users)
    )
    rooms = Room.objects.filter(
        Q(pk__in=ids if rows.model is Room else []) | Q(owner__in=users) | Q(card_set__in=sets)
    )
    # A move points to its set and host, so those are shut fully only after the rooms are held.
    _hold(users, sets, no_key=True)
    _hold(rooms, sets, users, no_key=False)
    # Any that was opened meanwhile.
    _hold(rooms, no_key=False)
    rows.model.objects.filter(pk__in=ids).delete()
    delete_unused_photos()


def _hold(*tables: QuerySet, no_key: bool) -> None:
    for rows in tables:
        list(rows.order_by("pk").select_for_update(no_key=no_key).values_list("pk"))
