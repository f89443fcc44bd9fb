"""Clients' conversations: each request gets exactly one reply, in order."""

import asyncio
from contextlib import suppress

import structlog

from klondike_protocol.errors import ErrorCode
from klondike_protocol.parsing import BadFrameError, parse_request
from klondike_protocol.requests import Hello, Ping
from klondike_server.clock import Clock
from klondike_server.metrics import Metrics
from klondike_server.net.connection import Connection, text_frame
from klondike_server.refusal import RefusedError
from klondike_server.store import StoreUnavailableError
from klondike_server.throttle import Throttle
from klondike_server.visitor import NOBODY, Message, Routes, Visitor

log = structlog.get_logger()

# Refusing is not free either, so a client that is refused is also slowed.
_PAUSE_AFTER_S = {ErrorCode.RATE_LIMITED.value: 0.02, ErrorCode.BAD_REQUEST.value: 0.005}


class Sessions:
    def __init__(self, routes: Routes, clock: Clock, throttle: Throttle, metrics: Metrics) -> None:
        self._routes = routes
        self._clock = clock
        self._throttle = throttle
        self._metrics = metrics

    async def converse(self, connection: Connection) -> None:
        visitor = Visitor(connection)
        inbox, metrics = connection.inbox, self._metrics
        try:
            while await connection.wait_for_request():
                frame, visitor.arrived_at = inbox.popleft()
                reply = await self._answer(visitor, frame)
                connection.send(text_frame(reply))
                if reply["type"] == "moved":
                    metrics.acknowledgement.observe((self._clock.now() - visitor.arrived_at) / 1000)
                elif reply["type"] == "error":
                    metrics.refusals.labels(reply["code"]).inc()
                    await asyncio.sleep(_PAUSE_AFTER_S.get(reply["code"], 0) * self._throttle.enabled)
                del reply, frame  # an idle connection holds nothing
                if visitor.afterwards:
                    await self._follow_up(visitor)
                if inbox:
                    await asyncio.sleep(0)  # give others a turn, and let this request's events go first
        finally:
            self._throttle.forget_connection(connection)
            visitor.depart()

    async def _follow_up(self, visitor: Visitor) -> None:
        work, visitor.afterwards = visitor.afterwards, None
        try:
            with suppress(StoreUnavailableError, RefusedError):  # a job stands behind such work
                if work:
                    await work()
        except Exception:
            log.exception("the work after a request failed")

    async def _answer(self, visitor: Visitor, frame: bytes | None) -> Message:
        request_id = None
        try:
            if frame is None:
                raise BadFrameError("Send JSON in a text frame, not a binary one.", None)
            request = parse_request(frame)
            request_id, kind = request.id, type(request)
            self._throttle.admit_request(kind, visitor.connection, visitor.player.id)
            if visitor.player is NOBODY and kind not in (Hello, Ping):
                raise RefusedError(ErrorCode.HELLO_REQUIRED, "Send hello first.")
            reply = await self._routes[kind](visitor, request)
        except BadFrameError as error:
            request_id, reply = error.request_id, _error(error.code, str(error))
        except RefusedError as error:
            reply = _error(error.code, str(error)) | error.details
        except StoreUnavailableError:
            reply = _error(
                ErrorCode.UNAVAILABLE, "The server cannot reach its store just now. Try again shortly."
            )
        except Exception:
            log.exception("a request failed")
            reply = _error(ErrorCode.INTERNAL, "The server failed at that request, and has logged why.")
        if request_id is not None:
            reply["id"] = request_id
        return reply


def _error(code: ErrorCode, message: str) -> Message:
    return {"type": "error", "code": code.value, "message": message}
