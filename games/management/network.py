"""Where the server can listen, and the addresses at which other devices can then reach it."""

import errno
import ipaddress
import os
import re
import socket

import ifaddr

from games.language import gettext as _
from games.rules.errors import RefusalError

EVERY_ADDRESS = ("0.0.0.0", "::")
_VIRTUAL_ADAPTER = re.compile(
    # macOS numbers its bridges to virtual machines from 100.
    r"^(docker|br-|bridge\d{3}|veth|virbr|vmnet|vbox|u?tun|tap|wg|tailscale|zt)|virtual|vpn",
    re.IGNORECASE,
)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on the hall's network first.

    They come from its adapters, not from a route, because a hall may have no internet.
    """
    ranked = [
        (bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [address for *_rank, address in sorted(ranked)]


def host_in_url(host: str) -> str:
    try:
        return f"[{host}]" if ipaddress.ip_address(host).version == 6 else host
    except ValueError:
        return host


def check_can_listen(host: str, port: int) -> None:
    if not 1 <= port <= 65_535:
        raise RefusalError(_("--port must be from 1 to 65535, not %(port)s.", port=str(port)))
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
        if os.name == "posix":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, port))
        except (OSError, TypeError, UnicodeError) as error:
            raise RefusalError(_explain(getattr(error, "errno", None), host, port)) from error


def _explain(code: int | None, host: str, port: int) -> str:
    if code == errno.EADDRINUSE:
        return _(
            "Port %(port)s is in use. Stop what is using it, or choose another with --port.",
            port=str(port),
        )
    if code == errno.EACCES:
        return _(
            "You may not listen on port %(port)s. Choose one above 1023 with --port.",
            port=str(port),
        )
    return _(
        "“%(host)s” is not an address of this machine. "
        "Leave out --host, or use --lan to be reachable from the local network.",
        host=host,
    )
