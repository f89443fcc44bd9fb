"""Work that must happen even if the node that caused it dies.

A job is written in the same commit as its cause. It is leased, never popped, so every job must be
safe to run twice. Each runs as a task of its own, so one that fails or hangs delays no other.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeAlias

import structlog

from klondike_server.runtime import keys
from klondike_server.runtime.background import Background
from klondike_server.runtime.clock import HOUR, SECOND, Clock
from klondike_server.runtime.metrics import Metrics
from klondike_server.store import Store, StoreUnavailableError, ops
from klondike_server.store.ops import Op

log = structlog.get_logger()

#: It is given the job's arguments as text.
Job: TypeAlias = Callable[..., Awaitable[object]]

LEASE_MS = 5 * SECOND
#: The node that ends a game follows it up at once. Its job waits this long, in case that node dies first.
BACKSTOP_MS = 2 * SECOND
#: A job that takes longer has failed. A long one must be able to go on from where it was stopped.
PATIENCE_S = 60
_FIRST_RETRY_MS = 10 * SECOND
_LONGEST_RETRY_MS = HOUR
_BATCH = 32
_AT_ONCE = 256


def schedule(partition: str, due: int, kind: str, *arguments: object) -> Op:
    return ops.rank(keys.jobs.at(partition), _name(kind, *arguments), due)


def cancel(partition: str, kind: str, *arguments: object) -> Op:
    return ops.unrank(keys.jobs.at(partition), _name(kind, *arguments))


def _name(*parts: object) -> str:
    return " ".join(map(str, parts))


class JobRunner:
    def __init__(self, store: Store, clock: Clock, background: Background, metrics: Metrics) -> None:
        self._store = store
        self._clock = clock
        self._background = background
        self._metrics = metrics
        self._kinds: dict[str, Job] = {}
        self._places = asyncio.Semaphore(_AT_ONCE)

    def add(self, kinds: Mapping[str, Job]) -> None:
        self._kinds |= kinds
        for kind in kinds:
            self._metrics.job_failures.labels(kind)  # a series that starts at 1 shows no increase

    async def start_due(self) -> None:
        now = self._clock.now()
        counts = (self._store.count(keys.jobs.at(partition), below=now + 1) for partition in ops.PARTITIONS)
        # One shard's outage must not hold up the others' jobs.
        for partition, due in zip(
            ops.PARTITIONS, await asyncio.gather(*counts, return_exceptions=True), strict=True
        ):
            if isinstance(due, int) and due:
                with suppress(StoreUnavailableError):
                    await self.start_due_in(partition)

    def hurry(self, partition: str) -> None:
        """Start its jobs before the next poll. With no place free they stay in the store, not in memory."""
        if not self._places.locked():
            self._background.insist(partial(self.start_due_in, partition))

    async def start_due_in(self, partition: str) -> None:
        queue, now = keys.jobs.at(partition), self._clock.now()
        while jobs := [job for job in await self._store.page(queue, 0, _BATCH) if job[1] <= now]:
            await asyncio.gather(*(self._start(partition, name, due) for name, due in jobs))

    async def _start(self, partition: str, name: str, due: float) -> None:
        await self._places.acquire()
        lease = None
        try:
            lease = await self._lease(partition, name, due)
        finally:
            if lease is None:
                self._places.release()
        if lease is not None:
            self._background.spawn(self._run(partition, name, lease))

    async def _lease(self, partition: str, name: str, score: float) -> float | None:
        """Put a job off for a while, unless its score has changed: it is then another node's, or new."""
        # No job is scheduled for half a millisecond, so a new time can never be mistaken for the lease.
        queue, until = keys.jobs.at(partition), self._clock.now() + LEASE_MS - 0.5
        is_ours = await self._store.commit(
            [ops.expect_score(queue, name, score), ops.rank(queue, name, until)]
        )
        return until if is_ours else None

    async def _run(self, partition: str, name: str, lease: float) -> None:
        work = asyncio.create_task(self._work(name))
        try:
            with suppress(StoreUnavailableError):  # no fault of the job's: it runs again when its lease ends
                while not (await asyncio.wait([work], timeout=LEASE_MS / SECOND / 2))[0]:
                    lease = await self._lease(partition, name, lease) or lease
                if error := work.exception():
                    await self._put_off(partition, name, lease, error)
                else:
                    await self._finish(partition, name, lease)
        finally:
            work.cancel()
            self._places.release()

    async def _work(self, name: str) -> None:
        kind, *arguments = name.split(" ")
        async with asyncio.timeout(PATIENCE_S):
            await self._kinds[kind](*arguments)

    async def _finish(self, partition: str, name: str, lease: float) -> None:
        queue = keys.jobs.at(partition)
        forgive = ops.delete(keys.job_failures.at(partition, name))
        await self._store.commit([ops.expect_score(queue, name, lease), ops.unrank(queue, name), forgive])

    async def _put_off(self, partition: str, name: str, lease: float, error: BaseException) -> None:
        if isinstance(error, StoreUnavailableError):
            raise error
        queue, count_key, kind = (
            keys.jobs.at(partition),
            keys.job_failures.at(partition, name),
            name.split(" ")[0],
        )
        failures = int(await self._store.get(count_key) or 0) + 1
        wait_ms = min(_FIRST_RETRY_MS * 2 ** (failures - 1), _LONGEST_RETRY_MS)
        await self._store.commit(
            [
                ops.expect_score(queue, name, lease),
                ops.rank(queue, name, self._clock.now() + wait_ms),
                ops.put(count_key, b"%d" % failures, 24 * _LONGEST_RETRY_MS),
            ]
        )
        await self._store.commit([ops.put(keys.job_failed(), kind.encode(), _LONGEST_RETRY_MS)])
        self._metrics.job_failures.labels(kind).inc()
        log.error("a job failed", job=kind, failures=failures, retry_in_s=wait_ms // SECOND, exc_info=error)
