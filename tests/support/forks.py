"""Child processes that start quickly, and that end with this one however it ends."""

import multiprocessing
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        __name__,
        "klondike_cli.main",
        "klondike_client",
        "klondike_server.app.serve",
        "klondike_server.store.redis",
        "klondike_server.store.sqlite",
    ]
)


@cache
def _watchdog() -> subprocess.Popen[bytes]:
    return subprocess.Popen(["sh", "-c", "read _; kill -KILL 0"], stdin=subprocess.PIPE, process_group=0)


def doomed_group() -> int:
    """Return a process group that is killed when this process ends, and so closes its leader's pipe."""
    return _watchdog().pid


def _become_the_command(
    words: list[str],
    env: dict[str, str],
    group: int,
    outputs: tuple[Path, Path],
    typed: Path,
    cwd: Path,
    now: int | None,
) -> None:
    from klondike_cli.main import main
    from klondike_server.runtime.clock import StoreClock

    os.setpgid(0, group)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    if now:
        StoreClock.now = lambda _: now  # type: ignore[method-assign,assignment]
    for stream, file in zip((sys.stdout, sys.stderr), outputs, strict=True):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_APPEND), stream.fileno())
    sys.argv[1:], sys.stdin = words, typed.open()
    main()


class Forked:
    """``klondike`` as a process, steered like a ``Popen``.

    Importing is most of what a start costs, so it is forked from one process that has done that.
    """

    def __init__(
        self,
        words: list[str],
        env: dict[str, str],
        output: Path,
        *,
        errors: Path | None = None,
        typed: Path = Path(os.devnull),
        cwd: Path | None = None,
        now: int | None = None,
    ) -> None:
        arguments = words, env, doomed_group(), (output, errors or output), typed, cwd or Path.cwd(), now
        self._process = _FORKS.Process(target=_become_the_command, args=arguments, daemon=True)
        self._process.start()
        self.pid = self._process.pid or 0

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self, timeout: float | None = None) -> int | None:
        self._process.join(timeout)
        return self._process.exitcode

    def send_signal(self, number: int) -> None:
        os.kill(self.pid, number)

    def terminate(self) -> None:
        self._process.terminate()

    def kill(self) -> None:
        self._process.kill()
