"""The store as one SQLite file, for a single node."""

import asyncio
import math
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

from filelock import FileLock, Timeout

from klondike_server.store import ops
from klondike_server.store import sqlite_tables as sql
from klondike_server.store.base import (
    KeyInfo,
    Listener,
    Store,
    StoreSetupError,
    StoreUnavailableError,
)
from klondike_server.store.batching import Batcher
from klondike_server.store.ops import Op

_WATCH_EVERY_S = 0.5

_Call: TypeAlias = tuple[Callable[..., Any], tuple[object, ...]]


class SqliteStore(Store):
    """``exclusive`` keeps a second node out: channels live in one process, so it would hear nothing."""

    def __init__(self, folder: Path, *, exclusive: bool = True) -> None:
        self._path = folder / "klondike.sqlite3"
        self.description = str(self._path)
        self._lock = FileLock(folder / "klondike.lock", thread_local=False) if exclusive else None
        self._listeners: dict[str, Listener] = {}

    async def open(self) -> None:
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if self._lock:
                self._lock.acquire(blocking=False)
            self._db = self._connect()
        except Timeout:
            raise StoreSetupError(
                f"Another server is using {self._path.parent}. Stop it, or choose another --data-dir."
            ) from None
        except (OSError, sqlite3.Error) as error:
            self._unlock()
            raise StoreSetupError(f"Cannot open {self._path}: {error}.") from None
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._batcher: Batcher[_Call] = Batcher(self._run, self.on_batch)
        self._watcher = asyncio.create_task(self._watch_other_writers())

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._path, timeout=2, isolation_level=None, check_same_thread=False)
        try:
            found = sql.value(db, "PRAGMA user_version")
            db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
            if not found:
                db.executescript(f"BEGIN; {sql.SCHEMA} PRAGMA user_version = 1; COMMIT;")
            self._data_version, self._format = sql.versions(db)
        except Exception:
            db.close()
            raise
        return db

    async def close(self) -> None:
        self._watcher.cancel()
        await self._batcher.close()
        self._thread.shutdown()
        self._db.close()
        self._unlock()

    async def _watch_other_writers(self) -> None:
        """What an operator's command publishes stays in its own process, so tell listeners to look."""
        while True:
            await asyncio.sleep(_WATCH_EVERY_S)
            with suppress(StoreUnavailableError):
                version, self._format = await self._call(sql.versions)
                if version != self._data_version:
                    self._data_version = version
                    for listener in list(self._listeners.values()):
                        listener.missed_news()

    def _unlock(self) -> None:
        if self._lock:
            self._lock.release()

    def _call(self, function: Callable[..., Any], *arguments: object) -> Awaitable[Any]:
        return self._batcher.submit((function, arguments))

    async def _run(self, calls: list[_Call]) -> list[Any]:
        """Run a batch as one transaction. Only the wait for the disk leaves the event loop: handing
        the interpreter to a thread and back for each statement costs more than the statement."""
        db = self._db
        try:
            db.execute("BEGIN IMMEDIATE")
            changes = db.total_changes
            sql.drop_expired(db)
            results = [function(db, *arguments) for function, arguments in calls]
            if db.total_changes != changes:
                await asyncio.get_running_loop().run_in_executor(self._thread, db.commit)
        except sqlite3.OperationalError as error:
            raise StoreUnavailableError(str(error)) from None
        finally:
            db.rollback()
        return results

    async def read_format(self) -> int:
        return self._format  # without a batch, since a newer file may have other tables

    async def write_format(self, number: int) -> None:
        await self._call(sql.write_format, number)
        self._format = number

    def commit(self, parts: Sequence[Op]) -> Awaitable[bool]:
        # Only Cluster needs this, but checking it here makes every test check it.
        if len({ops.partition_of(key) for _, key, _, _ in parts}) != 1:
            raise ValueError("A commit must stay inside one partition.")
        committed = self._batcher.submit((sql.commit, (parts,)))
        if news := [(key, data) for kind, key, data, _ in parts if kind == ops.PUBLISH]:
            committed.add_done_callback(lambda done: self._deliver(done, news))
        return committed

    def _deliver(self, committed: asyncio.Future[bool], news: list[tuple[str, bytes]]) -> None:
        if not committed.cancelled() and not committed.exception() and committed.result():
            for channel, data in news:
                if (listener := self._listeners.get(channel)) is not None:
                    listener.hear(data)

    def get(self, key: str) -> Awaitable[bytes | None]:
        return self._call(sql.value, sql.GET, key)

    async def read_log(self, key: str) -> list[bytes]:
        return [record for (record,) in await self._call(sql.rows, sql.READ_LOG, key)]

    async def page(self, key: str, offset: int, limit: int) -> list[tuple[str, float]]:
        return list(await self._call(sql.rows, sql.PAGE, key, limit, offset))

    async def score(self, key: str, member: str) -> float | None:
        score: float | None = await self._call(sql.value, sql.SCORE, key, member)
        return score

    def count(self, key: str, below: float | None = None) -> Awaitable[int]:
        return self._call(sql.value, sql.COUNT, key, math.inf if below is None else below)

    async def now(self) -> float:
        return time.time() * 1000

    async def scan(self) -> AsyncIterator[KeyInfo]:
        for row in await self._call(sql.rows, sql.SCAN, sql.now_ms()):
            yield KeyInfo(*row)

    async def subscribe(self, channel: str, listener: Listener) -> None:
        self._listeners[channel] = listener

    def unsubscribe(self, channel: str) -> None:
        self._listeners.pop(channel, None)
