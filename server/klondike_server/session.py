"""One client's conversation: each request gets exactly one reply, in order."""

import asyncio
from contextlib import suppress

import structlog

from klondike_protocol.errors import ErrorCode
from klondike_protocol.parsing import BadFrameError, parse_request
from klondike_protocol.requests import Hello, Ping
from klondike_server.net.connection import Connection, text_frame
from klondike_server.refusal import RefusedError
from klondike_server.store import StoreUnavailableError
from klondike_server.visitor import NOBODY, Message, Routes, Visitor

log = structlog.get_logger()


async def converse(connection: Connection, routes: Routes) -> None:
    visitor = Visitor(connection)
    inbox = connection.inbox
    try:
        while await connection.wait_for_request():
            frame, visitor.arrived_at = inbox.popleft()
            connection.send(text_frame(await _answer(visitor, frame, routes)))
            if visitor.afterwards:
                work, visitor.afterwards = visitor.afterwards, None
                with suppress(StoreUnavailableError, RefusedError):  # a job stands behind such work
                    await work()
            if inbox:
                await asyncio.sleep(0)  # give others a turn, and let this request's events go first
    finally:
        visitor.depart()


async def _answer(visitor: Visitor, frame: bytes | None, routes: Routes) -> Message:
    request_id = None
    try:
        if frame is None:
            raise BadFrameError("Send JSON in a text frame, not a binary one.", None)
        request = parse_request(frame)
        request_id = request.id
        if visitor.player is NOBODY and type(request) not in (Hello, Ping):
            raise RefusedError(ErrorCode.HELLO_REQUIRED, "Send hello first.")
        reply = await routes[type(request)](visitor, request)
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
