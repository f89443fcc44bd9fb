"""uvicorn's HTTP connection, held to the limits that a socket has."""

import asyncio
import logging
from typing import Any, Protocol

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from uvicorn import Config
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.server import ServerState

TOO_MANY = "Too many connections from your address.\n"
#: For a request's head to arrive, counted from connecting or from the last response.
HEAD_S = 10
_ANSWER_S = 30
_REFUSED_S = 2
#: Other sites of the same domain may have given a browser many cookies.
_HEAD_BYTES = 131_072
_PIPELINED = 16
#: On every response that does not say otherwise.
USUAL_HEADERS = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
_REFUSAL = PlainTextResponse(TOO_MANY, 429, {"Connection": "close", "Retry-After": "5", **USUAL_HEADERS})

# uvicorn logs each malformed request. The application logs its own failures.
_SILENT = logging.Logger("uvicorn", logging.CRITICAL)


class Gatekeeper(Protocol):
    """Whoever counts connections by address."""

    def accepted(self, descriptor: int) -> None: ...
    def is_proxy(self, peer: str) -> bool: ...
    def admit(self, peer: str, forwarded_for: str) -> str: ...
    def release(self, address: str) -> None: ...


class HttpConnection(HttpToolsProtocol):
    """uvicorn would wait for ever for a head, of any size, and knows nothing of addresses."""

    def __init__(self, server: Gatekeeper, config: Config, state: ServerState) -> None:
        super().__init__(config, state, {})
        self.logger, self.access_log = _SILENT, False
        self._node = server
        self._application, self.app = self.app, self._answer
        self._address = ""
        self._deadline: asyncio.TimerHandle | None = None
        #: None from the end of one head to the start of the next.
        self._head_bytes: int | None = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._node.accepted(transport.get_extra_info("socket").fileno())
        self._peer = self.client[0] if self.client else "0.0.0.0"
        self._is_proxy = self._node.is_proxy(self._peer)
        if not self._is_proxy:
            self._address = self._node.admit(self._peer, "")
        self._allow(HEAD_S if self._address or self._is_proxy else _REFUSED_S)

    def connection_lost(self, exc: Exception | None) -> None:
        self._let_go()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        if self.cycle and not self.cycle.response_complete:  # its response would land among the frames
            self.transport.abort()
            return
        self._let_go()  # the socket is counted and timed afresh
        # A socket reads no cookie, and its parser would refuse a line of more than 8 kB.
        self.scope["headers"] = [header for header in self.scope["headers"] if header[0] != b"cookie"]
        super().handle_websocket_upgrade()
        del self.parser, self.app  # both refer back to this, which would then wait for the collector

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head_bytes is not None and not self.transport.is_closing():
            self._head_bytes += len(data)
            if self._head_bytes > _HEAD_BYTES:
                self.send_400_response("The request's headers are too large.")

    def on_message_begin(self) -> None:
        self._head_bytes = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if len(self.pipeline) >= _PIPELINED:
            raise OverflowError  # the parser stops, and uvicorn closes with 400
        self._head_bytes = None
        self._allow(_ANSWER_S)
        super().on_headers_complete()

    def on_response_complete(self) -> None:
        if not self.transport.is_closing():
            self._allow(HEAD_S)
        super().on_response_complete()

    async def _answer(self, scope: Any, receive: Any, send: Any) -> None:
        """A proxy's connection serves many, so each request counts against its own client while it lasts."""
        forwarded_for = ",".join(Headers(scope=scope).getlist("X-Forwarded-For"))
        address = self._node.admit(self._peer, forwarded_for) if self._is_proxy else self._address

        async def send_and_wait_on(message: Any) -> None:
            if (
                message.get("more_body") and not self.transport.is_closing()
            ):  # a download that goes on is not late
                self._allow(_ANSWER_S)
            await send(message)

        try:
            scope["state"]["address"] = address
            await (self._application if address else _REFUSAL)(scope, receive, send_and_wait_on)
        finally:
            if self._is_proxy:
                self._node.release(address)

    def _allow(self, seconds: float) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = self.loop.call_later(seconds, self.transport.abort)

    def _let_go(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        address, self._address = self._address, ""
        self._node.release(address)
