"""Reaching SQLite or PostgreSQL. All that differs between the two is here."""

import os
import socket
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, cast

import orjson
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

_SQLITE_PRAGMAS = """
PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
PRAGMA journal_size_limit = 8388608; PRAGMA cache_size = -16000;
"""
_LOCK_WAIT_S = 30
_POSTGRESQL = {"connect_timeout": 2, "application_name": "klondike"}
# A node that is paused in the middle of a write must not keep the others from theirs.
_POSTGRESQL_WRITER = f"SET idle_in_transaction_session_timeout = '10s'; SET lock_timeout = '{_LOCK_WAIT_S}s'"
_USAGE = "it must look like postgresql://user:password@host/name or sqlite:///PATH"


class Engines(NamedTuple):
    #: Each transaction sees one instant.
    reading: sa.Engine
    #: Each statement sees all that the writer before it did.
    writing: sa.Engine


def parse_url(text: str) -> sa.URL:
    """No error quotes it, since it may hold a password."""
    try:
        url = sa.make_url(text.strip())
    except (sa.exc.ArgumentError, ValueError):
        raise ValueError(_USAGE) from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql")
    if url.drivername == "sqlite" and url.database not in (None, "", ":memory:") and not url.host:
        return sqlite_url(Path(url.database or ""))
    raise ValueError(_USAGE)


def sqlite_url(file: Path) -> sa.URL:
    return sa.URL.create("sqlite", database=str(file.expanduser().absolute()))


def file_of(url: sa.URL) -> Path | None:
    return Path(url.database or "") if url.drivername == "sqlite" else None


def connect(url: sa.URL) -> Engines:
    options: dict[str, Any] = {
        "json_serializer": lambda value: orjson.dumps(value, default=tuple).decode(),
        "json_deserializer": orjson.loads,
        "hide_parameters": True,  # a logged error would show seeds
    }
    if file_of(url):
        return Engines(_sqlite(url, "BEGIN", options), _sqlite(url, "BEGIN IMMEDIATE", options))
    url, options["connect_args"] = url.set(drivername="postgresql+psycopg"), _POSTGRESQL
    writing = sa.create_engine(url, **options)

    @sa.event.listens_for(writing, "connect")
    def limit_waits(connection: Any, _: object) -> None:
        connection.execute(_POSTGRESQL_WRITER)
        connection.commit()

    return Engines(sa.create_engine(url, isolation_level="REPEATABLE READ", **options), writing)


def _sqlite(url: sa.URL, begin: str, options: dict[str, Any]) -> sa.Engine:
    """Python's driver would begin a transaction only at its first write."""
    engine = sa.create_engine(url, connect_args={"isolation_level": None, "timeout": _LOCK_WAIT_S}, **options)
    sa.event.listen(engine, "connect", lambda connection, _: connection.executescript(_SQLITE_PRAGMAS))
    sa.event.listen(engine, "begin", lambda db: db.exec_driver_sql(begin))
    return engine


def hang_up(db: sa.Connection) -> None:
    """From another thread, end a wait for a server that does not answer."""
    if db.dialect.name == "postgresql":
        connection: Any = db.connection.driver_connection
        with suppress(Exception), socket.socket(fileno=os.dup(connection.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)


def is_out_of_space(error: BaseException | None) -> bool:
    return (
        getattr(error, "sqlstate", None) == "53100"
        or getattr(error, "sqlite_errorname", None) == "SQLITE_FULL"
    )


def upsert(db: sa.Connection, table: sa.Table, *updated: str) -> sa.Insert:
    """Return an insert that, where the key is taken, changes only these columns."""
    dialect: Any = postgresql if db.dialect.name == "postgresql" else sqlite
    return _upsert(dialect, table, updated)


@cache
def _upsert(dialect: Any, table: sa.Table, updated: tuple[str, ...]) -> sa.Insert:
    insert = dialect.insert(table)
    if not updated:
        return cast(sa.Insert, insert.on_conflict_do_nothing())
    key = [column for column in table.c if column.unique] or list(table.primary_key)
    changes = {name: insert.excluded[name] for name in updated}
    return cast(sa.Insert, insert.on_conflict_do_update(index_elements=key, set_=changes))
