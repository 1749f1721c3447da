import ipaddress
import os
import sys
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import CommandParser
from django.db import connection

from games.language import gettext as _
from games.language import joined
from games.management.base import SiteCommand
from games.management.network import EVERY_ADDRESS, check_can_listen, host_in_url, lan_addresses
from games.rules.errors import RefusalError
from games.rules.limits import MAX_PLAYERS
from games.services.first_admin import first_admin_path

_LOOPBACK = "127.0.0.1"
_MAX_WORKERS = 64


class Command(SiteCommand):
    help = _("Start the site.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=_LOOPBACK, help=_("the address to listen on"))
        parser.add_argument("--port", type=int, default=8000, help=_("the port to listen on"))
        parser.add_argument("--workers", type=int, default=1, help=_("server processes"))
        parser.add_argument(
            "--lan", action="store_true", help=_("let phones on the same network reach the site")
        )

    def handle(self, *, host: str, port: int, workers: int, lan: bool, **options: Any) -> None:
        _check_workers(workers)
        if not host or (lan and host == _LOOPBACK):
            host = EVERY_ADDRESS[0]
        check_can_listen(host, port)
        self.check()
        if host in EVERY_ADDRESS:
            self._announce(_LOOPBACK if host == EVERY_ADDRESS[0] else "::1", port)
            self._open_to_network(lan_addresses(), port)
        else:
            self._announce(host, port)
            if host not in (_LOOPBACK, "localhost", "::1"):
                self._open_to_network([host_in_url(host)], port)
        self.stdout.flush()
        # Held open while the site runs. That is how `restore` knows, and it keeps SQLite's index
        # file in place, without which a full disk would stop reading too.
        if connection.vendor == "sqlite":
            connection.ensure_connection()
        uvicorn.run(
            "bingosite.asgi:application",
            host=host,
            port=port,
            workers=workers,
            loop="bingosite.server._windows:new_loop" if sys.platform == "win32" else "auto",
            log_level="warning",
            lifespan="on",
            ws="none",
            forwarded_allow_ips=self._proxies(),
            # Long enough for a phone to send its next mark on the same connection.
            timeout_keep_alive=65,
            timeout_graceful_shutdown=10,
            # A whole hall may connect at once. The system has a limit of its own.
            backlog=2 * MAX_PLAYERS,
        )

    def _proxies(self) -> str:
        proxies = os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1")
        # uvicorn passes over a slip in silence, and then every page redirects for ever.
        for proxy in filter(None, map(str.strip, proxies.split(",") if proxies != "*" else [])):
            try:
                ipaddress.ip_network(proxy)
            except ValueError:
                self.stderr.write(
                    _(
                        "FORWARDED_ALLOW_IPS has %(value)s, which is ignored. Use addresses such "
                        "as 10.0.0.5, or networks such as 10.0.0.0/24.",
                        value=repr(proxy),
                    )
                )
        return proxies

    def _announce(self, host: str, port: int) -> None:
        address = settings.SITE_URL or f"http://{host_in_url(host)}:{port}"
        self.stdout.write(_("Bingosite is at %(address)s", address=f"{address}/"))
        if path := first_admin_path():
            self.stdout.write(
                _("Create the first admin with this one-time link: %(link)s", link=address + path)
            )

    def _open_to_network(self, hosts: list[str], port: int) -> None:
        # This process has read its settings already. Further workers read the environment.
        os.environ["BINGOSITE_LAN_HOSTS"] = " ".join(hosts)
        settings.LAN_HOSTS[:] = hosts
        settings.ALLOWED_HOSTS.extend(hosts)
        if not hosts:
            self.stderr.write(_("This machine is on no network. Join one, then start again."))
        elif not settings.SITE_URL:
            self.stdout.write(
                _(
                    "Phones on the same network can reach %(address)s",
                    address=f"http://{hosts[0]}:{port}/",
                )
            )
            if others := joined(hosts[1:]):
                self.stdout.write(
                    _("If they cannot, start again with --host and one of: %(hosts)s", hosts=others)
                )


def _check_workers(workers: int) -> None:
    if not 1 <= workers <= _MAX_WORKERS:
        raise RefusalError(
            _(
                "--workers must be from 1 to %(most)s, not %(given)s.",
                most=_MAX_WORKERS,
                given=str(workers),
            )
        )
    if workers > 1 and sys.platform == "win32":
        raise RefusalError(_("On Windows the site runs with one worker. Leave out --workers."))
