"""The life of a subscription: shared by all who need it, and ended when nobody does or when it fails."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import Generic, TypeVar

from klondike_server.store import Store


class Subscriber(ABC):
    """What follows one channel on one node."""

    channel: str

    @abstractmethod
    def hear(self, news: bytes) -> None: ...

    @abstractmethod
    def missed_news(self) -> None:
        """The channel was interrupted, and is working again."""

    @property
    @abstractmethod
    def is_idle(self) -> bool:
        """Whether nobody needs it any more."""

    async def start(self) -> None:  # noqa: B027 (optional)
        """Load what news will keep current. The channel is heard by now, so nothing falls between."""

    def close(self) -> None:  # noqa: B027 (optional)
        """The channel is no longer heard."""


_S = TypeVar("_S", bound=Subscriber)


class _Subscription(Generic[_S]):
    __slots__ = ("holders", "opening", "subscriber")

    def __init__(self, subscriber: _S, opening: asyncio.Future[None]) -> None:
        self.subscriber = subscriber
        self.opening = opening
        self.holders = 0


class Subscriptions(Generic[_S]):
    def __init__(self, store: Store) -> None:
        self._store = store
        self._by_channel: dict[str, _Subscription[_S]] = {}

    def __len__(self) -> int:
        return len(self._by_channel)

    def __iter__(self) -> Iterator[_S]:
        return iter([each.subscriber for each in self._by_channel.values()])

    def get(self, channel: str) -> _S | None:
        subscription = self._by_channel.get(channel)
        return subscription.subscriber if subscription else None

    @asynccontextmanager
    async def hold(self, candidate: _S) -> AsyncIterator[_S]:
        """Yield the started subscriber of a channel, which is ``candidate`` if it had none.

        It is kept while the block runs, and afterwards for as long as it is not idle.
        """
        subscription = self._by_channel.get(candidate.channel)
        if subscription is None:
            subscription = _Subscription(candidate, asyncio.ensure_future(self._open(candidate)))
            # If every holder was cancelled, nobody is left to take the error.
            subscription.opening.add_done_callback(lambda done: done.cancelled() or done.exception())
            self._by_channel[candidate.channel] = subscription
        subscription.holders += 1
        try:
            await asyncio.shield(subscription.opening)
            yield subscription.subscriber
        finally:
            subscription.holders -= 1

    async def _open(self, subscriber: _S) -> None:
        try:
            await self._store.subscribe(subscriber.channel, subscriber)
            await subscriber.start()
        except Exception:
            self._end(subscriber.channel)  # so that the next holder tries afresh
            raise

    def sweep(self) -> None:
        for channel, subscription in list(self._by_channel.items()):
            if not subscription.holders and subscription.opening.done() and subscription.subscriber.is_idle:
                self._end(channel)

    def close(self) -> None:
        for channel, subscription in list(self._by_channel.items()):
            subscription.opening.cancel()
            self._end(channel)

    def _end(self, channel: str) -> None:
        self._by_channel.pop(channel).subscriber.close()
        self._store.unsubscribe(channel)
