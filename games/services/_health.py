import secrets

from django.db import Error

from games.models import SiteValue
from games.models._storage import Trouble, impatient_transaction, trouble_behind

_PROBE = "health"
# Far longer than the site's own writes keep one another waiting.
_PATIENCE_SECONDS = 2


def storage_trouble() -> Trouble | None:
    """Tries a real write, since a full or locked database still answers every read."""
    try:
        with impatient_transaction(_PATIENCE_SECONDS):
            SiteValue.objects.create(name=f"{_PROBE} {secrets.token_hex(8)}").delete()
    except Error as error:
        return trouble_behind(error) or Trouble.ABSENT
    return None
