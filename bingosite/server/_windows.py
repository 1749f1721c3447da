"""The event loop for Windows, which uvloop does not serve.

asyncio's own closes the listener for good when a client aborts a connection before it is accepted
(CPython issue 93821), as a phone at the edge of the Wi-Fi does. Its other loop stops at 512
sockets, fewer than a hall holds. So this is the first, with an accept that tries again.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

# ERROR_NETNAME_DELETED, ERROR_SEM_TIMEOUT, ERROR_CONNECTION_ABORTED, WSAECONNABORTED,
# WSAECONNRESET and WSAENOTCONN: each speaks of the client, and not of the listener.
_CLIENT_LEFT = {64, 121, 1236, 10053, 10054, 10057}


async def accept_next(
    accept: Callable[[socket.socket], Awaitable[Any]], listener: socket.socket
) -> Any:
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            if getattr(error, "winerror", None) not in _CLIENT_LEFT or listener.fileno() == -1:
                raise


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(accept_next(super().accept, listener))

    def new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())
