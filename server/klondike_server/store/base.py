"""The interface that both stores offer."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from typing import Literal, NamedTuple, Protocol, TypeAlias

from klondike_server.store.ops import PARTITIONS, Op


class StoreSetupError(Exception):
    """The store cannot be opened. The message is one line for the operator."""


class StoreUnavailableError(Exception):
    """The store did not answer, or refused. A commit that raises this may have been applied."""


class DatabaseUnavailableError(StoreUnavailableError):
    """The same of the database of results, without which games go on."""


#: What became of a commit: applied, not applied, or unknown.
Outcome: TypeAlias = bool | BaseException
#: Makes a commit, and later calls back with its outcome. The callback must not raise.
Committer: TypeAlias = Callable[[Sequence[Op], Callable[[Outcome], None]], None]


class Listener(Protocol):
    def hear(self, news: bytes) -> None: ...

    def missed_news(self) -> None:
        """The channel was interrupted, and is working again."""


Kind: TypeAlias = Literal["document", "log", "ranking"]


class Risk(NamedTuple):
    """A way in which the store, as it stands, can lose games."""

    name: str
    meaning: str
    #: The line of its configuration that mends it. A node does not start without those.
    remedy: str | None = None


class KeyInfo(NamedTuple):
    key: str
    kind: Kind
    ttl_ms: int | None


class Store(ABC):
    """Calls start at once, and those made together travel together."""

    #: Where the data is, fit for a log: it never holds a password.
    description: str

    is_on_this_machine = True
    #: A fault that only some calls meet, and that will not pass.
    damage: str | None = None

    #: Told how many seconds each batch took.
    on_batch: Callable[[float], None] = staticmethod(lambda seconds: None)

    def shards(self) -> Sequence[Sequence[str]]:
        """List the partitions, grouped by the server that holds them."""
        return [PARTITIONS]

    @property
    def risks(self) -> set[Risk]:
        return set()

    @property
    def waits_for_replicas(self) -> bool:
        """Whether a write can be read before it is acknowledged, and then be lost."""
        return False

    @abstractmethod
    async def incarnation(self, partition: str) -> str:
        """Name the present run of a partition's server. Under another name, writes may have been undone."""

    async def confirm(self, partition: str) -> None:  # noqa: B027 (most stores have nothing to do)
        """Make sure that what was read from a partition is as safe as what a commit acknowledges."""

    @abstractmethod
    async def open(self) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def read_format(self) -> int:
        """Read the stamp by which an older server knows to keep out. A new store's is 1."""

    @abstractmethod
    async def write_format(self, number: int) -> None: ...

    @abstractmethod
    def commit(self, ops: Sequence[Op]) -> Awaitable[bool]:
        """Apply every write if every expectation holds; else change nothing and return false."""

    def committer(self) -> Committer:
        """Return a cheaper way to commit, for one who writes the same keys again and again."""
        return self._commit_then

    def _commit_then(self, ops: Sequence[Op], then: Callable[[Outcome], None]) -> None:
        committed = asyncio.ensure_future(self.commit(ops))
        committed.add_done_callback(lambda done: then(done.exception() or bool(done.result())))

    @abstractmethod
    def get(self, key: str) -> Awaitable[bytes | None]: ...

    async def get_many(self, keys: Iterable[str]) -> list[bytes | None]:
        return await asyncio.gather(*map(self.get, keys))

    @abstractmethod
    def read_log(self, key: str) -> Awaitable[list[bytes]]: ...

    @abstractmethod
    async def page(self, key: str, offset: int, limit: int) -> list[tuple[str, float]]:
        """Read part of a ranking, lowest score first; equal scores go by member."""

    async def whole(self, key: str) -> list[tuple[str, float]]:
        return await self.page(key, 0, await self.count(key))

    @abstractmethod
    async def score(self, key: str, member: str) -> float | None: ...

    @abstractmethod
    async def scores(self, key: str, members: Sequence[str]) -> list[tuple[str, float]]:
        """Look many members up at once. Those who are not ranked are left out, and the order is any."""

    @abstractmethod
    def count(self, key: str, below: float | None = None) -> Awaitable[int]:
        """Count a ranking's members, or those with a lower score."""

    @abstractmethod
    async def now(self) -> float:
        """Read the store's clock, in Unix milliseconds."""

    @abstractmethod
    def scan(self) -> AsyncIterator[KeyInfo]:
        """Yield every key that is there throughout, a few at a time. A key may come twice."""

    @abstractmethod
    async def subscribe(self, channel: str, listener: Listener) -> None:
        """Give a channel its one listener. On return, the listener hears what is published."""

    @abstractmethod
    def unsubscribe(self, channel: str) -> None: ...
