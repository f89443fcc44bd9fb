"""Running work on the database. Each piece is a plain function, and one transaction on a thread."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

import sqlalchemy as sa
import structlog

from klondike_server.database import engines, tables
from klondike_server.store import DatabaseUnavailableError

log = structlog.get_logger()

_P = ParamSpec("_P")
_T = TypeVar("_T")
Work: TypeAlias = Callable[Concatenate[sa.Connection, _P], _T]

#: How long it may take to answer a probe before it counts as down.
PATIENCE_S = 2.0
#: How long a game waits for something that it can start without.
_GLANCE_S = 0.5
NOT_OPEN = "it is not open"
#: Whoever sets this learns how long their work kept a thread busy.
seconds_spent: ContextVar[list[float] | None] = ContextVar("seconds_spent", default=None)
_READERS = 3
_TAKE_TURN = tables.site.update().values(writes=tables.site.c.writes + 1)


class Database:
    def __init__(self) -> None:
        #: Fit for a log: it never holds a password.
        self.description = ""
        #: Set if it is SQLite.
        self.file: Path | None = None
        #: Why it cannot be used. While this is set, work is refused at once.
        self.trouble: str | None = NOT_OPEN
        #: The last write found no space.
        self.is_full = False
        self._in_use: set[sa.Connection] = set()
        self._inode: int | None = None

    def open(self, url: sa.URL) -> None:
        self.file = engines.file_of(url)
        self.description = str(self.file or url.set(query={}).render_as_string(hide_password=True))
        if self.file:
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.file.touch(mode=0o600)  # it holds the seed of today's daily
            self._inode = self.file.stat().st_ino
        self._engines = engines.connect(url)
        self._readers = ThreadPoolExecutor(_READERS, "database-read")
        self._writer = ThreadPoolExecutor(1, "database-write")
        self._prober = ThreadPoolExecutor(1, "database-probe")

    async def close(self) -> None:
        if self.description:
            self.give_up("it is closed")
            await asyncio.to_thread(self._close)

    def _close(self) -> None:
        for threads in (self._readers, self._writer, self._prober):
            threads.shutdown()
        for engine in self._engines:
            engine.dispose()

    async def read(self, work: Work[_P, _T], *arguments: _P.args, **options: _P.kwargs) -> _T:
        return await self._run(
            self._readers, self._engines.reading, lambda db: work(db, *arguments, **options)
        )

    async def glance(
        self, otherwise: _T, work: Work[_P, _T], *arguments: _P.args, **options: _P.kwargs
    ) -> _T:
        """Read something that a game must not wait for."""
        with suppress(DatabaseUnavailableError, TimeoutError):
            async with asyncio.timeout(_GLANCE_S):
                return await self.read(work, *arguments, **options)
        return otherwise

    async def write(self, work: Work[_P, _T], *arguments: _P.args, **options: _P.kwargs) -> _T:
        """Writers take turns, on all nodes together, so each may decide from what it reads."""

        def in_turn(db: sa.Connection) -> _T:
            db.execute(_TAKE_TURN)
            return work(db, *arguments, **options)

        outcome = await self._run(self._writer, self._engines.writing, in_turn)
        self.is_full = False
        return outcome

    async def probe(self, work: Callable[[sa.Connection], _T], *, may_write: bool = False) -> _T:
        """Try it in spite of its trouble, and behind no other work."""
        engine = self._engines.writing if may_write else self._engines.reading
        return await asyncio.wrap_future(self._prober.submit(self._transact, engine, work))

    def give_up(self, trouble: str) -> None:
        """Refuse new work, and break off what waits for an answer."""
        self.trouble = trouble
        for db in list(self._in_use):
            with suppress(sa.exc.SQLAlchemyError):  # it has just finished
                engines.hang_up(db)

    async def _run(
        self, threads: ThreadPoolExecutor, engine: sa.Engine, work: Callable[[sa.Connection], _T]
    ) -> _T:
        spent = seconds_spent.get()

        def unless_given_up() -> _T:
            self._require_health()
            began = time.thread_time()
            outcome = self._transact(engine, work)
            if spent is not None:
                spent.append(time.thread_time() - began)
            return outcome

        self._require_health()
        try:
            return await asyncio.wrap_future(threads.submit(unless_given_up))
        except DatabaseUnavailableError as error:
            if not self.trouble:  # else that has been logged, once
                log.warning("work on the database failed", reason=str(error))
            raise

    def _require_health(self) -> None:
        if self.trouble:
            raise DatabaseUnavailableError(self.trouble)

    def _transact(self, engine: sa.Engine, work: Callable[[sa.Connection], _T]) -> _T:
        self._require_file()
        try:
            with engine.connect() as db:
                self._in_use.add(db)
                try:
                    outcome = work(db)
                    db.commit()
                finally:
                    self._in_use.discard(db)
        except (sa.exc.IntegrityError, sa.exc.DataError):
            raise  # a bug, which waiting would not mend
        except sa.exc.DBAPIError as error:
            self.is_full |= engines.is_out_of_space(error.orig)
            raise DatabaseUnavailableError(" ".join(str(error.orig).split())) from None
        return outcome

    def _require_file(self) -> None:
        """SQLite would go on writing to a deleted file, and all of it would vanish with this process."""
        if self.file and not (self.file.exists() and self.file.stat().st_ino == self._inode):
            raise DatabaseUnavailableError(
                f"{self.file} was deleted, moved or replaced; restore it and restart"
            )
