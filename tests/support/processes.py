"""Real servers on loopback, started and ended by the tests and the benchmarks."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

KLONDIKE = [sys.executable, "-m", "klondike_cli"]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port: int = listener.getsockname()[1]
        return port


def wait_for(condition: Callable[[], object], what: str, seconds: float = 30) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.02)


class Process:
    """A server that can be killed and started again on the same port and data."""

    def __init__(self, command: list[str], log: Path, ready: str, env: dict[str, str] | None = None) -> None:
        self.command = command
        self.log = log
        self._ready = ready
        self._env = {name: value for name, value in os.environ.items() if not name.startswith("KLONDIKE_")}
        self._env |= env or {}

    def start(self) -> Self:
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("ab") as log:
            written = log.tell()
            self.popen = subprocess.Popen(
                self.command, stdout=log, stderr=log, env=self._env, cwd=self.log.parent
            )

        def is_ready() -> bool:
            output = self.log.read_bytes()[written:].decode(errors="replace")
            if self.popen.poll() is not None:
                raise RuntimeError(f"{self.command[0]} ended at once:\n{output}")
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
    def __init__(self, folder: Path, *options: str) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", *options]
        super().__init__(command, folder / f"redis-{self.port}" / "log", "Ready to accept connections")


class NodeProcess(Process):
    def __init__(
        self, folder: Path, *flags: str, env: dict[str, str] | None = None, klondike: list[str] = KLONDIKE
    ) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = [*klondike, "serve", "--port", str(self.port), "--data-dir", str(folder / "data"), *flags]
        super().__init__(command, folder / f"node-{self.port}.log", "is serving at", env)
