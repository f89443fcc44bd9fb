"""A proxy on loopback that serves a node under a sub-path, and nowhere else."""

import asyncio
from contextlib import suppress

from tests.support.proxy import Proxy


class SubPathProxy(Proxy):
    def __init__(self, port: int, prefix: str) -> None:
        super().__init__(lambda: port)
        self._prefix = prefix.encode()
        #: Paths that were asked for outside the sub-path.
        self.strays: list[str] = []

    async def _carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, is_answer: bool) -> None:
        # It carries only sockets, which have one request line.
        with suppress(OSError):
            if not is_answer and (line := await source.readline()):
                if not (path := line.split()[1]).startswith(self._prefix + b"/"):
                    self.strays.append(path.decode())
                    sink.close()
                    return
                sink.write(line.replace(self._prefix, b"", 1))
        await super()._carry(source, sink, is_answer)
