"""The store's primitives as SQL."""

import sqlite3
import time
from collections.abc import Sequence
from typing import Any

from klondike_server.store import ops
from klondike_server.store.base import KeyInfo, Kind
from klondike_server.store.ops import Op

SCHEMA = """
CREATE TABLE documents (key TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE logs (key TEXT, number INTEGER, record BLOB NOT NULL, PRIMARY KEY (key, number)) WITHOUT ROWID;
CREATE TABLE rankings (key TEXT, member TEXT, score REAL NOT NULL, PRIMARY KEY (key, member)) WITHOUT ROWID;
CREATE INDEX rankings_in_order ON rankings (key, score, member);
CREATE TABLE expiries (key TEXT PRIMARY KEY, at INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX expiries_in_order ON expiries (at);
"""

_PUT = "INSERT INTO documents VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value"
_APPEND = "INSERT INTO logs VALUES (?, (SELECT coalesce(max(number), 0) + 1 FROM logs WHERE key = ?), ?)"
_TRIM = "DELETE FROM logs WHERE key = ? AND number <= (SELECT max(number) FROM logs WHERE key = ?) - ?"
_RANK = "INSERT OR REPLACE INTO rankings VALUES (?, ?, ?)"
_UNRANK = "DELETE FROM rankings WHERE key = ? AND member = ?"
_KEEP = "DELETE FROM expiries WHERE key = ?"
_EXPIRE = "INSERT OR REPLACE INTO expiries VALUES (?, ?)"
TABLES: dict[Kind, str] = {"document": "documents", "log": "logs", "ranking": "rankings"}
_EXISTS = "SELECT " + " OR ".join(
    f"EXISTS (SELECT 1 FROM {table} WHERE key = ?)" for table in TABLES.values()
)

GET = "SELECT value FROM documents WHERE key = ?"
READ_LOG = "SELECT record FROM logs WHERE key = ? ORDER BY number"
PAGE = "SELECT member, score FROM rankings WHERE key = ? ORDER BY score, member LIMIT ? OFFSET ?"
SCORE = "SELECT score FROM rankings WHERE key = ? AND member = ?"
# With IN, SQLite would first build an index of the members.
SCORES = "SELECT member, score FROM json_each(?2) CROSS JOIN rankings ON rankings.key = ?1 AND member = value"
COUNT = "SELECT count(*) FROM rankings WHERE key = ? AND score < ?"
_EXPIRED = "SELECT key FROM expiries WHERE at <= ? LIMIT ?"
_IS_EXPIRED = "SELECT 1 FROM expiries WHERE key = ? AND at <= ?"
_KEYS_AFTER = """
SELECT key, at - ? FROM (SELECT DISTINCT key FROM {table} WHERE key > ? ORDER BY key LIMIT 500)
LEFT JOIN expiries USING (key) ORDER BY key
"""
_NO_KEY, _MISSING = "", (b"",)
#: Moves wait behind a sweep, so each is small.
_SWEPT_KEYS, _SWEEP_S = 50, 0.003


def value(db: sqlite3.Connection, query: str, *arguments: object) -> Any:
    found = db.execute(query, arguments).fetchall()
    return found[0][0] if found else None


class Transaction:
    """The calls of one batch. To all of them, a key whose time is up is gone, swept or not."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._now = time.time_ns() // 1_000_000
        self._has_expired: bool | None = None

    def has_expired(self) -> bool:
        if self._has_expired is None:
            self._has_expired = value(self._db, _EXPIRED, self._now, 1) is not None
        return self._has_expired

    def _is_expired(self, key: str) -> bool:
        return self.has_expired() and bool(value(self._db, _IS_EXPIRED, key, self._now))

    def rows(self, query: str, key: str, *arguments: object) -> list[Any]:
        return self._db.execute(query, (_NO_KEY if self._is_expired(key) else key, *arguments)).fetchall()

    def value(self, query: str, key: str, *arguments: object) -> Any:
        return value(self._db, query, _NO_KEY if self._is_expired(key) else key, *arguments)

    def documents(self, keys: Sequence[str]) -> list[bytes | None]:
        return [self.value(GET, key) for key in keys]

    def keys_after(self, kind: Kind, last: str) -> list[KeyInfo]:
        found = self._db.execute(_KEYS_AFTER.format(table=TABLES[kind]), (self._now, last))
        return [KeyInfo(key, kind, ttl_ms) for key, ttl_ms in found]

    def commit(self, parts: Sequence[Op]) -> bool:
        db = self._db
        if self.has_expired():
            for key in filter(self._is_expired, {key for _, key, _, _ in parts}):
                self._delete(key)
        for kind, key, data, number in parts:
            if kind == ops.EXPECT and (db.execute(GET, (key,)).fetchone() or _MISSING)[0] != data:
                return False
            if kind == ops.EXPECT_SCORE and value(db, SCORE, key, data.decode()) != number:
                return False
        for kind, key, data, number in parts:
            if kind == ops.AMEND:
                db.execute(_PUT, (key, data))
            elif kind == ops.PUT:
                db.execute(_PUT, (key, data))
                self._set_expiry(key, number)
            elif kind == ops.APPEND:
                db.execute(_APPEND, (key, key, data))
            elif kind != ops.EXPECT:
                self._write_other(kind, key, data, number)
        return True

    def _write_other(self, kind: str, key: str, data: bytes, number: float) -> None:
        db = self._db
        match kind:
            case ops.RANK:
                db.execute(_RANK, (key, data.decode(), number))
            case ops.UNRANK:
                db.execute(_UNRANK, (key, data.decode()))
                if not value(db, _EXISTS, key, key, key):
                    db.execute(_KEEP, (key,))
            case ops.TRIM:
                db.execute(_TRIM, (key, key, number))
            case ops.EXPIRE if value(db, _EXISTS, key, key, key):
                self._set_expiry(key, number)
            case ops.DELETE:
                self._delete(key)

    def _delete(self, key: str) -> None:
        for table in (*TABLES.values(), "expiries"):
            self._db.execute(f"DELETE FROM {table} WHERE key = ?", (key,))

    def _set_expiry(self, key: str, ttl_ms: float) -> None:
        if ttl_ms:
            self._db.execute(_EXPIRE, (key, self._now + ttl_ms))
        else:
            self._db.execute(_KEEP, (key,))

    def drop_some_expired(self) -> None:
        until = time.monotonic() + _SWEEP_S
        for (key,) in self._db.execute(_EXPIRED, (self._now, _SWEPT_KEYS)).fetchall():
            self._delete(key)
            if time.monotonic() > until:
                break

    def write_format(self, number: int) -> None:
        self._db.execute(f"PRAGMA user_version = {number:d}")
        self._db.commit()  # a batch is committed only if it changed a row
        self._db.execute("BEGIN IMMEDIATE")

    def versions(self) -> tuple[int, int]:
        """Return a number that changes whenever another connection writes, and the format."""
        return value(self._db, "PRAGMA data_version"), value(self._db, "PRAGMA user_version")
