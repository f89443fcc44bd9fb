"""The tasks that a node runs beside its requests."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from contextvars import Context
from typing import Any

import structlog

from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import StoreUnavailableError
from klondike_server.store.upkeep import repeat

log = structlog.get_logger()

_RETRY_S = 0.5
_BRIEFLY_S = 1


async def run_each(work: Iterable[Awaitable[object]]) -> None:
    """One's failure stops no other, and is raised once all are done."""
    for outcome in await asyncio.gather(*work, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self._closed = False

    def spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        if self._closed:
            work.close()
            return
        task = asyncio.create_task(work, context=Context())  # it is no part of the request that caused it
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    async def wait_briefly(self, work: Coroutine[Any, Any, Any], seconds: float = _BRIEFLY_S) -> None:
        """Run work that a job stands behind. If it is slow, as the database may be, leave it to finish."""
        done = asyncio.Event()

        async def attempt() -> None:
            try:
                with suppress(StoreUnavailableError, RefusedError):
                    await work
            finally:
                done.set()

        self.spawn(attempt())
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await done.wait()

    def insist(self, work: Callable[[], Awaitable[object]]) -> None:
        """Run work that is safe to repeat, until the store takes it."""

        async def attempt() -> None:
            while True:
                with suppress(StoreUnavailableError):
                    await work()
                    return
                await asyncio.sleep(_RETRY_S)

        self.spawn(attempt())

    def every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        self.spawn(repeat(seconds, work))

    async def close(self) -> None:
        self._closed = True
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks)

    def _reap(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("background work failed", exc_info=error)
