"""Clients' conversations: each request gets exactly one reply, in order."""

import asyncio
from collections.abc import Awaitable, Coroutine
from contextlib import suppress
from typing import cast

import structlog

from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_protocol.fields import RequestId
from klondike_protocol.parsing import BadFrameError, parse_request
from klondike_protocol.requests import MakeMove
from klondike_server.net.connection import Connection
from klondike_server.play.pending_move import PendingMove
from klondike_server.play.presence import NOBODY, Visitor
from klondike_server.runtime.refusal import RefusedError, out_of_reach
from klondike_server.sockets.router import Router
from klondike_server.store import Outcome, StoreUnavailableError
from klondike_server.wiring.services import Services
from klondike_words import Text, text_in
from klondike_words.languages import language_for

log = structlog.get_logger()

# Refusing is not free either, so a client that is refused is also slowed.
_PAUSE_AFTER_S = {ErrorCode.RATE_LIMITED.value: 0.02, ErrorCode.BAD_REQUEST.value: 0.005}


class Session:
    """A plain move is two callbacks: on its arrival, and once it is stored. Anything else is a task."""

    __slots__ = ("_frame", "_in_hand", "_request_id", "_router", "_services", "_visitor", "ended")

    def __init__(self, connection: Connection, services: Services, router: Router) -> None:
        self._visitor = Visitor(connection)
        self._services = services
        self._router = router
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
                self._run(self._refuse_frame(error))
        elif visitor.connection.is_lost and not self.ended.done():
            self.ended.set_result(None)

    def _begin(self, visitor: Visitor, frame: bytes | None) -> None:
        if frame is None:
            raise BadFrameError(Text("Send JSON in a text frame, not a binary one."), None)
        request = parse_request(frame)
        self._request_id = request.id
        self._router.charge(visitor, request)
        # A visitor with a game in play is all that the route of a move asks for.
        if type(request) is MakeMove and (
            pending := self._services.referee.begin(visitor, request, self._on_stored)
        ):
            self._in_hand, self._frame = pending, frame  # kept in place of the request, which is far larger
        else:
            self._run(self._answer(self._router.answer(visitor, request)))

    async def _refuse_frame(self, error: Exception) -> None:
        if isinstance(error, BadFrameError) and error.language and self._visitor.player is NOBODY:
            self._visitor.language = await language_for(error.language)
        await self._conclude(self._refusal(error))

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

    async def _answer(self, work: Awaitable[dicts.Reply]) -> None:
        try:
            reply = await work
        except Exception as error:
            reply = self._refusal(error)
        await self._conclude(reply)

    async def _conclude(self, reply: dicts.Reply) -> None:
        visitor, services = self._visitor, self._services
        self._send(reply)
        if reply["type"] == "error":
            services.metrics.refusals.labels(reply["code"]).inc()
            await asyncio.sleep(_PAUSE_AFTER_S.get(reply["code"], 0) if services.throttle.enabled else 0)
        work, visitor.afterwards = visitor.afterwards, None
        try:
            with suppress(StoreUnavailableError, RefusedError):  # a job stands behind such work
                if work:
                    await work()
        except Exception:
            log.exception("the work after a request failed")

    def _send(self, reply: dicts.Reply) -> None:
        visitor, services = self._visitor, self._services
        if self._request_id is not None:
            reply["id"] = self._request_id
        visitor.send(reply)
        if reply["type"] in ("moved_lean", "moved"):
            services.metrics.acknowledgement.observe((services.clock.now() - visitor.arrived_at) / 1000)

    def _rest(self) -> None:
        visitor = self._visitor
        if pause_s := self._services.budgets.pause_after_message(
            visitor.player.id, visitor.connection.address
        ):
            asyncio.get_running_loop().call_later(pause_s, self._resume)
        else:
            self._resume()

    def _resume(self) -> None:
        self._in_hand = None
        self._visitor.connection.remind()

    def _refusal(self, error: BaseException) -> dicts.Reply:
        if game := self._visitor.game:
            game.abandon_commit()  # whatever broke the request off, nobody waits for its commit now
        if isinstance(error, BadFrameError):
            self._request_id = error.request_id
            reply = RefusedError(error.code, text_in(error), field=error.field).reply
            return {**reply, "reason": error.reason} if error.reason else reply
        if isinstance(error, RefusedError):
            return error.reply
        if isinstance(error, StoreUnavailableError):
            return out_of_reach(error).reply
        log.error("a request failed", exc_info=error)
        return RefusedError(
            ErrorCode.INTERNAL, Text("The server failed at that request, and has logged why.")
        ).reply

    def _clean_up(self, _: object) -> None:
        connection = self._visitor.connection
        connection.listener = None
        if isinstance(self._in_hand, asyncio.Task):
            self._in_hand.cancel()
        self._router.forget(self._visitor)
        self._services.directory.remove(self._visitor)
