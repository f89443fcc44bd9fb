"""Everything in a store as one file of JSON lines, which either store can read."""

import asyncio
import json
import os
import sqlite3
import sys
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from klondike_server.app import formats
from klondike_server.app.inventory import Inventory
from klondike_server.games import keys as game_keys
from klondike_server.games.progress import Progress
from klondike_server.races.consequences import keep_running
from klondike_server.races.room import Room
from klondike_server.runtime import documents, jobs, keys
from klondike_server.runtime.keys import KeyKind, kind_of, last_part
from klondike_server.store import Store, ops
from klondike_server.store.base import KeyInfo, StoreSetupError
from klondike_server.store.ops import Op

_SIGNATURE = "klondike-race backup"
_BATCH = 200
STANDARD_STREAM = Path("-")

Advance = Callable[[int], None]


class BackupError(Exception):
    """The message is one line for the operator."""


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


async def export(store: Store, inventory: Inventory, path: Path, advance: Advance) -> int:
    """Write a backup, and return its number of keys. A file appears only once it is whole."""
    try:
        if path == STANDARD_STREAM:
            return await _write_backup(store, inventory, sys.stdout.buffer, advance)
        if not _may_replace(path):
            raise BackupError(f"{path} exists and is not a backup, so it was left alone.")
        partial_file = path.with_name(path.name + ".partial")
        try:
            partial_file.touch(mode=0o600)  # it holds the seeds of live deals
            with partial_file.open("wb") as file:
                count = await _write_backup(store, inventory, file, partial(_sync_then, file, advance))
                os.fsync(file.fileno())
            partial_file.replace(path)
        finally:
            partial_file.unlink(missing_ok=True)
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}.") from None
    return count


def _sync_then(file: BinaryIO, advance: Advance, count: int) -> None:
    """A live node's commit on the same disk would otherwise wait behind all that had piled up."""
    os.fsync(file.fileno())
    advance(count)


async def _write_backup(store: Store, inventory: Inventory, file: BinaryIO, advance: Advance) -> int:
    digest, count = sha256(), 0
    file.write(orjson.dumps({"file": _SIGNATURE, "format": await formats.format_in(store)}) + b"\n")
    async for entry in _entries(store, inventory, advance):
        line = orjson.dumps(entry)
        file.write(line + b"\n")
        digest.update(line)
        count += 1
    file.write(orjson.dumps({"end": count, "sha256": digest.hexdigest()}) + b"\n")
    file.flush()
    return count


def _may_replace(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        head = file.read(100)
        return not head or _SIGNATURE.encode() in head
    return not path.exists()


async def _entries(store: Store, inventory: Inventory, advance: Advance) -> AsyncIterator[dict[str, Any]]:
    while batch := inventory.take(_BATCH):
        contents = await asyncio.gather(*(_read(store, info) for info, _ in batch))
        for (info, length), content in zip(batch, contents, strict=True):
            kind = kind_of(info.key)
            if content and kind == "room":
                inventory.add(_games_in(documents.decode(Room, content)))
            elif content and kind == "progress":
                inventory.add_log(game_keys.moves(last_part(info.key)), Progress.decode(content).seq)
            elif info.kind == "log":
                content = content[:length]
            if content:
                yield {"key": info.key, "ttl_ms": info.ttl_ms, info.kind: content}
        advance(len(batch))


def _games_in(room: Room) -> list[KeyInfo]:
    entries = room.race.entries.values() if room.race else ()
    return [
        KeyInfo(key, "document", None)
        for entry in entries
        for key in (game_keys.game(entry.game), game_keys.progress(entry.game))
    ]


async def _read(store: Store, info: KeyInfo) -> Any:
    if info.kind == "document":
        return (await store.get(info.key) or b"").decode()
    if info.kind == "log":
        return [item.decode() for item in await store.read_log(info.key)]
    return await store.whole(info.key)


def check(path: Path, name: str) -> int:
    """Read a whole backup without touching any store, and return its number of keys."""
    return sum(1 for _ in _read_file(path, name)) - 1


def _read_file(path: Path, name: str) -> Iterator[dict[str, Any]]:
    """Yield the header, and then each key's entry."""
    digest, count, number = sha256(), 0, 1
    try:
        with path.open("rb") as raw:
            encoding = json.detect_encoding(raw.read(4))
        with path.open(encoding=encoding) as file:
            lines = ((n, line) for n, line in enumerate(file, 1) if line.strip())
            yield _check_header(name, next(lines, (1, ""))[1])
            for number, line in lines:  # noqa: B007 (the error below names it)
                entry = orjson.loads(line)
                if "end" in entry:
                    if (entry["end"], entry["sha256"]) != (count, digest.hexdigest()) or next(lines, None):
                        raise BackupError(f"{name} was changed after it was written. Nothing was imported.")
                    return
                digest.update(orjson.dumps(entry))
                count += 1
                yield entry
    except OSError as error:
        raise BackupError(f"Cannot read {name}: {error.strerror}.") from None
    except (ValueError, TypeError, KeyError):
        raise BackupError(f"{name} is truncated or damaged at line {number}. Nothing was imported.") from None
    raise BackupError(f"{name} is truncated: its closing line is missing. Nothing was imported.")


def _check_header(name: str, line: str) -> dict[str, Any]:
    if _SIGNATURE not in line:
        raise BackupError(f"{name} is not a file that klondike export wrote.")
    header: dict[str, Any] = orjson.loads(line)
    formats.check(header["format"], name)
    return header


async def require_finished_import(store: Store) -> None:
    if await store.get(keys.importing()):
        raise StoreSetupError(f"An import into {store.description} did not finish. Run it again.")


async def restore(store: Store, kinds: Iterable[KeyKind], path: Path, advance: Advance) -> None:
    """Fill an empty store from a checked backup. One that an import left half full counts as empty."""
    is_half_full = await store.get(keys.importing()) is not None
    async with inventory_of(store, kinds) as existing:
        if len(existing) and not is_half_full:
            raise BackupError(f"{store.description} already holds data. Import only into an empty store.")
        while listed := existing.take(_BATCH):
            left_over = [info.key for info, _ in listed if info.key != keys.importing()]
            await asyncio.gather(*(store.commit([ops.delete(key)]) for key in left_over))
    await store.commit([ops.put(keys.importing(), b"unfinished")])
    entries = _read_file(path, str(path))
    data_format = next(entries)["format"]
    while batch := list(islice(entries, _BATCH)):
        await asyncio.gather(*(_write(store, _ops_for(entry)) for entry in batch))
        advance(len(batch))
    await formats.note_format(store, data_format)
    await store.commit([ops.delete(keys.importing())])
    await formats.upgrade(store)


async def _write(store: Store, parts: list[Op]) -> None:
    for start in range(0, len(parts), _BATCH):
        await store.commit(parts[start : start + _BATCH])


def _ops_for(entry: dict[str, Any]) -> list[Op]:
    key = entry["key"]
    parts = [ops.append(key, item.encode()) for item in entry.get("log", ())]
    parts += [ops.rank(key, member, score) for member, score in entry.get("ranking", ())]
    if "document" in entry:
        parts.append(ops.put(key, entry["document"].encode()))
    if kind_of(key) == "room" and (room := documents.decode(Room, entry["document"])).running:
        parts += *keep_running(room), jobs.schedule(ops.partition_of(key), 0, "settle", room.code, "import")
    return [*parts, ops.expire(key, entry["ttl_ms"])]
