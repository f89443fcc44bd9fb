"""A TCP proxy on loopback that can be slow, or lose what the server says."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Self


class Proxy:
    """``upstream`` names the port for each new connection. ``bytes_per_s`` narrows the way to the client."""

    def __init__(self, upstream: Callable[[], int], round_trip_s: float = 0, bytes_per_s: int = 0) -> None:
        self._bytes_per_s = bytes_per_s
        self._upstream = upstream
        self._delay_s = round_trip_s / 2
        self._clients: set[asyncio.StreamWriter] = set()
        #: While clear, the server's answers are held back.
        self.answering = asyncio.Event()
        self.answering.set()
        #: Cut this many connections just as the server acknowledges a move.
        self.cuts = 0

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0, backlog=1024)
        self.port: int = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        self.answering.set()
        for client in self._clients:
            client.close()
        while self._clients:
            await asyncio.sleep(0.01)

    @contextmanager
    def cut(self) -> Iterator[None]:
        """Lose every connection, and answer no new one until the block ends."""
        self.answering.clear()
        for client in self._clients:
            client.close()
        yield
        self.answering.set()

    async def _serve(self, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        self._clients.add(to_client)
        try:
            with suppress(OSError):
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._upstream())
                await asyncio.gather(
                    self._carry(from_client, to_server, False), self._carry(from_server, to_client, True)
                )
        finally:
            to_client.close()
            self._clients.discard(to_client)

    async def _carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, is_answer: bool) -> None:
        later = asyncio.get_running_loop().call_later
        with suppress(OSError):
            free_at = 0.0
            while data := await source.read(1400 if is_answer and self._bytes_per_s else 65536):
                if is_answer and self._bytes_per_s:
                    now = asyncio.get_running_loop().time()
                    free_at = max(free_at, now) + len(data) / self._bytes_per_s
                    await asyncio.sleep(free_at - now)
                if is_answer:
                    await self.answering.wait()
                    if self.cuts and b'"moved' in data:
                        self.cuts -= 1
                        break
                if self._delay_s:
                    later(self._delay_s, _write, sink, data)
                else:
                    _write(sink, data)
        await asyncio.sleep(self._delay_s * 1.1)
        sink.close()


def _write(sink: asyncio.StreamWriter, data: bytes) -> None:
    if not sink.is_closing():
        sink.write(data)
