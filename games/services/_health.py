import secrets

from django.db import Error
from django.utils import timezone

from games.models import SiteValue, ThrottleCount
from games.models._storage import Trouble, impatient_transaction, trouble_behind

_PROBE = "health"
# Far longer than the site's own writes keep one another waiting.
_PATIENCE_SECONDS = 2


def storage_trouble() -> Trouble | None:
    """Tries a read and a real write, since a full or locked database still answers every read."""
    try:
        SiteValue.objects.exists()
        # In the table of passing counts, so that no lasting data is touched.
        probe = ThrottleCount(key=f"{_PROBE} {secrets.token_hex(8)}", resets_at=timezone.now())
        with impatient_transaction(_PATIENCE_SECONDS):
            probe.save(force_insert=True)
            probe.delete()
    except Error as error:
        return trouble_behind(error) or Trouble.ABSENT
    return None
