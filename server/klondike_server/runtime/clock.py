"""Game time. Every instant comes from a Clock, so that nodes agree and tests can steer it."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

from klondike_server.store import Store

SECOND, MINUTE, HOUR, DAY = 1000, 60_000, 3_600_000, 86_400_000


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> int:
        """Return Unix milliseconds, never fewer than before."""

    def call_at(self, instant: int, callback: Callable[[], None]) -> Timer:
        """Call back at about an instant. The callback checks the time, and may have to wait again."""

    async def synchronize(self) -> None: ...


class StoreClock:
    """The store's clock, carried forward by this machine's monotonic one. Its wall clock is never read."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._offset: float | None = None
        self._latest = 0

    def now(self) -> int:
        now = int(time.monotonic() * 1000 + (self._offset or 0))
        if now > self._latest:
            self._latest = now
        return self._latest

    def call_at(self, instant: int, callback: Callable[[], None]) -> Timer:
        return asyncio.get_running_loop().call_later(max(instant - self.now(), 1) / 1000, callback)

    async def synchronize(self) -> None:
        asked = time.monotonic() * 1000
        stored = await self._store.now()
        answered = time.monotonic() * 1000
        # The reading was taken between the two, which bounds the offset. Correcting only what lies
        # outside those bounds means that a slow answer can never make a good offset worse.
        least, most = stored - answered, stored - asked
        self._offset = (least + most) / 2 if self._offset is None else min(max(self._offset, least), most)
