"""One WebSocket, from its handshake on, on websockets' sans-I/O layer.

That layer takes half the memory of the asyncio one, and leaves two things in our hands: a
broadcast is framed once, and a client that floods or never reads can be held to a small buffer.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Protocol, cast

from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from klondike_protocol.errors import CloseCode
from klondike_protocol.limits import FRAME_BYTES
from klondike_server.net.outbox import Outbox
from klondike_server.net.round_trip import PROBE, PROBE_PING, RoundTrip

_SLICE_BYTES = 1024
_INBOX_REQUESTS = 32
_UNREAD_BYTES = 256 * 1024
_CLOSE_WAIT_S = 2
_IDLE_FRAMES = 1000
_RECEIPT = b"read?"
_RECEIPT_PING = Frame(Opcode.PING, _RECEIPT).serialize(mask=False)
_RECEIPT_WAIT_S = 5  # for a client that answers no pings

# The library logs every connection, and a traceback for each malformed one.
_SILENT = logging.Logger("websockets", logging.CRITICAL)

_OPEN, _TEXT, _BINARY, _CONTINUATION = State.OPEN, Opcode.TEXT, Opcode.BINARY, Opcode.CONT


def _size_on_wire(frame: Frame) -> int:
    return len(frame.data) + (6 if len(frame.data) < 126 else 8)


class Acceptor(Protocol):
    """What a connection needs of the server that accepted it."""

    outbox: Outbox

    def now(self) -> int: ...

    def opened(self, connection: "Connection") -> None: ...

    def requested(self, connection: "Connection", request: Request) -> None:
        """Answer with ``upgrade`` or ``refuse``."""

    def closed(self, connection: "Connection") -> None: ...


class Connection(asyncio.Protocol):
    def __init__(self, acceptor: Acceptor) -> None:
        self._acceptor = acceptor
        self._outbox = acceptor.outbox
        self._loop = asyncio.get_running_loop()
        self._websocket = ServerProtocol(max_size=FRAME_BYTES, logger=_SILENT)
        #: Whole messages with their times of arrival. None stands for a binary one.
        self.inbox: list[tuple[bytes | None, int]] = []  # an empty deque takes 760 bytes
        #: Called when ``take`` may have something new to say, or the connection is lost.
        self.listener: Callable[[], None] | None = None
        #: Sweeps since anything arrived.
        self.silence = 0
        #: Frames since the last sweep that completed no message.
        self.idle_frames = 0
        #: When a receipt was asked for that has not come, or 0.
        self.unread_since = 0.0
        #: Whom the connection counts against; empty until that is known.
        self.address = ""
        self.round_trip = RoundTrip()
        self.has_greeted = False
        self._draining = False
        #: The client has sent Close. What it asked before is still done, and answered before our own Close.
        self._is_parting = False
        self._backlog = b""
        self._backlog_at = 0
        self._will_digest = False
        self._fragments: bytearray | None = None
        self._unparsed = 0
        self._between_messages = False
        self._writable = True
        self._reading = True
        self.is_lost = False
        #: Follows the library's state, which is slow to ask for.
        self.is_open = False

    # asyncio's callbacks

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.peer: str = (transport.get_extra_info("peername") or ["0.0.0.0"])[0]
        self._acceptor.opened(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_lost, self.is_open = True, False
        self._backlog = b""
        self._websocket.parser.close()  # it refers to its protocol, and would wait for the collector
        self.remind()
        self._acceptor.closed(self)

    def pause_writing(self) -> None:
        self._writable = False

    def resume_writing(self) -> None:
        self._writable = True
        self.remind()

    def data_received(self, data: bytes) -> None:
        self.silence = 0
        self._backlog_at = self._acceptor.now()
        # The usual read is one short text frame, for which the library's parser is far more than needed.
        size = len(data) - 6
        is_short_text = 0 < size < 126 and data[0] == 0x81 and data[1] == 0x80 | size
        if is_short_text and self._between_messages and self.listener and not (self._backlog or self.inbox):
            self.inbox.append((apply_mask(data[6:], data[2:6]), self._backlog_at))
            self.listener()
        elif (
            size == len(PROBE)
            and data[0] == 0x8A
            and self._between_messages
            and not self._backlog
            and (data[1] == 0x80 | size and apply_mask(data[6:], data[2:6]) == PROBE)
        ):
            self.round_trip.answered(self._backlog_at)
            self._count_idle_frame()
        else:
            self._backlog += data
            self._digest()

    # Reading

    def _digest(self) -> None:
        """Parse one slice. A flood waits in the socket, where it costs no memory and delays nobody."""
        self._will_digest = False
        if self.is_lost:
            return
        if self._backlog and len(self.inbox) < _INBOX_REQUESTS:
            data, self._backlog = self._backlog[:_SLICE_BYTES], self._backlog[_SLICE_BYTES:]
            self._parse(data)
            if self._backlog:
                self._resume_digesting()
        if self._reading == bool(self._backlog) and not self._transport.is_closing():
            self._reading = not self._reading
            (self._transport.resume_reading if self._reading else self._transport.pause_reading)()

    def _resume_digesting(self) -> None:
        if not self._will_digest:
            self._will_digest = True
            self._loop.call_soon(self._digest)

    def _parse(self, data: bytes) -> None:
        websocket = self._websocket
        websocket.receive_data(data)
        events = websocket.events_received()
        if self.is_open and self.listener and websocket.close_rcvd and not self._is_parting:
            self._is_parting = True
            self._loop.call_later(_CLOSE_WAIT_S, self.abort)
        self.is_open = websocket.state is _OPEN or (self.is_open and self._is_parting)
        for event in events:
            if isinstance(event, Frame):
                self._assemble(event)
            elif isinstance(event, Request):
                self._acceptor.requested(self, event)
        # The parser has taken no part of a further frame only if its input is used up by whole ones.
        self._unparsed += len(data) - sum(
            _size_on_wire(event) for event in events if isinstance(event, Frame)
        )
        if events and isinstance(events[0], Request):
            self._unparsed = 0 if data.endswith(b"\r\n\r\n") and len(events) == 1 else 1 << 62
        self._between_messages = (
            not self._unparsed and websocket.current_size is None and websocket.state is _OPEN
        )
        if websocket.writes and not self._is_parting:
            self._flush()
        self.remind()

    def _assemble(self, frame: Frame) -> None:
        message: bytes | None
        if frame.opcode is _TEXT and frame.fin:
            message = bytes(frame.data)
        elif frame.opcode in (_TEXT, _BINARY, _CONTINUATION):
            if frame.opcode is not _CONTINUATION:
                self._fragments = bytearray() if frame.opcode is _TEXT else None
            if self._fragments is not None:
                self._fragments += frame.data
            if not frame.fin:
                return self._count_idle_frame()
            message = None if self._fragments is None else bytes(self._fragments)
        else:
            if frame.opcode is Opcode.PONG and frame.data == _RECEIPT:
                self.unread_since = 0.0
            elif frame.opcode is Opcode.PONG and frame.data == PROBE:
                self.round_trip.answered(self._backlog_at)
            return self._count_idle_frame()
        if self.is_open:
            self.inbox.append((message, self._backlog_at))
        return None

    def _count_idle_frame(self) -> None:
        """Pings and fragments pass no rate limit on requests, so they need their own."""
        self.idle_frames += 1
        if self.idle_frames > _IDLE_FRAMES:
            self.abort()

    def take(self) -> tuple[bytes | None, int] | None:
        """Return the next request, if there is one and the client is reading."""
        if self._draining and self.is_open:
            self.close(CloseCode.RESTARTING, "The server is restarting.")
        if self._is_parting:
            if not self.inbox and self.is_open:
                self._flush()
            return self.inbox.pop(0) if self.inbox else None
        if not (self.inbox and self._writable and self.is_open):
            return None
        if self._backlog and len(self.inbox) == _INBOX_REQUESTS // 2:
            self._resume_digesting()
        return self.inbox.pop(0)

    def remind(self) -> None:
        """Call the listener if anything waits, once other clients and pending events have had a turn."""
        if self.listener and (self.inbox or self.is_lost or self._draining or self._is_parting):
            self._loop.call_soon(self.listener)

    # Writing

    def upgrade(self, request: Request) -> bool:
        self._respond(self._websocket.accept(request))
        request.headers.clear()  # the library's parser holds on to the request for as long as it runs
        return self.is_open

    def refuse(self, status: HTTPStatus, text: str) -> None:
        self._respond(self._websocket.reject(status, text))

    def _respond(self, response: Response) -> None:
        if not self.is_lost and not self._websocket.eof_sent:
            self._websocket.send_response(response)
            self._flush()

    def send(self, frame: bytes) -> None:
        if self.is_open:
            self._outbox.add(self, frame)

    def ask_for_receipt(self) -> None:
        """A ping is answered once all before it is read, so it sees through every buffer on the way."""
        self.send(_RECEIPT_PING)
        self.unread_since = time.monotonic()

    def measure_round_trip(self) -> None:
        if self.round_trip.should_ask(self._acceptor.now()):
            self.send(PROBE_PING)

    def is_behind(self) -> bool:
        return time.monotonic() - self.unread_since < _RECEIPT_WAIT_S

    def ping(self) -> None:
        if self.is_open and not self._is_parting:
            self._websocket.send_ping(b"")
            self._flush()

    def drain(self) -> None:
        """Close as soon as the request in hand, if any, is answered."""
        self._draining = True
        self.remind()
        if not self.is_open:
            self.close(CloseCode.RESTARTING, "The server is restarting.")

    def close(self, code: CloseCode, reason: str) -> None:
        if self.is_open:
            if not self._is_parting:
                self._websocket.send_close(code.value, reason)
            self._flush()
            self.inbox.clear()  # so that reading goes on, as far as the client's own close
            self._resume_digesting()
        self._loop.call_later(_CLOSE_WAIT_S, self.abort)

    def abort(self) -> None:
        if not self.is_lost:
            self._transport.abort()

    def write(self, data: bytes) -> None:
        """Write at once, ahead of what ``send`` has left in the outbox."""
        transport = self._transport
        if transport.is_closing():
            return
        if not self._writable and transport.get_write_buffer_size() > _UNREAD_BYTES:
            transport.abort()
        else:
            transport.write(data)

    def _flush(self) -> None:
        self.is_open = self._websocket.state is _OPEN and not self.is_lost
        if frames := self._outbox.take_back(self):  # nothing may follow a close
            self.write(frames)
        for data in self._websocket.data_to_send():
            if data:
                self.write(data)
            elif not self._transport.is_closing():
                # Closing outright, with input unread, would reset the socket and lose the last words.
                with suppress(OSError):  # the client may have hung up already
                    self._transport.write_eof()
                self.inbox.clear()
                self._resume_digesting()
                if self._websocket.close_sent:
                    self._loop.call_later(_CLOSE_WAIT_S, self.abort)
