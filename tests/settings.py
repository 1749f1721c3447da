"""The site's settings, pointed at a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith("BINGOSITE_")] + ["EMAIL_URL"]:
    os.environ.pop(_name, None)
_folder = os.environ["BINGOSITE_DATA_DIR"] = tempfile.mkdtemp(prefix="bingosite-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
# Playwright keeps an event loop open in the main thread, which Django mistakes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from bingosite.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client scans all the static files.
WHITENOISE_AUTOREFRESH = True
