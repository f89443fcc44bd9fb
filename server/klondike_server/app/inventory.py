"""The keys that a backup has yet to write. They wait on disk, so a store of any size takes little memory."""

import sqlite3
from collections.abc import Iterable

from klondike_server.runtime.keys import kind_of
from klondike_server.store.base import KeyInfo

# What refers comes first. That keeps each room and game whole while play goes on.
_STAGES = {"room": 0, "ended_race": 1, "progress": 2}
_SCHEMA = """
CREATE TABLE keys (key TEXT PRIMARY KEY, kind, ttl_ms, stage, length) WITHOUT ROWID;
CREATE INDEX in_order ON keys (stage, key);
"""
_NEXT = """
SELECT stage, key, kind, ttl_ms, length FROM keys WHERE (stage, key) > (?, ?) ORDER BY stage, key LIMIT ?
"""


class Inventory:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")  # a file that vanishes with its connection
        self._db.executescript(_SCHEMA)
        self._reached = -1, ""

    def __len__(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM keys").fetchone()[0])

    def add(self, infos: Iterable[KeyInfo]) -> None:
        """A key that is listed already stays as it is."""
        rows = ((*info, _STAGES.get(kind_of(info.key), len(_STAGES))) for info in infos)
        self._db.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?, ?, ?, NULL)", rows)

    def add_log(self, key: str, length: int) -> None:
        """List a log of which only so much is wanted."""
        self.add([KeyInfo(key, "log", None)])
        self._db.execute("UPDATE keys SET length = ? WHERE key = ?", (length, key))

    def take(self, most: int) -> list[tuple[KeyInfo, int | None]]:
        """Return the next keys with their lengths. All are of one stage, which may add to the next."""
        rows = self._db.execute(_NEXT, (*self._reached, most)).fetchall()
        rows = [row for row in rows if row[0] == rows[0][0]]
        if rows:
            self._reached = rows[-1][:2]
        return [(KeyInfo(key, kind, ttl_ms), length) for _, key, kind, ttl_ms, length in rows]

    def close(self) -> None:
        self._db.close()
