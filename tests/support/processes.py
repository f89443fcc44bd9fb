"""Real servers on loopback, started and ended by the tests and the benchmarks."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import Self

from tests.support.forks import Forked, doomed_group

REDIS_SERVER = os.environ.get("TEST_REDIS_SERVER", "redis-server")
#: Or a node would refuse it. Only a power cut could tell that it does not wait for the disk.
_PERSISTENT = ("--appendonly", "yes", "--appendfsync", "no")
KLONDIKE = [sys.executable, "-m", "klondike_cli"]


# Ports below those that the system hands out, in a range for each process, so that none is taken
# between being chosen and being used, or while its server restarts. Workers of one run never share one.
_WORKER = os.environ.get("PYTEST_XDIST_WORKER", "").removeprefix("gw")
_FIRST_PORT = 10_000 + (os.getppid() + int(_WORKER) if _WORKER else os.getpid()) % 40 * 500
_PORTS = cycle(range(_FIRST_PORT, _FIRST_PORT + 500))


def free_port() -> int:
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", port := next(_PORTS))):
            return port


def is_listening(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
        return True
    return False


def wait_for(condition: Callable[[], object], what: str, seconds: float = 30) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.02)


class Process:
    """A server that can be killed and started again on the same port and data."""

    user: str | None = None

    def __init__(
        self, command: list[str], log: Path, ready: str | int, env: dict[str, str] | None = None
    ) -> None:
        """It is ``ready`` once its log matches that pattern, or once it listens on that port."""
        self.command = command
        self.log = log
        self._ready = ready
        self._env = {name: value for name, value in os.environ.items() if not name.startswith("KLONDIKE_")}
        self._env |= {"KLONDIKE_TRUST_NEW_GUESTS": "1", **(env or {})}

    def _launch(self) -> subprocess.Popen[bytes] | Forked:
        with self.log.open("ab") as log:
            return subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=self._env,
                cwd=self.log.parent,
                process_group=doomed_group(),
                user=self.user,
            )

    def start(self) -> Self:
        self.log.parent.mkdir(parents=True, exist_ok=True)
        self.log.touch()
        written = self.log.stat().st_size
        self.popen = self._launch()

        def is_ready() -> bool:
            output = self.log.read_bytes()[written:].decode(errors="replace")
            if self.popen.poll() is not None:
                raise RuntimeError(f"{self.command[0]} ended at once:\n{output}")
            if isinstance(self._ready, int):
                return is_listening(self._ready)
            return re.search(self._ready, output) is not None

        wait_for(is_ready, self.command[0])
        return self

    def kill(self) -> None:
        self.popen.kill()
        self.popen.wait()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()


class RedisServer(Process):
    def __init__(self, folder: Path, *options: str, tls: bool = False) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        listen = ["--port", "0", "--tls-port", str(self.port)] if tls else ["--port", str(self.port)]
        command = [REDIS_SERVER, "--bind", "127.0.0.1", *listen, "--save", "", *_PERSISTENT, *options]
        super().__init__(command, folder / f"redis-{self.port}" / "log", "Ready to accept connections")


class NodeProcess(Process):
    def __init__(
        self,
        folder: Path,
        *flags: str,
        env: dict[str, str] | None = None,
        klondike: list[str] = KLONDIKE,
        port: int = 0,
    ) -> None:
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = [*klondike, "serve", "--port", str(self.port), "--data-dir", str(folder / "data"), *flags]
        super().__init__(command, folder / f"node-{self.port}.log", "is serving at", env)

    def _launch(self) -> subprocess.Popen[bytes] | Forked:
        # A benchmark measures a process that shares no memory, and may run another commit.
        if "PYTEST_CURRENT_TEST" in os.environ and self.command[: len(KLONDIKE)] == KLONDIKE:
            return Forked(self.command[len(KLONDIKE) :], self._env, self.log, cwd=self.log.parent)
        return super()._launch()


_STEPPED = """
import pathlib, sys
from klondike_server.store.redis import RedisStore
from klondike_server.store.sqlite import SqliteStore
for store in (RedisStore, SqliteStore):
    async def now(self, true_now=store.now):
        return await true_now(self) + float(pathlib.Path({file!r}).read_text())
    store.now = now
import klondike_cli.__main__
"""


class SteppedClock:
    """Nodes that are started with ``klondike`` read their store's clock as shifted by every ``step``."""

    def __init__(self, folder: Path) -> None:
        self._file, self._shift_ms = folder / "clock-shift", 0.0
        self.klondike = [sys.executable, "-c", _STEPPED.format(file=str(self._file))]
        self.step(0)

    def step(self, seconds: float) -> None:
        self._shift_ms += seconds * 1000
        (written := self._file.with_suffix(".new")).write_text(str(self._shift_ms))
        written.replace(self._file)
