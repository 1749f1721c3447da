"""Changes to one list go one at a time, and a form that is sent twice is saved once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.models import User, WordList


@contextmanager
def turn(*, user: User, list_id: int, receipt: str) -> Iterator[WordList | None]:
    """Hold a list still, so that what is read inside is what a save is written over.

    `list_id` is 0 for a form that makes a list. It gives the list that a form with this receipt has
    just been saved to, if there is one.
    """
    with transaction.atomic():
        # The user too, because a form that makes a list has no list to wait for.
        for rows in (User.objects.filter(pk=user.pk), WordList.objects.filter(pk=list_id)):
            list(rows.select_for_update(no_key=True).values_list("pk"))
        yield WordList.objects.filter(receipt=receipt).first() if receipt else None


def keep_receipt(word_list: WordList, receipt: str) -> None:
    WordList.objects.filter(pk=word_list.pk).update(receipt=receipt)
