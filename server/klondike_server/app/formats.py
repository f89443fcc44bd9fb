"""The formats of stored data, and the migrations between them.

Adding a field or a kind of key needs no new format: nodes keep what they do not know. Add a migration when
old data must be rewritten, or when an older node would misread or spoil the new.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import structlog

from klondike_server.app.migrations import to_format_2, to_format_3
from klondike_server.runtime import documents, keys
from klondike_server.runtime.keys import kind_of
from klondike_server.store import Store, StoreSetupError, StoreUnavailableError, ops
from klondike_server.store.base import KeyInfo
from klondike_server.store.ops import Op
from klondike_server.store.upkeep import repeat
from klondike_server.wiring.services import Services

log = structlog.get_logger()

_BATCH = 200
_LOOK_AGAIN_S = 0.1
#: How long the others wait for a node that dies while it migrates.
CLAIM_MS = 5000


#: Kinds of key, and what converts a batch of them. A batch that was broken off is converted again.
Step: TypeAlias = tuple[Sequence[str], Callable[[Services, list[KeyInfo]], Awaitable[None]]]

#: The first leads from format 1 to 2, and so on.
MIGRATIONS: list[Sequence[Step]] = [to_format_2.STEPS, to_format_3.STEPS]


@dataclass
class _Position:
    #: The format that the data is in.
    format: int
    #: In the migration to the next: the step that it is at, and the last key that that step has done.
    step: int = 0
    after: str = ""


def current() -> int:
    return len(MIGRATIONS) + 1


def check(found: int, where: str) -> None:
    if found > current():
        raise StoreSetupError(
            f"{where} was written by a newer Klondike Race (format {found}; this one reads "
            f"{current()}). Upgrade to use it."
        )


async def check_store(store: Store) -> None:
    check(await store.read_format(), f"The data in {store.description}")


async def format_in(store: Store) -> int:
    """Return the format that all of a store's data has reached."""
    position = await documents.read(store, _Position, keys.migration())
    return position.format if position else await store.read_format()


async def note_format(store: Store, data_format: int) -> None:
    """Say that a store was filled with data of this format."""
    await store.commit([ops.put(keys.migration(), documents.encode(_Position(data_format)))])


async def is_migrating(store: Store) -> bool:
    return await store.get(keys.migration()) is not None


async def upgrade(services: Services) -> None:
    """Bring a site to the current format, going on from where any earlier attempt was stopped."""
    store, key = services.store, keys.migration()
    if await store.read_format() == current() and not await is_migrating(store):
        return
    await services.clock.synchronize()
    async with _sole_migrator(store, services.node_id.encode()) as still_ours:
        await check_store(store)
        if (stamped := await store.read_format()) < current():
            await _wait_for_older_nodes(store)
            await store.commit([ops.expect(key, None), ops.put(key, documents.encode(_Position(stamped)))])
            await store.write_format(current())  # before any data changes, so that no older node opens it
        position = await documents.read(store, _Position, key) or _Position(current())
        async for reached in _migrate(services, position):
            if not await store.commit([still_ours, ops.put(key, documents.encode(reached))]):
                raise StoreSetupError(
                    "Another node took over the migration while this one stalled. Start it again."
                )
        await store.commit([still_ours, ops.delete(key)])


@asynccontextmanager
async def _sole_migrator(store: Store, node_id: bytes) -> AsyncIterator[Op]:
    """Wait for any other node that is migrating. Yield the expectation that this one still is."""
    key = keys.migrator()
    claim, still_ours = ops.put(key, node_id, CLAIM_MS), ops.expect(key, node_id)
    while not await store.commit([ops.expect(key, None), claim]):  # noqa: ASYNC110 (it is another process)
        await asyncio.sleep(_LOOK_AGAIN_S)
    renewing = asyncio.create_task(repeat(CLAIM_MS / 5000, partial(store.commit, [still_ours, claim])))
    try:
        yield still_ours
    finally:
        renewing.cancel()
        with suppress(StoreUnavailableError):
            await store.commit([still_ours, ops.delete(key)])


async def _migrate(services: Services, start: _Position) -> AsyncIterator[_Position]:
    """Yield each position that is reached."""
    for data_format, steps in list(enumerate(MIGRATIONS, 1))[start.format - 1 :]:
        for step, (kinds, convert) in enumerate(steps):
            if (data_format, step) < (start.format, start.step):
                continue
            after = start.after if (data_format, step) == (start.format, start.step) else ""
            found = {info.key: info async for info in services.store.scan() if kind_of(info.key) in kinds}
            left = [found[key] for key in sorted(found) if key > after]
            if left:
                log.info("migrating", to_format=data_format + 1, step=step + 1, of=len(steps), keys=len(left))
            for first in range(0, len(left), _BATCH):
                await convert(services, batch := left[first : first + _BATCH])
                yield _Position(data_format, step, batch[-1].key)


async def _wait_for_older_nodes(store: Store) -> None:
    """A node that was killed a moment ago still has a heartbeat, so wait until that would have lapsed."""
    beats = {info.key: info.ttl_ms async for info in store.scan() if kind_of(info.key) == keys.heartbeat.name}
    lapsed_at = time.monotonic() + max((ttl_ms or 0 for ttl_ms in beats.values()), default=0) / 1000
    while True:
        is_last_look = time.monotonic() > lapsed_at + _LOOK_AGAIN_S
        older = [beat for beat in await store.get_many(beats) if beat and beat != b"%d" % current()]
        if not older:
            return
        if is_last_look:
            raise StoreSetupError(
                f"The data in {store.description} must be migrated to format {current()}, but an older "
                f"Klondike Race is still running on it. Stop every older node, then try again."
            )
        await asyncio.sleep(_LOOK_AGAIN_S)
