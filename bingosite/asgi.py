"""The server's entry point: ordinary synchronous Django in fixed pools of threads.

A request's body is read first, then it waits for a thread of its lane. A view that allows a live
stream ends at once, and the stream is held here, with no thread and no database connection.
"""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bingosite.settings")
django.setup(set_prefix=False)

from bingosite.server.application import Application  # noqa: E402 (it imports models)

application = Application()
