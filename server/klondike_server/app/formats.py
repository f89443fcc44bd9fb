"""The formats of stored data, and the migrations between them.

Adding a field or a kind of key needs no new format: nodes keep what they do not know. Add a migration when
old data must be rewritten, or when an older node would misread or spoil the new.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import structlog

from klondike_server.app import to_format_2
from klondike_server.runtime import documents, keys
from klondike_server.runtime.heartbeats import format_of
from klondike_server.runtime.keys import KeyKind, kind_of
from klondike_server.store import Store, StoreSetupError, ops

log = structlog.get_logger()

_BATCH = 200
_LOOK_AGAIN_S = 0.1


@dataclass(frozen=True, slots=True)
class Migration:
    """``convert`` is called for each key of the kinds.

    It must be safe to repeat, on two nodes at once, and beside a node that has finished and is serving.
    """

    kinds: tuple[KeyKind, ...]
    convert: Callable[[Store, str], Awaitable[None]]


#: The first leads from format 1 to 2, and so on.
MIGRATIONS: list[Migration] = [Migration(to_format_2.KINDS, to_format_2.convert)]


@dataclass
class _Position:
    #: The format that the data is in.
    format: int
    #: Keys up to this one are in the next.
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


async def upgrade(store: Store) -> None:
    """Bring a store to the current format, going on from where any earlier attempt was stopped."""
    await check_store(store)
    key, stamped = keys.migration(), await store.read_format()
    if stamped < current():
        await _wait_for_older_nodes(store)
        await store.commit([ops.expect(key, None), ops.put(key, documents.encode(_Position(stamped)))])
        await store.write_format(current())  # before any data changes, so that no older node opens it
    while stored := await store.get(key):
        position = documents.decode(_Position, stored)
        if position.format >= current():
            await store.commit([ops.expect(key, stored), ops.delete(key)])
        else:
            await _migrate(store, position)


async def _migrate(store: Store, position: _Position) -> None:
    migration = MIGRATIONS[position.format - 1]
    kinds = {kind.name for kind in migration.kinds}
    left = sorted(
        {info.key async for info in store.scan() if kind_of(info.key) in kinds and info.key > position.after}
    )
    if left:
        log.info("migrating the store", to_format=position.format + 1, keys=len(left))
    for first in range(0, len(left), _BATCH):
        batch = left[first : first + _BATCH]
        await asyncio.gather(*(migration.convert(store, key) for key in batch))
        if not await _advance(store, _Position(position.format, batch[-1])):
            return
    await _advance(store, _Position(position.format + 1))


async def _advance(store: Store, position: _Position) -> bool:
    """Save a position unless another node is further on. Return whether this format is still unfinished."""
    key = keys.migration()
    stored = await store.get(key)
    known = documents.decode(_Position, stored) if stored else None
    if known and (known.format, known.after) < (position.format, position.after):
        await store.commit([ops.expect(key, stored), ops.put(key, documents.encode(position))])
    return known is not None and known.format <= position.format


async def _wait_for_older_nodes(store: Store) -> None:
    """A node that was killed a moment ago still has a heartbeat, so wait until that would have lapsed."""
    beats = {info.key: info.ttl_ms async for info in store.scan() if kind_of(info.key) == keys.heartbeat.name}
    lapsed_at = time.monotonic() + max((ttl_ms or 0 for ttl_ms in beats.values()), default=0) / 1000
    while True:
        is_last_look = time.monotonic() > lapsed_at + _LOOK_AGAIN_S
        older = [beat for beat in await store.get_many(beats) if beat and format_of(beat) < current()]
        if not older:
            return
        if is_last_look:
            raise StoreSetupError(
                f"The data in {store.description} must be migrated to format {current()}, but an older "
                f"Klondike Race is still running on it. Stop every older node, then try again."
            )
        await asyncio.sleep(_LOOK_AGAIN_S)
