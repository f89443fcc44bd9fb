"""Clients' conversations: each request gets exactly one reply, in order."""

import asyncio
from collections.abc import Awaitable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

import structlog

from klondike_protocol.errors import ErrorCode
from klondike_protocol.fields import RequestId
from klondike_protocol.parsing import BadFrameError, parse_request
from klondike_protocol.requests import Hello, MakeMove, Ping
from klondike_server.net.connection import Connection, text_frame
from klondike_server.play.pending_move import PendingMove
from klondike_server.play.referee import Referee
from klondike_server.play.visitor import NOBODY, Message, Routes, Visitor
from klondike_server.runtime.clock import Clock
from klondike_server.runtime.metrics import Metrics
from klondike_server.runtime.refusal import RefusedError
from klondike_server.runtime.throttle import Throttle
from klondike_server.store import Outcome, StoreUnavailableError

log = structlog.get_logger()

# Refusing is not free either, so a client that is refused is also slowed.
_PAUSE_AFTER_S = {ErrorCode.RATE_LIMITED.value: 0.02, ErrorCode.BAD_REQUEST.value: 0.005}


@dataclass(frozen=True, slots=True)
class Services:
    routes: Routes
    referee: Referee
    clock: Clock
    throttle: Throttle
    metrics: Metrics

    def converse(self, connection: Connection) -> asyncio.Future[None]:
        return Session(connection, self).ended


class Session:
    """A plain move is two callbacks: on its arrival, and once it is stored. Anything else is a task."""

    __slots__ = ("_frame", "_in_hand", "_request_id", "_services", "_visitor", "ended")

    def __init__(self, connection: Connection, services: Services) -> None:
        self._visitor = Visitor(connection)
        self._services = services
        self._in_hand: PendingMove | asyncio.Task[None] | None = None
        self._frame = b""
        self._request_id: RequestId | None = None
        #: Cancel it to give up on the request in hand.
        self.ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.ended.add_done_callback(self._clean_up)
        connection.listener = self._advance

    def _advance(self) -> None:
        visitor = self._visitor
        if self._in_hand is not None:
            return
        if arrival := visitor.connection.take():
            frame, visitor.arrived_at = arrival
            self._request_id = None
            try:
                self._begin(visitor, frame)
            except Exception as error:
                self._run(self._conclude(self._refusal(error)))
        elif visitor.connection.is_lost and not self.ended.done():
            self.ended.set_result(None)

    def _begin(self, visitor: Visitor, frame: bytes | None) -> None:
        if frame is None:
            raise BadFrameError("Send JSON in a text frame, not a binary one.", None)
        request, services = parse_request(frame), self._services
        self._request_id, kind = request.id, type(request)
        services.throttle.admit_request(kind, visitor.connection, visitor.player.id)
        if type(request) is MakeMove and (
            pending := services.referee.begin(visitor, request, self._on_stored)
        ):
            self._in_hand, self._frame = pending, frame  # kept in place of the request, which is far larger
        elif visitor.player is NOBODY and kind not in (Hello, Ping):
            raise RefusedError(ErrorCode.HELLO_REQUIRED, "Send hello first.")
        else:
            self._run(self._answer(services.routes[kind](visitor, request)))

    def _on_stored(self, outcome: Outcome) -> None:
        pending, referee = self._in_hand, self._services.referee
        assert isinstance(pending, PendingMove)
        try:
            if isinstance(outcome, BaseException):
                self._run(self._conclude(self._refusal(outcome)))
            elif not outcome:
                self._run(
                    self._answer(referee.try_again(pending, cast(MakeMove, parse_request(self._frame))))
                )
            elif reply := referee.conclude(pending):
                self._send(reply)
                self._rest()
            else:
                self._run(self._answer(referee.accept(pending)))
        except Exception as error:
            self._run(self._conclude(self._refusal(error)))
        self._frame = b""

    def _run(self, work: Coroutine[None, None, None]) -> None:
        self._in_hand = asyncio.create_task(work)
        self._in_hand.add_done_callback(self._after_task)

    def _after_task(self, task: asyncio.Task[None]) -> None:
        if task.cancelled() or task.exception():
            self._visitor.connection.abort()  # a reply may be missing, and the next would be taken for it
            if not task.cancelled():
                log.error("a reply failed", exc_info=task.exception())
        self._rest()

    async def _answer(self, work: Awaitable[Message]) -> None:
        try:
            reply = await work
        except Exception as error:
            reply = self._refusal(error)
        await self._conclude(reply)

    async def _conclude(self, reply: Message) -> None:
        visitor, services = self._visitor, self._services
        self._send(reply)
        if reply["type"] == "error":
            services.metrics.refusals.labels(reply["code"]).inc()
            await asyncio.sleep(_PAUSE_AFTER_S.get(reply["code"], 0) * services.throttle.enabled)
        work, visitor.afterwards = visitor.afterwards, None
        try:
            with suppress(StoreUnavailableError, RefusedError):  # a job stands behind such work
                if work:
                    await work()
        except Exception:
            log.exception("the work after a request failed")

    def _send(self, reply: Message) -> None:
        visitor, services = self._visitor, self._services
        if self._request_id is not None:
            reply["id"] = self._request_id
        visitor.connection.send(text_frame(reply))
        if reply["type"] == "moved":
            services.metrics.acknowledgement.observe((services.clock.now() - visitor.arrived_at) / 1000)

    def _rest(self) -> None:
        self._in_hand = None
        self._visitor.connection.remind()

    def _refusal(self, error: BaseException) -> Message:
        if game := self._visitor.game:
            game.abandon_commit()  # whatever broke the request off, nobody waits for its commit now
        if isinstance(error, BadFrameError):
            self._request_id = error.request_id
            return _error(error.code, str(error))
        if isinstance(error, RefusedError):
            return _error(error.code, str(error)) | error.details
        if isinstance(error, StoreUnavailableError):
            message = "The server cannot reach its store just now. Try again shortly."
            return _error(ErrorCode.UNAVAILABLE, message)
        log.error("a request failed", exc_info=error)
        return _error(ErrorCode.INTERNAL, "The server failed at that request, and has logged why.")

    def _clean_up(self, _: object) -> None:
        connection = self._visitor.connection
        connection.listener = None
        if isinstance(self._in_hand, asyncio.Task):
            self._in_hand.cancel()
        self._services.throttle.forget_connection(connection)
        self._visitor.depart()


def _error(code: ErrorCode, message: str) -> Message:
    return {"type": "error", "code": code.value, "message": message}
