"""The store as one SQLite file, for a single node."""

import asyncio
import json
import math
import secrets
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeAlias

from filelock import FileLock, Timeout

from klondike_server.store import ops
from klondike_server.store import sqlite_tables as sql
from klondike_server.store.base import (
    Committer,
    KeyInfo,
    Listener,
    Outcome,
    Store,
    StoreSetupError,
    StoreUnavailableError,
)
from klondike_server.store.batching import Batcher
from klondike_server.store.ops import Op
from klondike_server.store.upkeep import repeat

_WATCH_EVERY_S = 0.5
_REST_AFTER_SWEEP_S = 0.005
# On macOS only fullfsync reaches the disk. The limit gives back what a burst added to the log.
_PRAGMAS = """
PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
PRAGMA journal_size_limit = 8388608;
"""


#: A method of Transaction, its arguments, and whether it writes.
_Call: TypeAlias = tuple[Callable[..., Any], tuple[object, ...], bool]


class SqliteStore(Store):
    """``exclusive`` keeps a second node out: channels live in one process, so it would hear nothing."""

    def __init__(self, folder: Path, *, exclusive: bool = True) -> None:
        self._path = folder / "klondike.sqlite3"
        self._files = self._path, Path(f"{self._path}-wal")
        self.description = str(self._path)
        self._lock = FileLock(folder / "klondike.lock", thread_local=False) if exclusive else None
        self._listeners: dict[str, Listener] = {}
        self._run_id = secrets.token_hex(8)

    async def open(self) -> None:
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if self._lock:
                self._lock.acquire(blocking=False)
            if not self._path.exists():
                self._path.touch(mode=0o600)  # it holds the seeds of live deals
            self._db = self._connect()
            self._identity = self._identify_files()
        except Timeout:
            raise StoreSetupError(
                f"Another server is using {self._path.parent}. Stop it, or choose another --data-dir."
            ) from None
        except (OSError, sqlite3.Error) as error:
            self._unlock()
            raise StoreSetupError(f"Cannot open {self._path}: {error}.") from None
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._batcher: Batcher[_Call] = Batcher(self._run, self.on_batch)
        upkeep = [self._look_for_other_writers, self._sweep] if self._lock else [self._look_for_other_writers]
        self._upkeep = [asyncio.create_task(repeat(_WATCH_EVERY_S, work)) for work in upkeep]

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._path, timeout=2, isolation_level=None, check_same_thread=False)
        try:
            found = sql.value(db, "PRAGMA user_version")
            db.executescript(_PRAGMAS)
            if not found:
                db.executescript(f"BEGIN; {sql.SCHEMA} PRAGMA user_version = 1; COMMIT;")
            self._data_version, self._format = sql.Transaction(db).versions()
        except Exception:
            db.close()
            raise
        return db

    async def close(self) -> None:
        for task in self._upkeep:
            task.cancel()
        await self._batcher.close()
        self._thread.shutdown()
        self._db.close()
        self._unlock()

    async def _look_for_other_writers(self) -> None:
        """What an operator's command publishes stays in its own process, so tell listeners to look."""
        version, self._format = await self._read(sql.Transaction.versions)
        if version != self._data_version:
            self._data_version = version
            for listener in list(self._listeners.values()):
                listener.missed_news()

    async def _sweep(self) -> None:
        """Free what has expired, a little at a time. Until then, every call treats it as gone."""
        while await self._read(sql.Transaction.has_expired):
            await self._write(sql.Transaction.drop_some_expired)
            await asyncio.sleep(_REST_AFTER_SWEEP_S)

    def _unlock(self) -> None:
        if self._lock:
            self._lock.release()

    def _read(self, function: Callable[..., Any], *arguments: object) -> asyncio.Future[Any]:
        return self._batcher.submit((function, arguments, False))

    def _write(self, function: Callable[..., Any], *arguments: object) -> asyncio.Future[Any]:
        return self._batcher.submit((function, arguments, True))

    async def _run(self, calls: list[_Call]) -> list[Any]:
        """Run a batch as one transaction. Only the wait for the disk leaves the event loop: handing
        the interpreter to a thread and back for each statement costs more than the statement."""
        db, writes = self._db, any(call[2] for call in calls)
        try:
            db.execute(
                "BEGIN IMMEDIATE" if writes else "BEGIN"
            )  # a reader, such as an export, holds up nobody
            changes, transaction = db.total_changes, sql.Transaction(db)
            results = [function(transaction, *arguments) for function, arguments, _ in calls]
            if db.total_changes != changes:
                await asyncio.get_running_loop().run_in_executor(self._thread, self._commit)
        except sqlite3.DatabaseError as error:
            if type(error) is sqlite3.DatabaseError:  # its subclasses are for all else
                self.damage = f"{self._path} is damaged ({error}); restore a backup"
                raise StoreUnavailableError(self.damage) from None
            if isinstance(error, sqlite3.OperationalError):
                raise StoreUnavailableError(str(error)) from None
            raise
        finally:
            db.rollback()
        return results

    def _identify_files(self) -> list[int]:
        return [path.stat().st_ino for path in self._files]

    def _commit(self) -> None:
        """SQLite would go on writing to a deleted file, and all of it would vanish with this process."""
        try:
            is_in_place = self._identify_files() == self._identity
        except OSError:
            is_in_place = False
        if not is_in_place:
            cause = f"{self._path} or its -wal file was deleted, moved or replaced"
            raise StoreUnavailableError(f"{cause}; stop the node, restore a backup and start it again")
        self._db.commit()

    async def incarnation(self, partition: str) -> str:
        return self._run_id  # between two runs, the file may have been put back from a copy

    async def read_format(self) -> int:
        return self._format  # without a batch, since a newer file may have other tables

    async def write_format(self, number: int) -> None:
        await self._write(sql.Transaction.write_format, number)
        self._format = number

    def commit(self, parts: Sequence[Op]) -> Awaitable[bool]:
        # Only Cluster needs this, but checking it here makes every test check it.
        if len({ops.partition_of(key) for _, key, _, _ in parts}) != 1:
            raise ValueError("A commit must stay inside one partition.")
        committed = self._write(sql.Transaction.commit, parts)
        if news := [(key, data) for kind, key, data, _ in parts if kind == ops.PUBLISH]:
            committed.add_done_callback(lambda done: self._deliver(done, news))
        return committed

    def committer(self) -> Committer:
        return self._commit_directly

    def _commit_directly(self, parts: Sequence[Op], then: Callable[[Outcome], None]) -> None:
        for kind, _, _, _ in parts:
            if kind == ops.PUBLISH:
                return self._commit_then(parts, then)
        return self._batcher.enqueue((sql.Transaction.commit, (parts,), True), then)

    def _deliver(self, committed: asyncio.Future[bool], news: list[tuple[str, bytes]]) -> None:
        if not committed.cancelled() and not committed.exception() and committed.result():
            for channel, data in news:
                if (listener := self._listeners.get(channel)) is not None:
                    listener.hear(data)

    def get(self, key: str) -> Awaitable[bytes | None]:
        return self._read(sql.Transaction.value, sql.GET, key)

    async def get_many(self, keys: Iterable[str]) -> list[bytes | None]:
        return list(await self._read(sql.Transaction.documents, list(keys)))

    async def read_log(self, key: str) -> list[bytes]:
        return [record for (record,) in await self._read(sql.Transaction.rows, sql.READ_LOG, key)]

    async def page(self, key: str, offset: int, limit: int) -> list[tuple[str, float]]:
        return list(await self._read(sql.Transaction.rows, sql.PAGE, key, limit, offset))

    async def score(self, key: str, member: str) -> float | None:
        score: float | None = await self._read(sql.Transaction.value, sql.SCORE, key, member)
        return score

    async def scores(self, key: str, members: Sequence[str]) -> list[tuple[str, float]]:
        return list(await self._read(sql.Transaction.rows, sql.SCORES, key, json.dumps(members)))

    def count(self, key: str, below: float | None = None) -> Awaitable[int]:
        return self._read(sql.Transaction.value, sql.COUNT, key, math.inf if below is None else below)

    async def now(self) -> float:
        return time.time() * 1000

    async def scan(self) -> AsyncIterator[KeyInfo]:
        for kind in sql.TABLES:
            last = ""
            while found := await self._read(sql.Transaction.keys_after, kind, last):
                last = found[-1].key
                for info in found:
                    if info.ttl_ms is None or info.ttl_ms > 0:
                        yield info

    async def subscribe(self, channel: str, listener: Listener) -> None:
        self._listeners[channel] = listener

    def unsubscribe(self, channel: str) -> None:
        self._listeners.pop(channel, None)
