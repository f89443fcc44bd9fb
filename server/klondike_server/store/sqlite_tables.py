"""The store's primitives as SQL."""

import sqlite3
import time
from collections.abc import Sequence
from typing import Any

from klondike_server.store import ops
from klondike_server.store.ops import Op

SCHEMA = """
CREATE TABLE documents (key TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE logs (key TEXT, number INTEGER, record BLOB NOT NULL, PRIMARY KEY (key, number)) WITHOUT ROWID;
CREATE TABLE rankings (key TEXT, member TEXT, score REAL NOT NULL, PRIMARY KEY (key, member)) WITHOUT ROWID;
CREATE INDEX rankings_in_order ON rankings (key, score, member);
CREATE TABLE expiries (key TEXT PRIMARY KEY, at INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX expiries_in_order ON expiries (at);
"""

_PUT = "INSERT OR REPLACE INTO documents VALUES (?, ?)"
_APPEND = "INSERT INTO logs VALUES (?, (SELECT coalesce(max(number), 0) + 1 FROM logs WHERE key = ?), ?)"
_TRIM = "DELETE FROM logs WHERE key = ? AND number <= (SELECT max(number) FROM logs WHERE key = ?) - ?"
_RANK = "INSERT OR REPLACE INTO rankings VALUES (?, ?, ?)"
_UNRANK = "DELETE FROM rankings WHERE key = ? AND member = ?"
_KEEP = "DELETE FROM expiries WHERE key = ?"
_EXPIRE = "INSERT OR REPLACE INTO expiries VALUES (?, ?)"
_TABLES = ("documents", "logs", "rankings")
_EXISTS = "SELECT " + " OR ".join(f"EXISTS (SELECT 1 FROM {table} WHERE key = ?)" for table in _TABLES)

GET = "SELECT value FROM documents WHERE key = ?"
READ_LOG = "SELECT record FROM logs WHERE key = ? ORDER BY number"
PAGE = "SELECT member, score FROM rankings WHERE key = ? ORDER BY score, member LIMIT ? OFFSET ?"
SCORE = "SELECT score FROM rankings WHERE key = ? AND member = ?"
COUNT = "SELECT count(*) FROM rankings WHERE key = ? AND score < ?"
SCAN = """
SELECT key, kind, at - ? FROM (
    SELECT key, 'document' AS kind FROM documents
    UNION SELECT key, 'log' FROM logs
    UNION SELECT key, 'ranking' FROM rankings
) LEFT JOIN expiries USING (key)
"""


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def rows(db: sqlite3.Connection, query: str, *arguments: object) -> list[Any]:
    return db.execute(query, arguments).fetchall()


def value(db: sqlite3.Connection, query: str, *arguments: object) -> Any:
    found = rows(db, query, *arguments)
    return found[0][0] if found else None


def commit(db: sqlite3.Connection, parts: Sequence[Op]) -> bool:
    for kind, key, data, number in parts:
        if kind == ops.EXPECT and (value(db, GET, key) or b"") != data:
            return False
        if kind == ops.EXPECT_SCORE and value(db, SCORE, key, data.decode()) != number:
            return False
    for kind, key, data, number in parts:
        if kind == ops.PUT:
            db.execute(_PUT, (key, data))
            _set_expiry(db, key, number)
        elif kind == ops.APPEND:
            db.execute(_APPEND, (key, key, data))
        elif kind != ops.EXPECT:
            _write_other(db, kind, key, data, number)
    return True


def _write_other(db: sqlite3.Connection, kind: str, key: str, data: bytes, number: float) -> None:
    match kind:
        case ops.AMEND:
            db.execute(_PUT, (key, data))
        case ops.RANK:
            db.execute(_RANK, (key, data.decode(), number))
        case ops.UNRANK:
            db.execute(_UNRANK, (key, data.decode()))
            if not value(db, _EXISTS, key, key, key):
                db.execute(_KEEP, (key,))
        case ops.TRIM:
            db.execute(_TRIM, (key, key, number))
        case ops.EXPIRE if value(db, _EXISTS, key, key, key):
            _set_expiry(db, key, number)
        case ops.DELETE:
            for table in (*_TABLES, "expiries"):
                db.execute(f"DELETE FROM {table} WHERE key = ?", (key,))


def _set_expiry(db: sqlite3.Connection, key: str, ttl_ms: float) -> None:
    if ttl_ms:
        db.execute(_EXPIRE, (key, now_ms() + ttl_ms))
    else:
        db.execute(_KEEP, (key,))


def drop_expired(db: sqlite3.Connection) -> None:
    expired = rows(db, "SELECT key FROM expiries WHERE at <= ?", now_ms())
    commit(db, [ops.delete(key) for (key,) in expired])


def write_format(db: sqlite3.Connection, number: int) -> None:
    db.execute(f"PRAGMA user_version = {number:d}")
    db.commit()  # a batch is committed only if it changed a row
    db.execute("BEGIN IMMEDIATE")


def versions(db: sqlite3.Connection) -> tuple[int, int]:
    """Return a number that changes whenever another connection writes, and the format."""
    return value(db, "PRAGMA data_version"), value(db, "PRAGMA user_version")
