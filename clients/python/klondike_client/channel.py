"""One WebSocket, with replies matched to their requests. It does not outlive a lost connection."""

import asyncio
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from klondike_client.address import Address
from klondike_client.errors import DisconnectedError, RefusedError
from klondike_client.lean import AcknowledgementReader
from klondike_client.standings import StandingsReader
from klondike_protocol.messages import Error, Message
from klondike_protocol.schemas import SERVER_MODELS

_LOOPBACK = re.compile(r"(localhost|127\.[\d.]+|\[::1\])(:\d+)?")
_CONNECTION_ERRORS: dict[type[Exception], str] = {
    ConnectionRefusedError: "connection refused",
    ConnectionResetError: "connection reset",
    ConnectionAbortedError: "connection aborted",
}


class Channel:
    def __init__(self, websocket: ClientConnection, on_message: Callable[[Message, bool], None]) -> None:
        self._websocket = websocket
        self._on_message = on_message
        self._ids = count(1)
        self._waiting: dict[int, asyncio.Future[Message]] = {}
        self.reader = asyncio.create_task(self._read())

    @staticmethod
    async def open(address: Address, on_message: Callable[[Message, bool], None]) -> "Channel":
        """``on_message`` sees every message in order, and whether it is an event."""
        try:
            websocket = await connect(
                address.websocket_url,
                compression=None,
                open_timeout=5,
                ping_interval=10,
                ping_timeout=10,
                close_timeout=1,
                proxy=None if _LOOPBACK.fullmatch(address.authority) else True,
            )
        except (OSError, WebSocketException) as error:
            raise DisconnectedError(
                f"Cannot reach a server at {address.http_url}: {_reason(error)}."
            ) from None
        return Channel(websocket, on_message)

    async def call(self, request: dict[str, Any]) -> Message:
        request_id = next(self._ids)
        reply: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
        self._waiting[request_id] = reply
        try:
            with suppress(ConnectionClosed):
                await self._websocket.send(orjson.dumps({**request, "id": request_id}), text=True)
            await asyncio.wait((reply, self.reader), return_when=asyncio.FIRST_COMPLETED)
        finally:
            del self._waiting[request_id]
        if not reply.done():
            if self._websocket.close_code == 1009:
                raise ValueError("That request is larger than the server accepts.")
            raise DisconnectedError("The connection was lost before the server answered.")
        if isinstance(message := reply.result(), Error):
            raise RefusedError(message)
        return message

    async def close(self) -> None:
        await self._websocket.close()
        await asyncio.wait([self.reader])

    async def _read(self) -> None:
        standings, acknowledgements = StandingsReader(), AcknowledgementReader()
        with suppress(ConnectionClosed):
            async for frame in self._websocket:
                try:
                    fields = acknowledgements.whole(standings.whole(orjson.loads(frame)))
                    message = SERVER_MODELS.get(fields["type"], Message).model_validate(fields)
                except (ValueError, LookupError, TypeError):
                    await self._websocket.close(1002, "That is not the Klondike Race protocol.")
                    return
                self._on_message(message, "id" not in fields)
                if (reply := self._waiting.get(fields.get("id", 0))) and not reply.done():
                    reply.set_result(message)


def _reason(error: Exception) -> str:
    if isinstance(error, InvalidStatus):
        status = error.response.status_code
        advice = ", so a proxy may be dropping WebSockets" if status == 426 else ""
        return f"it answered HTTP {status}{advice}"
    if isinstance(error, socket.gaierror):
        return "no such host"
    if type(error) in _CONNECTION_ERRORS:  # by class, since Windows numbers them in its own way
        return _CONNECTION_ERRORS[type(error)]
    return str(error).rstrip(".") or "no answer in time"
