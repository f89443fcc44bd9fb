"""The store in Redis or Valkey."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from klondike_server.store import ops
from klondike_server.store.base import (
    Committer,
    KeyInfo,
    Listener,
    Risk,
    Store,
    StoreSetupError,
    StoreUnavailableError,
)
from klondike_server.store.ops import Op
from klondike_server.store.redis.channels import Channels
from klondike_server.store.redis.commits import RedisCommitter, pack_commit
from klondike_server.store.redis.link import Link, pack_command
from klondike_server.store.redis.replicas import Replicas
from klondike_server.store.redis.topology import Address, Topology
from klondike_server.store.upkeep import repeat

FORMAT_KEY = ops.key_in(ops.PARTITIONS[0], "format")
_FOLLOW_EVERY_S, _FOLLOW_AT_MOST_EVERY_S = 1.0, 0.2
_FIRST_WRITE_TRIES = 4
_KINDS: dict[bytes, Any] = {b"string": "document", b"list": "log", b"zset": "ranking"}


class RedisStore(Store):
    def __init__(self, url: str, wait_for_replicas: int | None = None) -> None:
        self._fixed_replicas = wait_for_replicas
        self._topology = Topology(url)
        self.description = self._topology.description
        self.is_on_this_machine = self._topology.is_on_this_machine
        #: By a shard's first partition: those of its latest primary.
        self._replicas: dict[str, Replicas] = {}
        self._topology_known_at = 0.0
        self._links: dict[Address, Link] = {}
        self._trouble = asyncio.Event()
        # Channels are shared by all of a server's numbered databases.
        self._channel_suffix = f"@{self._topology.database}"

    async def open(self) -> None:
        self._channels = Channels(self._topology, self._trouble.set)
        self._follower = asyncio.create_task(repeat(_FOLLOW_AT_MOST_EVERY_S, self._follow_topology))
        try:
            await self._topology.refresh()
            await self._check_server()
        except (StoreUnavailableError, StoreSetupError) as error:
            await self.close()
            if isinstance(error, StoreSetupError):
                raise
            reason = str(error).rstrip(".")
            raise StoreSetupError(f"Cannot use Redis at {self.description}: {reason}.") from None

    async def _check_server(self) -> None:
        for shard in self.shards():
            await self.incarnation(shard[0])  # it connects
            for _ in range(_FIRST_WRITE_TRIES):  # a replica confirms nothing in its first second
                with suppress(StoreUnavailableError):
                    await self.confirm(shard[0])
                    break
        if await self.get(FORMAT_KEY) is None:
            await self.commit([ops.expect(FORMAT_KEY, None), ops.put(FORMAT_KEY, b"1")])

    async def read_format(self) -> int:
        return int(await self.get(FORMAT_KEY) or 1)

    async def write_format(self, number: int) -> None:
        await self.commit([ops.put(FORMAT_KEY, b"%d" % number)])

    def shards(self) -> Sequence[Sequence[str]]:
        return self._topology.shards

    @property
    def risks(self) -> set[Risk]:
        return {risk for link in self._links.values() for risk in link.risks}

    @property
    def waits_for_replicas(self) -> bool:
        return any(link.replicas.needed for link in self._links.values())

    async def incarnation(self, partition: str) -> str:
        link = self._link_to(self._topology.locate(partition))
        await link.send(pack_command(("PING",)))
        return link.run_id

    async def confirm(self, partition: str) -> None:
        # WAIT covers only a connection's own writes, but a replica that has a new one has all before it.
        if self._link_to(self._topology.locate(partition)).replicas.needed:
            await self.commit([ops.put(ops.key_in(partition, "node:confirm"), b"1", 1000)])

    async def close(self) -> None:
        self._follower.cancel()
        await asyncio.wait([self._follower])
        await self._channels.close()
        await self._topology.close()
        for link in self._links.values():
            await link.close()

    async def _follow_topology(self) -> None:
        """Look again after trouble, and also unprompted: a deposed primary may go on taking writes."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_FOLLOW_EVERY_S):
                await self._trouble.wait()
        self._trouble.clear()
        with suppress(StoreUnavailableError):
            await self._topology.refresh()
            self._topology_known_at = time.monotonic()
        for address in self._links.keys() - self._topology.addresses():
            await self._links.pop(address).close()

    def _link_to(self, address: Address) -> Link:
        link = self._links.get(address)
        if link is None:
            link = self._links[address] = Link(
                self._topology.connection(address),
                self._replicas_of(address),
                self._trouble.set,
                self.on_batch,
                partial(self._channels.reconnect, address),
                lambda: time.monotonic() - self._topology_known_at < 2 * _FOLLOW_EVERY_S,
            )
        return link

    def _replicas_of(self, address: Address) -> Replicas:
        first = next((each for each in ops.PARTITIONS if self._topology.locate(each) == address), "")
        self._replicas[first] = Replicas(
            self._fixed_replicas,
            are_expected=self._topology.is_behind_sentinel,
            before=self._replicas.get(first),
        )
        return self._replicas[first]

    def _link_for(self, key: str) -> Link:
        address = self._topology.locate(ops.partition_of(key))
        return self._links.get(address) or self._link_to(address)

    def _send(self, key: str, *command: str | bytes | float) -> asyncio.Future[Any]:
        return self._link_for(key).send(pack_command(command))

    def commit(self, parts: Sequence[Op]) -> Awaitable[bool]:
        return self._link_for(parts[0][1]).send(pack_commit(parts, self._channel_suffix))

    def committer(self) -> Committer:
        return RedisCommitter(self._link_for, self._channel_suffix)

    def get(self, key: str) -> Awaitable[bytes | None]:
        return self._send(key, "GET", key)

    async def get_many(self, keys: Iterable[str]) -> list[bytes | None]:
        keys = list(keys)
        if len(set(map(ops.partition_of, keys))) != 1:
            return await super().get_many(keys)
        found: list[bytes | None] = await self._send(keys[0], "MGET", *keys)
        return found

    def read_log(self, key: str) -> Awaitable[list[bytes]]:
        return self._send(key, "LRANGE", key, 0, -1)

    async def page(self, key: str, offset: int, limit: int) -> list[tuple[str, float]]:
        first, last = int(offset), offset + limit - 1  # hiredis takes no subclass of int
        flat = await self._send(key, "ZRANGE", key, first, last, "WITHSCORES") if limit else []
        return [(member.decode(), float(score)) for member, score in zip(flat[::2], flat[1::2], strict=True)]

    async def score(self, key: str, member: str) -> float | None:
        score = await self._send(key, "ZSCORE", key, member)
        return None if score is None else float(score)

    async def scores(self, key: str, members: Sequence[str]) -> list[tuple[str, float]]:
        found = await self._send(key, "ZMSCORE", key, *members) if members else []
        return [(member, float(score)) for member, score in zip(members, found, strict=True) if score]

    def count(self, key: str, below: float | None = None) -> Awaitable[int]:
        return self._send(key, "ZCOUNT", key, "-inf", "+inf" if below is None else f"({below!r}")

    async def now(self) -> float:
        seconds, microseconds = await self._send(FORMAT_KEY, "TIME")
        return int(seconds) * 1000 + int(microseconds) / 1000

    async def scan(self) -> AsyncIterator[KeyInfo]:
        for address in self._topology.addresses():
            cursor = None
            while cursor != b"0":
                command = ("SCAN", cursor or 0, "MATCH", ops.KEY_PREFIX + "*", "COUNT", 500)
                cursor, found = await self._link_to(address).send(pack_command(command))
                keys = {key.decode() for key in found} - {FORMAT_KEY}
                for info in await asyncio.gather(*map(self._describe, keys)):
                    if info:
                        yield info

    async def _describe(self, key: str) -> KeyInfo | None:
        kind, ttl_ms = await asyncio.gather(self._send(key, "TYPE", key), self._send(key, "PTTL", key))
        return KeyInfo(key, _KINDS[kind], None if ttl_ms == -1 else ttl_ms) if kind in _KINDS else None

    async def subscribe(self, channel: str, listener: Listener) -> None:
        await self._channels.subscribe(channel + self._channel_suffix, listener)

    def unsubscribe(self, channel: str) -> None:
        self._channels.unsubscribe(channel + self._channel_suffix)
