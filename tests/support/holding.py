"""Settings for a server whose threads a test can hold, until it makes a file in the data folder."""

import time

from bingosite.settings import *  # noqa: F403
from bingosite.settings import DATA_DIR, MIDDLEWARE

MIDDLEWARE.insert(0, f"{__name__}.hold")


def hold(get_response):
    def middleware(request):
        if name := request.headers.get("X-Hold-Until"):
            while not (DATA_DIR / name).exists():
                time.sleep(0.02)
        return get_response(request)

    return middleware
