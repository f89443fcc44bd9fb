"""Sharing one worker: whoever has used it least of late goes next.

Nobody is refused. The queue is bounded all the same, since a connection has one request in hand.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_HALF_LIFE_S = 10
_NEGLIGIBLE_S = 0.001


class Turns:
    def __init__(self) -> None:
        #: In order of arrival, which breaks ties. None stands for work that nobody waits for.
        self._waiting: dict[str | None, deque[asyncio.Future[None]]] = {}
        self._used_s: dict[str, float] = {}
        self._halved_at = time.monotonic()
        self._is_taken = False
        self._holder: str | None = None

    def others(self, who: str) -> int:
        """Count the others who are at work or in line."""
        return len({*self._waiting, self._holder} - {who, None})

    @asynccontextmanager
    async def take(self, who: str | None) -> AsyncIterator[None]:
        if self._is_taken:
            await self._wait(who)
        self._is_taken, self._holder, began = True, who, time.monotonic()
        try:
            yield
        finally:
            if who is not None:
                self._used_s[who] = self._used_s.get(who, 0) + time.monotonic() - began
            self._pass_on()

    async def _wait(self, who: str | None) -> None:
        ticket: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(who, deque()).append(ticket)
        try:
            await ticket
        except asyncio.CancelledError:
            if not ticket.cancelled():  # the turn came just then
                self._pass_on()
            raise

    def _pass_on(self) -> None:
        self._forgive()
        self._holder = None
        while self._waiting:
            who = min(self._waiting, key=lambda who: math.inf if who is None else self._used_s.get(who, 0))
            ticket = self._waiting[who].popleft()
            if not self._waiting[who]:
                del self._waiting[who]
            if not ticket.cancelled():
                ticket.set_result(None)
                return
        self._is_taken = False

    def _forgive(self) -> None:
        if (passed := time.monotonic() - self._halved_at) > _HALF_LIFE_S:
            self._halved_at += passed
            share = 0.5 ** (passed / _HALF_LIFE_S)
            self._used_s = {
                who: used * share for who, used in self._used_s.items() if used * share > _NEGLIGIBLE_S
            }
