"""Work that arrives while one batch is in flight goes in the next."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any, Generic, TypeAlias, TypeVar

from klondike_server.store.base import StoreUnavailableError

_Work = TypeVar("_Work")

#: Where a result goes, or the error in its place. A function saves a future, and a turn of the event loop.
Receiver: TypeAlias = asyncio.Future[Any] | Callable[[Any], None]


def hand_over(result: object, receiver: Receiver) -> None:
    if callable(receiver):
        receiver(result)
    elif receiver.cancelled():
        return
    elif isinstance(result, Exception):
        receiver.set_exception(result)
    else:
        receiver.set_result(result)


class Batcher(Generic[_Work]):
    """``run`` returns a result or an exception for each piece of work, or raises for them all."""

    def __init__(
        self, run: Callable[[list[_Work]], Awaitable[list[Any]]], on_batch: Callable[[float], None]
    ) -> None:
        self._on_batch = on_batch
        self._run = run
        self._loop = asyncio.get_running_loop()
        self._work: list[_Work] = []
        self._receivers: list[Receiver] = []
        self._idle: asyncio.Future[None] | None = None
        self._closing = False
        self._task = self._loop.create_task(self._serve())

    def submit(self, work: _Work) -> asyncio.Future[Any]:
        future = self._loop.create_future()
        self.enqueue(work, future)
        return future

    def enqueue(self, work: _Work, receiver: Receiver) -> None:
        if self._closing:
            self._loop.call_soon(hand_over, StoreUnavailableError("the store is closed"), receiver)
            return
        self._work.append(work)
        self._receivers.append(receiver)
        self._wake()

    async def close(self) -> None:
        """Finish what was submitted, and take no more."""
        self._closing = True
        self._wake()
        await self._task

    def _wake(self) -> None:
        if self._idle is not None:
            self._idle.set_result(None)
            self._idle = None

    async def _serve(self) -> None:
        while self._work or not self._closing:
            if not self._work:
                self._idle = self._loop.create_future()
                await self._idle
                continue
            work, receivers, self._work, self._receivers = self._work, self._receivers, [], []
            started = time.perf_counter()
            try:
                results = await self._run(work)
                self._on_batch(time.perf_counter() - started)
            except Exception as error:
                results = [error] * len(work)
            for result, receiver in zip(results, receivers, strict=True):
                hand_over(result, receiver)
