"""One pipelined connection to one Redis server.

Every move passes through here, so it speaks to the socket with hiredis directly. redis-py's own
connection costs a task switch and a timer for each batch, and a coroutine chain for each reply.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha1
from importlib.resources import files
from typing import Any, cast

import hiredis
from redis.asyncio.connection import AbstractConnection, Connection, SSLConnection, UnixDomainSocketConnection

from klondike_server.store.base import Risk, StoreUnavailableError
from klondike_server.store.batching import Receiver, hand_over
from klondike_server.store.redis.checkup import NO_REPLICA, fields_of, risks_in, version_problem
from klondike_server.store.redis.replicas import Replicas
from klondike_server.store.redis.topology import PATIENCE_S
from klondike_server.store.upkeep import repeat

COMMIT_SCRIPT = files(__package__).joinpath("commit.lua").read_bytes()
COMMIT_SHA = sha1(COMMIT_SCRIPT).hexdigest().encode()

# The library's annotation allows a command of one word only.
pack_command: Callable[[Any], bytes] = hiredis.pack_command

_RETRY_S = 0.2
_WATCH_S = 0.25
_CHECK_UP_EVERY_S, _COUNT_REPLICAS_EVERY_S = 1, 0.05
_REPLICA_WAIT_MS = 500
# Connecting loads the script. And a demoted primary keeps its clients, though its address may lead on.
_CURED_BY_RECONNECTING = {
    "NOSCRIPT": "the script was flushed",
    "READONLY": "the server has become a replica",
    "MASTERDOWN": "the server has become a replica",
}


class _Socket(asyncio.Protocol):
    """Commands sent while one batch is in flight go in the next. Any trouble ends the socket for good."""

    def __init__(
        self, replicas: Replicas, on_refusal: Callable[[], None], on_batch: Callable[[float], None]
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._replicas = replicas
        self._on_refusal = on_refusal
        self._on_batch = on_batch
        self._reader = hiredis.Reader(replyError=StoreUnavailableError)
        self._commands: list[bytes] = []
        self._queued: list[Receiver] = []
        self._in_flight: list[Receiver] = []
        self._is_commit: list[bool] = []
        self._replies: list[Any] = []
        self._sent_at = 0.0
        #: Why it ended.
        self.ended: asyncio.Future[str] = self._loop.create_future()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("the connection was closed")

    def send(self, command: bytes) -> asyncio.Future[Any]:
        reply = self._loop.create_future()
        self.enqueue(command, reply)
        return reply

    def enqueue(self, command: bytes, receiver: Receiver) -> None:
        if not (self._queued or self._in_flight):
            self._loop.call_soon(self._flush)
        self._commands.append(command)
        self._queued.append(receiver)

    def _flush(self) -> None:
        if self._in_flight or not self._queued:
            return
        commands, self._in_flight, self._commands, self._queued = self._commands, self._queued, [], []
        self._copies_needed = self._replicas.needed
        if self._copies_needed:
            self._is_commit = [COMMIT_SHA in command[:80] for command in commands]
            if any(self._is_commit):
                commands.append(pack_command(("WAIT", self._copies_needed, _REPLICA_WAIT_MS)))
        self._expected = len(commands)
        self._sent_at = time.monotonic()
        self._transport.write(b"".join(commands))

    def data_received(self, data: bytes) -> None:
        reader, replies = self._reader, self._replies
        reader.feed(data)
        try:
            while (reply := reader.gets()) is not False:
                replies.append(reply)
        except hiredis.ProtocolError:
            self.end("what answered is not Redis")
        if self._in_flight and len(replies) >= self._expected:
            self._deliver()

    def _deliver(self) -> None:
        waiting, replies, self._in_flight, self._replies = self._in_flight, self._replies, [], []
        self._on_batch(time.monotonic() - self._sent_at)
        if len(replies) > len(waiting) and not (
            isinstance(copies := replies.pop(), int) and copies >= self._copies_needed
        ):
            unconfirmed = StoreUnavailableError("too few replicas confirmed the write")
            replies = [
                unconfirmed if wrote and type(reply) is not StoreUnavailableError else reply
                for wrote, reply in zip(self._is_commit, replies, strict=False)
            ]
        for receiver, reply in zip(waiting, replies, strict=False):
            hand_over(reply, receiver)
            if type(reply) is StoreUnavailableError:
                self._on_refusal()
                if reason := _CURED_BY_RECONNECTING.get(str(reply).partition(" ")[0]):
                    self.end(reason)
        self._flush()

    @property
    def is_busy(self) -> bool:
        return bool(self._in_flight or self._queued)

    async def watch(self) -> str:
        """Wait for the end, and cause it if Redis hangs. Counting looks forgives a pause of our own."""
        looks, batch = 0, None
        while not self.ended.done():
            await asyncio.wait([self.ended], timeout=_WATCH_S)
            looks, batch = looks + 1 if self._in_flight and batch is self._in_flight else 0, self._in_flight
            if looks * _WATCH_S >= PATIENCE_S:
                self.end("no answer in time")
        return self.ended.result()

    def end(self, reason: str) -> None:
        if not self.ended.done():
            self.ended.set_result(reason)
            self._transport.abort()
        waiting, self._in_flight, self._queued, self._commands = self._in_flight + self._queued, [], [], []
        for receiver in waiting:
            hand_over(StoreUnavailableError(reason), receiver)


class Link:
    """It reconnects by itself, and meanwhile refuses at once, so that nobody queues behind a dead server."""

    def __init__(
        self,
        server: AbstractConnection,
        replicas: Replicas,
        on_trouble: Callable[[], None],
        on_batch: Callable[[float], None],
        on_other_server: Callable[[], None],
        is_still_primary: Callable[[], bool],
    ) -> None:
        #: Redis's own name for its present run.
        self.run_id = ""
        self.replicas = replicas
        self.risks: set[Risk] = set()
        self._on_other_server = on_other_server
        self._is_still_primary = is_still_primary
        self._server = server  # only its settings are used
        self._new_socket = lambda: _Socket(replicas, on_trouble, on_batch)
        self._on_trouble = on_trouble
        self._socket: _Socket | None = None
        self._failure = "the store is closed"
        self._first_try = asyncio.Event()
        self._tasks = [
            asyncio.create_task(repeat(0, each)) for each in (self._connect_and_watch, self._check_up)
        ]

    def send(self, command: bytes) -> asyncio.Future[Any]:
        if self._socket is not None and not self._socket.ended.done():
            return self._socket.send(command)
        return asyncio.ensure_future(self._send_if_connected(command))

    def send_then(self, command: bytes, then: Callable[[Any], None]) -> None:
        if self._socket is not None and not self._socket.ended.done():
            self._socket.enqueue(command, then)
        else:
            self.send(command).add_done_callback(lambda sent: then(sent.exception() or sent.result()))

    async def _check_up(self) -> None:
        """A replica can be promoted a moment after it connects, so each must be counted before that."""
        await asyncio.sleep(_COUNT_REPLICAS_EVERY_S if self.replicas.are_expected else _CHECK_UP_EVERY_S)
        self._note(fields_of(await self.send(pack_command(("INFO",)))))

    def _note(self, info: dict[str, str]) -> None:
        self.replicas.count(info, is_still_primary=self._is_still_primary())
        self.risks = risks_in(info)
        if self.replicas.are_expected and not self.replicas.connected:
            self.risks.add(NO_REPLICA)

    async def _send_if_connected(self, command: bytes) -> Any:
        await self._first_try.wait()
        if self._socket is None or self._socket.ended.done():
            raise StoreUnavailableError(self._failure)
        return await self._socket.send(command)

    async def close(self) -> None:
        """Let what was sent be answered, and take no more."""
        socket, self._socket = self._socket, None
        if socket and socket.is_busy:
            with suppress(StoreUnavailableError):
                await socket.send(pack_command(("PING",)))
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        self._first_try.set()

    async def _connect_and_watch(self) -> None:
        socket = None
        try:
            async with asyncio.timeout(PATIENCE_S):
                socket = await self._connect()
                await self._sign_in(socket)
            self._socket, self._failure = socket, "the connection was closed"
            self._first_try.set()
            self._failure = await socket.watch()
        except Exception as error:
            self._failure = str(error) or "no answer in time"
            self._first_try.set()
            self._on_trouble()
            await asyncio.sleep(_RETRY_S)
        finally:
            if socket:
                socket.end(self._failure)

    async def _connect(self) -> _Socket:
        loop, server = asyncio.get_running_loop(), self._server
        if isinstance(server, UnixDomainSocketConnection):
            return (await loop.create_unix_connection(self._new_socket, server.path))[1]
        assert isinstance(server, Connection)
        tls = server.ssl_context.get() if isinstance(server, SSLConnection) else None
        return (await loop.create_connection(self._new_socket, server.host, server.port, ssl=tls))[1]

    async def _sign_in(self, socket: _Socket) -> None:
        server = self._server
        if server.password:
            await socket.send(pack_command(("AUTH", server.username or "default", server.password)))
        if server.db:
            await socket.send(pack_command(("SELECT", server.db)))
        # A deposed primary comes back as a replica, and would answer reads with the past.
        info = fields_of(await socket.send(pack_command(("INFO",))))
        if info.get("role") == "slave":
            raise StoreUnavailableError("the server is a replica")
        if problem := version_problem(info):
            raise StoreUnavailableError(problem)
        await socket.send(pack_command(("SCRIPT", "LOAD", COMMIT_SCRIPT)))
        self._note(info)
        before, self.run_id = self.run_id, info.get("run_id", "")
        if before not in ("", self.run_id):
            self._on_other_server()
