"""Keeping a live store with its own database.

Each has a random id, and records the other's. The live store also records how many writes the database has
had, so one that was restored from an older copy is noticed before anything is built on it.
"""

import asyncio
import secrets
from dataclasses import dataclass

import sqlalchemy as sa
import structlog

from klondike_server.app.settings import Settings
from klondike_server.database import database, engines, schema, tables
from klondike_server.database.database import Database
from klondike_server.runtime import documents, keys
from klondike_server.runtime.changes import change_document
from klondike_server.store import DatabaseUnavailableError, Store, StoreSetupError, ops

log = structlog.get_logger()

_WAY_OUT = "If its results are lost for good, run klondike accept-database."


@dataclass
class _Pair:
    live_store: str
    database: str | None = None
    writes: int = 0


class Pairing:
    def __init__(self, settings: Settings, store: Store, database: Database) -> None:
        self._settings = settings
        self._store = store
        self._database = database
        self._pair = _Pair(secrets.token_hex(6))
        self._is_prepared = False

    def require_a_lasting_place(self) -> None:
        """With Redis elsewhere, this may be a container whose disk is thrown away."""
        if self._settings.database is None and not self._store.is_on_this_machine:
            raise StoreSetupError(
                f"Redis at {self._store.description} is on another machine, so results need a database that "
                "outlasts this one. Set --database or KLONDIKE_DATABASE to "
                "postgresql://user:password@host/name, "
                "or to sqlite:///PATH on a disk that is kept. Nothing was changed."
            )

    async def open(self, *, may_be_down: bool = False, accept_loss: bool = False) -> None:
        self.require_a_lasting_place()
        await self._read_pair()
        if accept_loss:
            self._pair.database, self._pair.writes = None, 0
        self._open_database()
        try:
            await self._check(patience_s=None)
        except DatabaseUnavailableError as error:
            if not (may_be_down and self._pair.database and self._database.file is None):
                raise StoreSetupError(
                    f"Cannot use the database at {self._database.description}: {error}"
                ) from None
            self._report(str(error))
        if accept_loss:
            await self._store.commit([ops.put(keys.pair(), documents.encode(self._pair))])

    def _open_database(self) -> None:
        usual = self._settings.data_dir / f"results-{self._pair.live_store}.sqlite3"
        given = self._settings.database
        url = engines.parse_url(given.get_secret_value()) if given else engines.sqlite_url(usual)
        if (file := engines.file_of(url)) and self._pair.database and not file.exists():
            raise StoreSetupError(
                f"This site's results are not in {file}. Name their database with --database, or its folder "
                f"with --data-dir. {_WAY_OUT}"
            )
        try:
            self._database.open(url)
        except OSError as error:
            raise StoreSetupError(f"Cannot open {file}: {error.strerror}.") from None

    async def _read_pair(self) -> None:
        """A store that has none is new, or was restored from before it had one."""
        while (stored := await documents.read(self._store, _Pair, keys.pair())) is None:
            await self._store.commit(
                [ops.expect(keys.pair(), None), ops.put(keys.pair(), documents.encode(self._pair))]
            )
        self._pair = stored

    async def watch(self) -> None:
        """Once a heartbeat, learn whether the database can be used."""
        await self._read_pair()  # first, so that the database cannot be behind it by chance
        try:
            await self._check(database.PATIENCE_S)
        except TimeoutError:
            self._report("it does not answer")
        except (DatabaseUnavailableError, StoreSetupError) as error:
            self._report(str(error))

    def _report(self, trouble: str) -> None:
        if self._database.trouble in (None, database.NOT_OPEN):
            log.warning("the database is unavailable", reason=trouble)
        self._database.give_up(trouble)

    async def _check(self, patience_s: float | None) -> None:
        async with asyncio.timeout(patience_s):
            database_id, writes = await self._database.probe(self._identify, may_write=not self._is_prepared)
        if self._database.trouble not in (None, database.NOT_OPEN):
            log.info("the database is back")
        self._is_prepared, self._database.trouble = True, None

        def note(pair: _Pair) -> None:
            if pair.database in (None, database_id):
                pair.database, pair.writes = database_id, max(pair.writes, writes)

        if (self._pair.database, self._pair.writes) != (database_id, writes):
            note(self._pair)
            await change_document(self._store, _Pair, keys.pair(), note)

    def _identify(self, db: sa.Connection) -> tuple[str, int]:
        pair, where = self._pair, f"The database at {self._database.description}"
        if not self._is_prepared:
            if pair.database and not schema.exists(db):
                raise StoreSetupError(f"{where} is empty, but this site's results are in another. {_WAY_OUT}")
            schema.prepare(db, pair.live_store)
        found = db.execute(tables.site.select()).one()
        if found.live_store != pair.live_store or pair.database not in (None, found.id):
            raise StoreSetupError(
                f"{where} belongs to another site than {self._store.description}. Give each site its own."
            )
        if found.writes < pair.writes:
            raise StoreSetupError(
                f"{where} is an older copy: it lacks {pair.writes - found.writes} writes that "
                f"{self._store.description} has seen. Restore a newer copy, or both from one backup. "
                f"{_WAY_OUT}"
            )
        return found.id, found.writes
