"""The shapes of ASGI's arguments."""

from collections.abc import Awaitable, Callable
from typing import Any

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


def body_part(body: bytes) -> Message:
    return {"type": "http.response.body", "body": body, "more_body": True}


END_OF_BODY: Message = {"type": "http.response.body"}
