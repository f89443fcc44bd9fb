"""The listening socket, and the connections that it accepts."""

import asyncio
import math
import sys
import time
from collections.abc import Callable, Sequence
from http import HTTPStatus
from ipaddress import IPv4Network, IPv6Network
from typing import cast

import structlog
from starlette.types import ASGIApp
from uvicorn import Config
from uvicorn.server import ServerState
from websockets.http11 import Request

from klondike_protocol.errors import CloseCode
from klondike_server.net.addresses import client_address, is_proxy
from klondike_server.net.connection import Connection
from klondike_server.net.http import HEAD_S, TOO_MANY, HttpConnection
from klondike_server.net.outbox import Outbox
from klondike_server.runtime.clock import Clock
from klondike_server.runtime.limits import Limit
from klondike_server.runtime.throttle import Throttle

if sys.platform != "win32":
    import resource

log = structlog.get_logger()

HELLO_S = Limit("hello_s", 10, "Seconds from connecting to `welcome`.")
SWEEP_S = 5
_PING_AFTER_SWEEPS = 3
_DROP_AFTER_SWEEPS = 6
_SWEPT_AT_ONCE = 50
_SPARE_FILES, _SHORTAGE_S = 16, 3
_SHORT_OF_FILES = "out of file descriptors, so connections are dropped; raise the limit (ulimit -n)"


class ListenError(Exception):
    """The port cannot be opened. The message is one line for the operator."""


class Server:
    """Every connection begins as HTTP, under uvicorn. An upgrade hands it to ``Connection`` for good."""

    def __init__(
        self,
        clock: Clock,
        application: ASGIApp,
        converse: Callable[[Connection], asyncio.Future[None]],
        throttle: Throttle,
        proxies: Sequence[IPv4Network | IPv6Network],
    ) -> None:
        self._throttle = throttle
        self._proxies = proxies
        self._is_closing = False
        self._short_of_files_at = -math.inf
        self._hello_timers: dict[Connection, asyncio.TimerHandle] = {}
        self.now = clock.now
        self.outbox = Outbox()
        self._converse = converse
        self.connections: set[Connection] = set()
        self._sessions: set[asyncio.Future[None]] = set()
        self._http_state = ServerState()
        self._http_config = Config(
            application,
            ws=cast(type[asyncio.Protocol], lambda **_: Connection(self)),
            interface="asgi3",
            lifespan="off",
            log_config=None,
            proxy_headers=False,
            timeout_keep_alive=HEAD_S - 1,  # so that an idle connection is closed, and not cut
        )

    def __len__(self) -> int:
        return len(self.connections) + len(self._http_state.connections)

    async def listen(self, host: str, port: int) -> int:
        """Start accepting connections, and return the port."""
        try:
            self._listener = await asyncio.get_running_loop().create_server(
                lambda: HttpConnection(self, self._http_config, self._http_state), host, port, backlog=4096
            )
        except OSError as error:
            # The system's own words end the message. Looking the number up would go wrong on Windows.
            reason = (error.strerror or str(error)).rpartition(": ")[2].rstrip(".")
            reason = reason[:1].upper() + reason[1:]
            raise ListenError(
                f"Cannot listen on {host}:{port}: {reason}. Choose another --host or --port."
            ) from None
        self._address: tuple[str, int] = host, self._listener.sockets[0].getsockname()[1]
        return self._address[1]

    async def keep_listening(self) -> None:
        """On Windows, a client that resets during accept closes the listener (python/cpython#93821)."""
        sockets = self._listener.sockets
        if self._is_closing or (sockets and all(each.fileno() >= 0 for each in sockets)):
            return
        log.warning("the listening socket was closed, and is being opened again")
        self._listener.close()
        await self.listen(*self._address)

    @property
    def trouble(self) -> str | None:
        return _SHORT_OF_FILES if time.monotonic() - self._short_of_files_at < _SHORTAGE_S else None

    def accepted(self, descriptor: int) -> None:
        """The system gives out the lowest free number. Past the last, it drops connections without a word."""
        if sys.platform != "win32":
            limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
            if 0 < limit <= descriptor + _SPARE_FILES:
                if not self.trouble:
                    log.warning(_SHORT_OF_FILES, limit=limit)
                self._short_of_files_at = time.monotonic()

    def is_proxy(self, peer: str) -> bool:
        return is_proxy(peer, self._proxies)

    def admit(self, peer: str, forwarded_for: str) -> str:
        """Count a connection against its address, and return that; or nothing, if it has too many."""
        address = client_address(peer, forwarded_for, self._proxies)
        return address if self._throttle.admit_socket(address) else ""

    def release(self, address: str) -> None:
        if address:
            self._throttle.release_socket(address)

    def opened(self, connection: Connection) -> None:
        self.connections.add(connection)
        self._hello_timers[connection] = asyncio.get_running_loop().call_later(
            HELLO_S, self._check_hello, connection
        )

    def _check_hello(self, connection: Connection) -> None:
        del self._hello_timers[connection]
        if not connection.has_greeted:
            connection.close(CloseCode.POLICY, f"Say hello within {HELLO_S} s.")

    def requested(self, connection: Connection, request: Request) -> None:
        connection.address = self.admit(connection.peer, ",".join(request.headers.get_all("X-Forwarded-For")))
        if not connection.address:
            connection.refuse(HTTPStatus.TOO_MANY_REQUESTS, TOO_MANY)
        elif not request.path.partition("?")[0].endswith("/ws"):  # a proxy may leave its sub-path on
            connection.refuse(HTTPStatus.NOT_FOUND, "The socket is at /ws.\n")
        elif connection.upgrade(request):
            session = self._converse(connection)
            self._sessions.add(session)
            session.add_done_callback(self._sessions.discard)

    def closed(self, connection: Connection) -> None:
        self.connections.discard(connection)
        if timer := self._hello_timers.pop(connection, None):
            timer.cancel()
        self.release(connection.address)

    async def sweep(self) -> None:
        """Ping the quiet and drop the dead. One sweep for all is cheaper than a timer for each."""
        for number, connection in enumerate(list(self.connections), 1):
            if not number % _SWEPT_AT_ONCE:
                await asyncio.sleep(0)  # thousands of pings would hold up every move
            connection.silence += 1
            connection.idle_frames = 0
            if connection.silence > _DROP_AFTER_SWEEPS:
                connection.abort()
            elif connection.silence >= _PING_AFTER_SWEEPS:
                connection.ping()

    async def close(self) -> None:
        self._is_closing = True
        self._listener.close()
        for connection in list(self.connections):
            connection.drain()
        for http in list(self._http_state.connections):
            http.shutdown()
        if in_hand := {*self._sessions, *self._http_state.tasks}:
            _, stragglers = await asyncio.wait(in_hand, timeout=5)
            for straggler in stragglers:
                straggler.cancel()
        for connection in list(self.connections):
            connection.abort()
        for http in list(self._http_state.connections):
            http.transport.abort()
