"""The server's entry point: ordinary synchronous Django in a fixed pool of threads."""

import os

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bingosite.settings")

application = WSGIMiddleware(get_wsgi_application(), workers=6)  # type: ignore[arg-type]
