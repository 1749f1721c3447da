"""Clients that are logged in as the people of `every_row`."""

from django.http import FileResponse
from django.test import Client

from tests.support.every_row import PLAYER_KEY


def insider(name):
    """The role that gets furthest into a route."""
    return "admin" if name.startswith("admin") else "owner"


class _Downloader(Client):
    """Reads each download to its end, as a server does, which closes its file."""

    def request(self, **request):
        response = super().request(**request)
        if isinstance(response, FileResponse):
            response.streaming_content = list(response.streaming_content)
        return response


def client_for(role, rows, **options):
    client = _Downloader(**options)
    if role != "visitor":
        client.force_login(getattr(rows, role))
    if role == "owner":
        client.cookies["player"] = PLAYER_KEY
    return client
