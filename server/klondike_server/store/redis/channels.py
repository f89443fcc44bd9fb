"""Sharded pub/sub that repairs itself, and tells listeners when they may have missed something."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from klondike_server.store.base import Listener, StoreUnavailableError
from klondike_server.store.ops import partition_of
from klondike_server.store.redis.topology import PATIENCE_S, Address, Topology
from klondike_server.store.upkeep import repeat

_CHECK_EVERY_S = 0.5


class _Feed:
    """The subscriptions on one server. At the first sign of trouble it ends, with all of them."""

    def __init__(self, connection: AbstractConnection, deliver: Callable[[str, bytes], None]) -> None:
        self.channels: set[str] = set()
        self.failure = "the connection was closed"
        self._connection = connection
        self._deliver = deliver
        self._commands: asyncio.Queue[tuple[str, ...]] = asyncio.Queue()
        self._unconfirmed: deque[asyncio.Future[bool]] = deque()
        self.task = asyncio.create_task(self._run())

    def add(self, channel: str) -> asyncio.Future[bool]:
        self.channels.add(channel)
        self._commands.put_nowait(("SSUBSCRIBE", channel))
        self._unconfirmed.append(asyncio.get_running_loop().create_future())
        return self._unconfirmed[-1]

    def remove(self, channel: str) -> None:
        self.channels.discard(channel)
        self._commands.put_nowait(("SUNSUBSCRIBE", channel))

    def ping(self) -> None:
        self._commands.put_nowait(("PING",))

    async def _run(self) -> None:
        try:
            async with asyncio.timeout(PATIENCE_S):
                await self._connection.connect_check_health(check_health=False)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._write())
                tasks.create_task(self._read())
        except* (RedisError, OSError) as errors:
            self.failure = str(errors.exceptions[0]) or "no answer in time"
        finally:
            for confirmation in self._unconfirmed:
                if not confirmation.done():
                    confirmation.set_result(False)
            await self._connection.disconnect(nowait=True)

    async def _write(self) -> None:
        while True:
            command = await self._commands.get()
            if not self._connection.is_connected:
                raise ConnectionResetError  # sending would reconnect, without the subscriptions
            await self._connection.send_command(*command)

    async def _read(self) -> None:
        while True:
            async with asyncio.timeout(PATIENCE_S + _CHECK_EVERY_S):
                message = await self._connection.read_response()
            match message:
                case [b"smessage", channel, news]:
                    self._deliver(channel.decode(), news)
                case [b"ssubscribe", _, _]:
                    if not (confirmation := self._unconfirmed.popleft()).done():
                        confirmation.set_result(True)
                case [b"sunsubscribe", channel, _]:
                    # Cluster drops a subscription when its slot moves. Ours can cross a new one.
                    if channel.decode() in self.channels and not self._unconfirmed:
                        raise ConnectionResetError


class Channels:
    def __init__(self, topology: Topology, on_trouble: Callable[[], None]) -> None:
        self._topology = topology
        self._on_trouble = on_trouble
        self._listeners: dict[str, Listener] = {}
        self._feeds: dict[Address, _Feed] = {}
        self._orphans: set[str] = set()
        self._keeper = asyncio.create_task(repeat(_CHECK_EVERY_S, self._mend))

    async def subscribe(self, channel: str, listener: Listener) -> None:
        self._listeners[channel] = listener
        confirmed = self._add(channel)
        feed = self._feeds[self._address_of(channel)]
        if not await confirmed:
            raise StoreUnavailableError(f"cannot subscribe: {feed.failure}")

    def unsubscribe(self, channel: str) -> None:
        self._listeners.pop(channel, None)
        self._orphans.discard(channel)
        for feed in self._feeds.values():
            if channel in feed.channels:
                feed.remove(channel)

    def reconnect(self, address: Address) -> None:
        """The address leads to another server now. The old one may still answer, with no news."""
        if feed := self._feeds.get(address):
            feed.task.cancel()

    async def close(self) -> None:
        tasks = [self._keeper, *(feed.task for feed in self._feeds.values())]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    def _address_of(self, channel: str) -> Address:
        return self._topology.locate(partition_of(channel))

    def _add(self, channel: str) -> asyncio.Future[bool]:
        address = self._address_of(channel)
        self._retire_dead_feeds()
        if address not in self._feeds:
            self._feeds[address] = _Feed(self._topology.connection(address), self._deliver)
        return self._feeds[address].add(channel)

    def _deliver(self, channel: str, news: bytes) -> None:
        if (listener := self._listeners.get(channel)) is not None:
            listener.hear(news)

    def _retire_dead_feeds(self) -> None:
        for address, feed in list(self._feeds.items()):
            if feed.task.done():
                self._orphans |= self._feeds.pop(address).channels
                self._on_trouble()

    async def _mend(self) -> None:
        for address, feed in self._feeds.items():
            feed.ping()
            if address not in self._topology.addresses():
                feed.task.cancel()
        self._retire_dead_feeds()
        while self._orphans:
            self._adopt(self._orphans.pop())

    def _adopt(self, channel: str) -> None:
        def tell_listener(confirmation: asyncio.Future[bool]) -> None:
            if confirmation.result():
                with suppress(KeyError):
                    self._listeners[channel].missed_news()

        self._add(channel).add_done_callback(tell_listener)
