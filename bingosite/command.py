"""The `bingosite` command, which is also `manage.py`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bingosite.settings")
    program, *arguments = sys.argv
    try:
        execute_from_command_line([program, *(arguments or ["serve"])])
    except ImproperlyConfigured as error:
        sys.exit(f"Bingosite cannot start: {error}")
