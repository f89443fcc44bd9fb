"""Game time. Every instant comes from a Clock, so that nodes agree and tests can steer it."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

import orjson
import structlog

from klondike_server.runtime import keys
from klondike_server.store import Store, ops

log = structlog.get_logger()

SECOND, MINUTE, HOUR, DAY = 1000, 60_000, 3_600_000, 86_400_000
_STEP_BACK_MS, _STEP_FORWARD_MS = 500, 5 * SECOND
#: How far a node that died may have come since it last recorded the time.
_UNRECORDED_MS = 2 * SECOND
_SLEW = 0.0005  # the most that NTP would


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    #: How far it runs ahead of the store's own clock.
    lead_ms: float
    #: If no node has reached the store for longer than this, that was an outage.
    longest_silence_ms: float

    def now(self) -> int:
        """Return Unix milliseconds, never fewer than before."""

    def call_at(self, instant: int, callback: Callable[[], None]) -> Timer:
        """Call back at about an instant. The callback checks the time, and may have to wait again."""

    async def synchronize(self) -> None: ...

    async def record(self) -> None:
        """Let the other nodes, and the next to start, know how far time has come."""


class StoreClock:
    """The store's clock, carried forward by this machine's monotonic one.

    If the store's clock is set back, game time runs on, with a *lead* that the nodes share. The lead is
    given up where no game can notice: to a step forward, to time when no node ran, and else very slowly.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._offset: float | None = None
        self._latest = 0
        self.lead_ms = 0.0
        self.longest_silence_ms = 2.5 * SECOND
        self._recorded: bytes | None = None

    def now(self) -> int:
        now = int(time.monotonic() * 1000 + (self._offset or 0))
        if now > self._latest:
            self._latest = now
        return self._latest

    def call_at(self, instant: int, callback: Callable[[], None]) -> Timer:
        return asyncio.get_running_loop().call_later(max(instant - self.now(), 1) / 1000, callback)

    async def synchronize(self) -> None:
        self._recorded = await self._store.get(keys.clock())
        reached, lead = orjson.loads(self._recorded) if self._recorded else (0, 0)
        if self._offset is not None:
            reached = max(reached, self.now())
        asked = time.monotonic() * 1000
        stored = await self._store.now()
        answered = time.monotonic() * 1000
        ahead = stored + lead - reached
        unrecorded = _UNRECORDED_MS if self._offset is None else 0
        if ahead < -_STEP_BACK_MS:
            log.warning("the store's clock was set back, and game time runs on", by_s=round(-ahead / SECOND))
            lead += unrecorded - ahead
        elif ahead - (answered - asked) > _STEP_FORWARD_MS:
            lead = max(lead + unrecorded - ahead + (answered - asked), 0)
        if self._offset is None and lead > DAY:  # the old time was the wrong one, and a restart says so
            lead = 0
        self.lead_ms = lead
        # The reading was taken between the two, which bounds the offset. Correcting only what lies
        # outside those bounds means that a slow answer can never make a good offset worse.
        least, most = stored + lead - answered, stored + lead - asked
        self._offset = (least + most) / 2 if self._offset is None else min(max(self._offset, least), most)

    async def record(self) -> None:
        now, key = self.now(), keys.clock()
        reached, lead = orjson.loads(self._recorded) if self._recorded else (0, 0)
        if now - reached >= _STEP_BACK_MS or lead != self.lead_ms:  # else another node has just done it
            lead = max(self.lead_ms - min(max(now - reached, 0), MINUTE) * _SLEW, 0)
            await self._store.commit(
                [ops.expect(key, self._recorded), ops.put(key, orjson.dumps([now, lead]))]
            )
