"""A whole site as one file, which any pairing of stores can read.

The database is read first, at one instant, and then the live store. Whatever ended in between is still in
the live store, so an import records it again. That keeps a backup consistent though people play during it.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, closing, suppress
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import orjson
import sqlalchemy as sa

from klondike_server.app import backup_file, formats
from klondike_server.app.backup_file import BackupError, Writer
from klondike_server.app.catching_up import queue_missing_results
from klondike_server.app.inventory import Inventory
from klondike_server.app.site import Site
from klondike_server.database import tables
from klondike_server.games import keys as game_keys
from klondike_server.races import keys as race_keys
from klondike_server.races.consequences import keep_running
from klondike_server.races.ended_race import EndedRace
from klondike_server.races.room import Room
from klondike_server.runtime import documents, jobs, keys
from klondike_server.runtime import keys as runtime_keys
from klondike_server.runtime.clock import MINUTE
from klondike_server.runtime.keys import KeyKind, kind_of, last_part
from klondike_server.store import Store, StoreUnavailableError, ops
from klondike_server.store.base import KeyInfo
from klondike_server.store.ops import Op

_BATCH = 200
_FIRST_WITH_DATABASE = 3
#: More races than a room can end between the listing of the keys and its own turn.
_RACES_BACK = 20
_TABLES = {
    name: table for name, table in tables.metadata.tables.items() if table not in (tables.site, tables.names)
}

Advance = Callable[[int], None]


@asynccontextmanager
async def inventory_of(store: Store, kinds: Iterable[KeyKind]) -> AsyncIterator[Inventory]:
    """List what a backup holds. That includes any kind of key that only a later version knows."""
    left_out = {kind.name for kind in kinds if not kind.exported}
    try:
        with closing(Inventory()) as inventory:
            async for info in store.scan():
                if kind_of(info.key) not in left_out:
                    inventory.add([info])
            yield inventory
    except sqlite3.OperationalError as error:
        raise BackupError(f"Cannot keep the list of keys in a temporary folder: {error}.") from None


async def export(site: Site, path: Path, advance: Advance) -> int:
    """Write a backup, and return its number of records. An older format is written as it is."""
    services, store = site.services, site.services.store
    if await formats.is_migrating(store):
        raise BackupError("A migration of this site is unfinished. Start a node to finish it, then export.")
    data_format = await store.read_format()
    if data_format >= _FIRST_WITH_DATABASE and not services.database.description:
        await site.make_current()
    with backup_file.writing(path) as writer:
        writer.begin(data_format, services.clock.now())
        if data_format >= _FIRST_WITH_DATABASE:
            await services.database.read(_write_rows, writer, advance)
        async with inventory_of(store, services.features.key_kinds) as inventory:
            async for entry in _entries(store, inventory, advance):
                writer.add(entry)
        writer.end()
    if data_format >= _FIRST_WITH_DATABASE:
        with suppress(StoreUnavailableError):  # a store that takes no writes is one to back up at once
            await store.commit([ops.put(runtime_keys.last_backup(), b"%d" % services.clock.now())])
    return writer.count


def _write_rows(db: sa.Connection, writer: Writer, advance: Advance) -> None:
    for name, table in _TABLES.items():
        # A result's number is only its place in the order, and an import gives it a new one.
        columns = [column for column in table.c if column is not tables.results.c.number]
        rows = db.execute(
            sa.select(*columns).order_by(*table.primary_key).execution_options(yield_per=_BATCH)
        )
        for few in rows.partitions():
            for row in few:
                writer.add(
                    {
                        "table": name,
                        "row": {str(column.name): value for column, value in zip(columns, row, strict=True)},
                    }
                )
            advance(len(few))


async def _entries(store: Store, inventory: Inventory, advance: Advance) -> AsyncIterator[dict[str, Any]]:
    while batch := inventory.take(_BATCH):
        contents = await asyncio.gather(*(_read(store, info) for info, _ in batch))
        for (info, length), content in zip(batch, contents, strict=True):
            kind = kind_of(info.key)
            if content and kind == "room":
                inventory.add(_parts_of(orjson.loads(content)))
            elif content and kind == "ended_race":
                inventory.add(_keys_of(documents.decode(EndedRace, content).games))
            elif content and kind == "progress":
                inventory.add_log(game_keys.moves(last_part(info.key)), orjson.loads(content)[0])
            elif info.kind == "log":
                content = content[:length]
            if content:
                yield {"key": info.key, "ttl_ms": info.ttl_ms, info.kind: content}
        advance(len(batch))


def _parts_of(room: dict[str, Any]) -> list[KeyInfo]:
    """It is plain JSON, since it may be of an older format."""
    numbers = range(max(room["number"] - _RACES_BACK, 1), room["number"] + 1)
    ended = [KeyInfo(race_keys.ended_race(room["code"], str(number)), "document", None) for number in numbers]
    entries = room["race"]["entries"].values() if room["race"] else ()
    return ended + _keys_of(entry["game"] for entry in entries)


def _keys_of(game_ids: Iterable[str]) -> list[KeyInfo]:
    return [
        KeyInfo(kind(each), "document", None)
        for each in game_ids
        for kind in (game_keys.game, game_keys.progress)
    ]


async def _read(store: Store, info: KeyInfo) -> Any:
    if info.kind == "document":
        return (await store.get(info.key) or b"").decode()
    if info.kind == "log":
        return [item.decode() for item in await store.read_log(info.key)]
    return await store.whole(info.key)


async def restore(site: Site, path: Path, advance: Advance) -> None:
    """Fill an empty site from a checked backup. One that an import left half full counts as empty."""
    services, store = site.services, site.services.store
    is_half_full = await store.get(keys.importing()) is not None
    async with inventory_of(store, services.features.key_kinds) as existing:
        if len(existing) and not is_half_full:
            raise BackupError(f"{store.description} already holds data. Import only into an empty store.")
        await site.pairing.open()  # it refuses a database that another site has used
        await store.commit([ops.put(keys.importing(), b"unfinished")])
        while listed := existing.take(_BATCH):
            left_over = [info.key for info, _ in listed if info.key != keys.importing()]
            await asyncio.gather(*(store.commit([ops.delete(key)]) for key in left_over))
    await services.database.write(_delete_rows)
    records = backup_file.read_file(path, str(path))
    header = next(records)
    for table, alike in groupby(records, lambda record: record.get("table")):
        while batch := list(islice(alike, 5 * _BATCH if table else _BATCH)):
            if table:
                await services.database.write(_insert_rows, table, [record["row"] for record in batch])
            else:
                await asyncio.gather(*(_write(store, _ops_for(entry, header)) for entry in batch))
            advance(len(batch))
    if header["format"] >= _FIRST_WITH_DATABASE:
        await queue_missing_results(services)
    await formats.note_format(store, header["format"])
    if "begun_at" in header:
        await store.commit([ops.put(runtime_keys.last_backup(), b"%d" % header["begun_at"])])
    await store.commit([ops.delete(keys.importing())])
    await formats.upgrade(services)


def _delete_rows(db: sa.Connection) -> None:
    for table in _TABLES.values():
        db.execute(table.delete())


def _insert_rows(db: sa.Connection, table: str, rows: list[dict[str, Any]]) -> None:
    db.execute(_TABLES[table].insert(), rows)


async def _write(store: Store, parts: list[Op]) -> None:
    for start in range(0, len(parts), _BATCH):
        await store.commit(parts[start : start + _BATCH])


def _ops_for(entry: dict[str, Any], header: dict[str, Any]) -> list[Op]:
    key = entry["key"]
    parts = [ops.append(key, item.encode()) for item in entry.get("log", ())]
    parts += [ops.rank(key, member, score) for member, score in entry.get("ranking", ())]
    if "document" in entry:
        parts.append(ops.put(key, entry["document"].encode()))
    if kind_of(key) == "room" and (room := documents.decode(Room, entry["document"])).running:
        parts += *keep_running(room), jobs.schedule(ops.partition_of(key), 0, "settle", room.code, "import")
    if kind_of(key) == "action" and "begun_at" in header:
        action = orjson.loads(entry["document"])
        # The rows may be from before it. An action on no player is only a line in the log.
        if action["player_id"] and (action["undone_at"] or action["at"]) > header["begun_at"] - MINUTE:
            parts.append(jobs.schedule(ops.partition_of(key), 0, "action", action["id"]))
    return [*parts, ops.expire(key, entry["ttl_ms"])]
