"""Work that must happen even if the node that caused it dies.

A job is written in the same commit as its cause. It is leased, never popped, so every job must be
safe to run twice.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import structlog

from klondike_server.runtime import keys
from klondike_server.runtime.clock import SECOND, Clock
from klondike_server.store import Store, StoreUnavailableError, ops
from klondike_server.store.ops import Op

log = structlog.get_logger()

LEASE_MS = 5 * SECOND
#: The node that ends a game follows it up at once. Its job waits this long, in case that node dies first.
BACKSTOP_MS = 2 * SECOND
_BATCH = 32


def schedule(partition: str, due: int, kind: str, *arguments: object) -> Op:
    return ops.rank(keys.jobs(partition), _name(kind, *arguments), due)


def cancel(partition: str, kind: str, *arguments: object) -> Op:
    return ops.unrank(keys.jobs(partition), _name(kind, *arguments))


def _name(*parts: object) -> str:
    return " ".join(map(str, parts))


class JobRunner:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        #: By kind. A handler is given the job's arguments as text.
        self.handlers: dict[str, Callable[..., Awaitable[object]]] = {}

    async def run_due(self) -> None:
        now = self._clock.now()
        counts = (self._store.count(keys.jobs(partition), below=now + 1) for partition in ops.PARTITIONS)
        # One shard's outage must not hold up the others' jobs.
        for partition, due in zip(
            ops.PARTITIONS, await asyncio.gather(*counts, return_exceptions=True), strict=True
        ):
            if isinstance(due, int) and due:
                with suppress(StoreUnavailableError):
                    await self.run_partition(partition)

    async def run_partition(self, partition: str) -> None:
        queue, now = keys.jobs(partition), self._clock.now()
        while jobs := [job for job in await self._store.page(queue, 0, _BATCH) if job[1] <= now]:
            await asyncio.gather(*(self._run(queue, name, due) for name, due in jobs))

    async def _run(self, queue: str, name: str, due: float) -> None:
        lease = self._clock.now() + LEASE_MS
        if not await self._store.commit([ops.expect_score(queue, name, due), ops.rank(queue, name, lease)]):
            return
        kind, *arguments = name.split(" ")
        try:
            await self.handlers[kind](*arguments)
        except StoreUnavailableError:
            raise
        except Exception:
            log.exception("job failed, and will be tried again", job=kind)
        else:
            # A job that was scheduled anew meanwhile no longer has the lease's score, and stays.
            await self._store.commit([ops.expect_score(queue, name, lease), ops.unrank(queue, name)])
