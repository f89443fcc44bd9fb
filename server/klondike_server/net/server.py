"""The listening socket, and the connections that it accepts."""

import asyncio
import os
import socket
from collections.abc import Callable, Sequence
from ipaddress import IPv4Network, IPv6Network

from websockets.http11 import Request, Response

from klondike_protocol.errors import CloseCode
from klondike_server.net.addresses import client_address, is_proxy
from klondike_server.net.connection import Connection
from klondike_server.net.outbox import Outbox
from klondike_server.net.responses import response
from klondike_server.runtime.clock import Clock
from klondike_server.runtime.limits import Limit
from klondike_server.runtime.throttle import Throttle

HELLO_S = Limit("hello_s", 10, "Seconds from connecting to `welcome`.")
SWEEP_S = 5
_PING_AFTER_SWEEPS = 3
_DROP_AFTER_SWEEPS = 6
_SWEPT_AT_ONCE = 50


class ListenError(Exception):
    """The port cannot be opened. The message is one line for the operator."""


class Server:
    def __init__(
        self,
        clock: Clock,
        site: Callable[[Request, str], Response],
        converse: Callable[[Connection], asyncio.Future[None]],
        throttle: Throttle,
        proxies: Sequence[IPv4Network | IPv6Network],
    ) -> None:
        self._throttle = throttle
        self._proxies = proxies
        self._hello_timers: dict[Connection, asyncio.TimerHandle] = {}
        self.now = clock.now
        self.outbox = Outbox()
        self._site = site
        self._converse = converse
        self.connections: set[Connection] = set()
        self._sessions: set[asyncio.Future[None]] = set()

    async def listen(self, host: str, port: int) -> int:
        """Start accepting connections, and return the port."""
        try:
            self._listener = await asyncio.get_running_loop().create_server(
                lambda: Connection(self), host, port, backlog=4096
            )
        except OSError as error:
            is_lookup = isinstance(error, socket.gaierror) or not error.errno
            reason = error.strerror if is_lookup else os.strerror(error.errno or 0)
            raise ListenError(
                f"Cannot listen on {host}:{port}: {reason or error}. Choose another --host or --port."
            ) from None
        bound: int = self._listener.sockets[0].getsockname()[1]
        return bound

    def opened(self, connection: Connection) -> None:
        self.connections.add(connection)
        self._hello_timers[connection] = asyncio.get_running_loop().call_later(
            HELLO_S, self._check_hello, connection
        )
        if not is_proxy(connection.peer, self._proxies):
            self._count(connection, "")

    def _count(self, connection: Connection, forwarded_for: str) -> bool:
        address = client_address(connection.peer, forwarded_for, self._proxies)
        if self._throttle.admit_socket(address):
            connection.address = address
        else:
            connection.respond(response(429, b"Too many connections from your address.\n"))
            connection.close(CloseCode.POLICY, "")
        return bool(connection.address)

    def _check_hello(self, connection: Connection) -> None:
        del self._hello_timers[connection]
        if not connection.has_greeted:
            connection.close(CloseCode.POLICY, f"Say hello within {HELLO_S} s.")

    def requested(self, connection: Connection, request: Request) -> None:
        if not (
            connection.address
            or self._count(connection, ",".join(request.headers.get_all("X-Forwarded-For")))
        ):
            return
        path = request.path.partition("?")[0]
        if path != "/ws":
            connection.respond(self._site(request, path))
        elif connection.upgrade(request):
            session = self._converse(connection)
            self._sessions.add(session)
            session.add_done_callback(self._sessions.discard)

    def closed(self, connection: Connection) -> None:
        self.connections.discard(connection)
        if timer := self._hello_timers.pop(connection, None):
            timer.cancel()
        if connection.address:
            self._throttle.release_socket(connection.address)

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
        self._listener.close()
        for connection in list(self.connections):
            connection.drain()
        if self._sessions:
            _, stragglers = await asyncio.wait(self._sessions, timeout=5)
            for session in stragglers:
                session.cancel()
        for connection in list(self.connections):
            connection.abort()
