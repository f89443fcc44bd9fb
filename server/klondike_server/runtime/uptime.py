"""When the site could take moves. Game clocks run only then.

Once a second, some node writes the time into a record on each shard of the store. Whoever finds that record
too old adds the gap to it, as an outage. So one node's death is no outage while another serves, and neither
is a player's lost connection. No game is rewritten: its times and deadlines are read through the outages.
"""

import asyncio
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from klondike_server.runtime import documents, keys
from klondike_server.runtime.changes import change_key
from klondike_server.runtime.clock import SECOND, Clock
from klondike_server.store import Store, StoreUnavailableError, ops
from klondike_server.store.ops import Op

CHECK_EVERY_S = 1
#: An outage began somewhere between the last check and the next.
_HALF_A_CHECK_MS = CHECK_EVERY_S * SECOND // 2
_OUTAGES_KEPT = 200


class Outage(NamedTuple):
    began: int
    ended: int
    #: No time really passed: the store's clock was set forward.
    is_step: bool = False


@dataclass
class _Record:
    #: Those that were on the shard. After resharding, an old record says nothing of them.
    partitions: str
    up_until: int
    outages: list[Outage] = field(default_factory=list)


class PartitionUptime:
    """What a node knows of one partition's outages."""

    __slots__ = ("_clock", "_name", "_uptime", "known_until", "last_ended", "outages")

    def __init__(self, name: str, uptime: "Uptime", clock: Clock) -> None:
        self._name, self._uptime, self._clock = name, uptime, clock
        self.outages: Sequence[Outage] = ()
        self.last_ended = 0
        #: No outage that it does not know of can have ended before this.
        self.known_until = math.inf

    async def catch_up(self) -> None:
        """Do this before judging anything by the time."""
        if self._clock.now() > self.known_until:
            await self._uptime.check(self._name)

    def lost_ms(self, since: int, until: int, *, with_steps: bool = True) -> int:
        if since >= self.last_ended:
            return 0
        outages = (each for each in self.outages if with_steps or not each.is_step)
        return sum(max(min(each.ended, until) - max(each.began, since), 0) for each in outages)

    def served_ms(self, since: int, until: int) -> int:
        return until - since - self.lost_ms(since, until)

    def extend(self, start: int, end: int) -> int:
        """Return when a span ends that gets its outages back. If one may be under way, that counts too."""
        outages = self.outages if start < self.last_ended else ()
        if (now := self._clock.now()) > self.known_until:
            outages = (*outages, Outage(int(self.known_until - self._clock.longest_silence_ms), now))
        for began, ended, _ in outages:
            if began < end and ended > start:
                end += ended - max(began, start)
        return end


class Uptime:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self.now = clock.now
        self._partitions = {
            partition: PartitionUptime(partition, self, clock) for partition in ops.PARTITIONS
        }
        #: By a shard's first partition: when this node last checked it, by its own machine's clock.
        self._checked_at: dict[str, float] = {}
        self._checking: dict[str, asyncio.Lock] = {}

    def of(self, partition: str) -> PartitionUptime:
        return self._partitions[partition]

    @property
    def last_ended(self) -> int:
        return max(self.of(shard[0]).last_ended for shard in self._store.shards())

    def extend(self, start: int, end: int) -> int:
        """For a span in which games of every partition are played."""
        return max(self.of(shard[0]).extend(start, end) for shard in self._store.shards())

    async def catch_up(self) -> None:
        await asyncio.gather(*(self.of(shard[0]).catch_up() for shard in self._store.shards()))

    async def start(self) -> None:
        """Until a shard has answered, nothing is known of it."""
        for each in self._partitions.values():
            each.known_until = 0 if self._clock.longest_silence_ms < math.inf else math.inf
        await self.check_all()

    async def check_all(self) -> None:
        """One shard's outage must not look like the others'."""
        checks = (self.check(shard[0]) for shard in self._store.shards())
        for outcome in await asyncio.gather(*checks, return_exceptions=True):
            if isinstance(outcome, Exception) and not isinstance(outcome, StoreUnavailableError):
                raise outcome

    async def check(self, partition: str) -> None:
        shard = next(each for each in self._store.shards() if partition in each)
        asked_at, turn = time.monotonic(), self._checking.setdefault(shard[0], asyncio.Lock())
        async with turn:
            if self._checked_at.get(shard[0], -math.inf) < asked_at:  # else one check has served a crowd
                await self._check(shard)

    async def _check(self, shard: Sequence[str]) -> None:
        key, name, silence_ms = keys.uptime.at(shard[0]), " ".join(shard), self._clock.longest_silence_ms
        record = _Record(name, 0)

        def note(stored: bytes | None) -> list[Op]:
            nonlocal record
            now = self._clock.now()
            record = documents.decode(_Record, stored) if stored else _Record("", now)
            if record.partitions == name and now - record.up_until < _HALF_A_CHECK_MS:
                return []  # another node has just done it
            if record.partitions == name and now - record.up_until > silence_ms:
                is_step = (time.monotonic() - self._checked_at.get(shard[0], -math.inf)) * SECOND < silence_ms
                outage = Outage(record.up_until + _HALF_A_CHECK_MS, now, is_step)
                record.outages = [*record.outages, outage][-_OUTAGES_KEPT:]
            record.partitions, record.up_until = name, now
            return [ops.put(key, documents.encode(record))]

        await self._store.confirm(shard[0])  # a write that the replicas lack would be no proof of service
        await change_key(self._store, key, note)
        self._checked_at[shard[0]] = time.monotonic()
        for each in map(self.of, shard):
            each.outages, each.known_until = record.outages, record.up_until + silence_ms
            each.last_ended = record.outages[-1].ended if record.outages else 0
