"""Running a node as a process."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

import structlog

from klondike_server.app.garbage import collect_garbage
from klondike_server.app.node import Node
from klondike_server.app.settings import Settings

#: The longest that a thread which works on the database keeps the interpreter from a move.
_SWITCH_S = 0.0005


def serve(settings: Settings, on_ready: Callable[[Node], None]) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    configure_logging(sys.stderr)
    allow_many_sockets()
    sys.setswitchinterval(_SWITCH_S)
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_run(settings, on_ready))


async def _run(settings: Settings, on_ready: Callable[[Node], None]) -> None:
    node = Node(settings)
    async with node.running():
        # Only now, so that a signal ends a long migration at once. The next start goes on with it.
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, node.should_stop.set)
        node.services.background.spawn(collect_garbage())
        node.work_ahead()
        on_ready(node)
        await node.should_stop.wait()


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most if most > 0 else 65_536, most))


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def configure_logging(stream: TextIO) -> None:
    """Lines for a person at a terminal, JSON otherwise. Tracebacks never show local variables."""
    renderer: structlog.typing.Processor = structlog.processors.JSONRenderer()
    if stream.isatty():
        renderer = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.format_exc_info,
            renderer,
        ],
        logger_factory=lambda *_: _Unfailing(stream),
    )


class _Unfailing:
    """A line that cannot be written, as on a full disk, is lost. Raising would break what it tells of."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def msg(self, line: str) -> None:
        with suppress(OSError, ValueError):
            print(line, file=self._stream, flush=True)

    debug = info = warning = error = exception = critical = msg
