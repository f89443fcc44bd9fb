"""The least WebSocket client that will do. A full one costs more than the server that it measures."""

import asyncio
from collections.abc import Callable
from typing import cast
from urllib.parse import urlsplit

TEXT, BINARY, _CLOSE, _PING, _PONG = 1, 2, 8, 9, 10


class Wire(asyncio.Protocol):
    def __init__(self, on_frame: Callable[[bytes], None], on_lost: Callable[[], None]) -> None:
        self._on_frame = on_frame
        self._on_lost = on_lost
        self._buffer = b""
        self._upgraded: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self.received = 0

    async def open(self, url: str, own_address: str | None = None) -> None:
        parts = urlsplit(url)
        is_secure = parts.scheme == "wss"
        port = parts.port or (443 if is_secure else 80)
        await asyncio.get_running_loop().create_connection(
            lambda: self,
            parts.hostname or "",
            port,
            ssl=is_secure or None,
            local_addr=(own_address, 0) if own_address else None,
        )
        target = f"{parts.path}?{parts.query}" if parts.query else parts.path
        self._transport.write(
            f"GET {target} HTTP/1.1\r\nHost: {parts.netloc}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: a2xvbmRpa2UgbG9hZCAuLg==\r\n\r\n".encode()
        )
        if b" 101 " not in (status := await self._upgraded):
            raise ConnectionError(f"the server answered {status.decode(errors='replace')}")

    def send(self, payload: bytes, opcode: int = TEXT) -> None:
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        if not self._transport.is_closing():
            self._transport.write(bytes([0x80 | opcode]) + length + b"\0\0\0\0" + payload)  # a mask of zeros

    def close(self) -> None:
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._upgraded.done():
            self._on_lost()
        else:
            self._upgraded.set_result(b"nothing")

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        data, start = self._buffer + data, 0
        if not self._upgraded.done():
            if b"\r\n\r\n" not in data:
                self._buffer = data
                return
            self._upgraded.set_result(data.partition(b"\r\n")[0])
            start = data.index(b"\r\n\r\n") + 4
        while len(data) - start >= 2:
            opcode, size, body = data[start] & 15, data[start + 1], start + 2
            if size >= 126:
                body += 2 if size == 126 else 8
                size = int.from_bytes(data[start + 2 : body])
            if len(data) < body + size:
                break
            start = body + size
            if opcode == _PING:
                self.send(data[body:start], _PONG)
            elif opcode < _CLOSE:
                self._on_frame(data[body:start])
        self._buffer = data[start:]
