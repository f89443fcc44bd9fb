"""Limits that hold across nodes, for what a second node's allowance would make worth trying."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from hashlib import sha256
from weakref import WeakValueDictionary

from klondike_protocol.errors import ErrorCode
from klondike_server.runtime import keys
from klondike_server.runtime.changes import change_key
from klondike_server.runtime.clock import SECOND, Clock
from klondike_server.runtime.limits import Rate
from klondike_server.runtime.refusal import RefusedError
from klondike_server.runtime.throttle import WRONG_CODES, Throttle, too_many
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op

_WRONG = (ErrorCode.ROOM_NOT_FOUND, ErrorCode.NOT_FOUND, ErrorCode.BAD_TOKEN)


class SharedThrottle:
    """As in ``Throttle``, a bucket is the time at which it is full again. Its key expires then."""

    def __init__(self, store: Store, clock: Clock, local: Throttle) -> None:
        self._store = store
        self._clock = clock
        self._local = local
        # One node's requests take turns; they would only undo each other's attempts.
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def spend(self, rate: Rate, who: str, cost: int = 1) -> None:
        key = _key(rate, who)

        def take(stored: bytes | None) -> list[Op]:
            full_at = self._after_spending(rate, stored, cost)
            return [ops.put(key, b"%d" % full_at, full_at - self._clock.now() + SECOND)]

        if self._local.enabled:
            async with self._turns.setdefault(key, asyncio.Lock()):
                await change_key(self._store, key, take)

    def _after_spending(self, rate: Rate, stored: bytes | None, cost: int = 1) -> int:
        now, each_ms = self._clock.now(), round(SECOND / rate.per_second)
        full_at = max(int(stored or 0), now) + cost * each_ms
        if (wait_ms := full_at - now - rate.burst * each_ms) > 0:
            raise too_many(rate, wait_ms / SECOND)
        return full_at

    @asynccontextmanager
    async def guessing(self, address: str, rate: Rate = WRONG_CODES) -> AsyncIterator[None]:
        """Guard a code's look-up. After too many wrong ones a right one is refused too, or it would tell.

        A right one writes nothing. Each is paid for beforehand on this node, which bounds those in flight.
        """
        self._local.spend(rate, address)
        is_wrong = False
        try:
            if self._local.enabled:
                self._after_spending(rate, await self._store.get(_key(rate, address)))
            yield
        except RefusedError as refusal:
            is_wrong = refusal.was_a_guess = refusal.code in _WRONG
            if is_wrong:
                await self.spend(rate, address)
            raise
        finally:
            if not is_wrong:
                self._local.refund(rate, address)


def _key(rate: Rate, who: str) -> str:
    return keys.allowance(sha256(f"{rate.limits[0].name} {who}".encode()).hexdigest()[:20])
