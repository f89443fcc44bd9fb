"""Sharing a node's time among players and addresses, by what their requests cost.

Whoever is over budget waits, and is not refused, so a class behind one address is only ever slowed. Moves
have a budget of their own, and never wait behind reads.
"""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import orjson

from klondike_server.database.database import seconds_spent
from klondike_server.runtime.limits import Limit, Rate
from klondike_server.runtime.throttle import too_many
from klondike_words import Text

# A unit of cost is about a tenth of a millisecond of one core.
_UNITS_A_SECOND, _BYTES_A_UNIT = 10_000, 400
HEAVY_REQUEST_COST = Limit(
    "heavy_request_cost", 10, "What any request but `move`, `ping`, `step_out` and `unfollow` counts as."
)
_OF_A_PLAYER = Rate(
    Text("Too many requests."),
    Limit(
        "player_work_burst",
        2000,
        "What a player's heavy requests may cost at once, over all their connections to a node. Each also "
        f"costs 1 for {_BYTES_A_UNIT} bytes of reply, and 10 for a millisecond in the database. More waits.",
    ),
    Limit("player_work_per_s", 1000),
    period_s=1,
)
_OF_AN_ADDRESS = Rate(
    Text("Too many requests."),
    Limit("address_work_burst", 100, "The same for an address, over sockets and HTTP."),
    Limit("address_work_per_s", 4000),
    period_s=1,
)
_MESSAGES_OF_A_PLAYER = Rate(
    Text("Too many requests."),
    Limit(
        "player_message_burst",
        1000,
        "A player's requests of any kind at once, over all their connections to a node. More wait.",
    ),
    Limit("player_messages_per_s", 300),
    period_s=1,
)
_MESSAGES_OF_AN_ADDRESS = Rate(
    Text("Too many requests."),
    Limit("address_message_burst", 1000, "The same for an address."),
    Limit("address_messages_per_s", 2000),
    period_s=1,
)
_WAITING = Limit("player_requests_waiting", 16, "A player's heavy requests that may wait. More are refused.")
_RATES = _OF_A_PLAYER, _OF_AN_ADDRESS, _MESSAGES_OF_A_PLAYER, _MESSAGES_OF_AN_ADDRESS
LIMITS = [HEAVY_REQUEST_COST, *(limit for rate in _RATES for limit in rate.limits), _WAITING]


class Bill:
    """Whoever has a reply puts it here."""

    reply: Mapping[str, object] | None = None


class Budgets:
    """A stranger, over HTTP or before hello, has no ``player_id``."""

    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        #: When each budget will be whole again.
        self._whole_at: dict[tuple[Rate, str], float] = {}
        self._turns: WeakValueDictionary[tuple[Rate, str], asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[str] = Counter()
        #: By address: what its latest heavy request cost.
        self._last_cost: dict[str, float] = {}

    def charge(self, rate: Rate, who: str, cost: float) -> float:
        """Spend even what is not there. Return the seconds until the debt is paid."""
        now = time.monotonic()
        whole_at = max(self._whole_at.get((rate, who), now), now) + cost / rate.per_second
        self._whole_at[rate, who] = whole_at
        return max(whole_at - now - rate.burst / rate.per_second, 0)

    async def sweep(self) -> None:
        now = time.monotonic()
        self._whole_at = {budget: at for budget, at in self._whole_at.items() if at > now}
        self._last_cost = {
            address: cost
            for address, cost in self._last_cost.items()
            if (_OF_AN_ADDRESS, address) in self._whole_at
        }

    def pause_after_message(self, player_id: str, address: str) -> float:
        """Count a request that has been answered. Return how long its connection must rest."""
        if not self._enabled:
            return 0
        own_s = self.charge(_MESSAGES_OF_A_PLAYER, player_id, 1) if player_id else 0
        return max(own_s, self.charge(_MESSAGES_OF_AN_ADDRESS, address, 1))

    @asynccontextmanager
    async def heavy(self, player_id: str, address: str) -> AsyncIterator[Bill]:
        """Wait for a request's turn. What it then turns out to cost delays those that follow."""
        bill = Bill()
        if not self._enabled:
            yield bill
            return
        if player_id:
            await self._wait_as_player(player_id)
        await self.wait_as_address(address, HEAVY_REQUEST_COST)
        # With no deposit, ten costly requests would start before the first bill, and hold up moves together.
        deposit = self._last_cost.get(address, 0)
        self.charge(_OF_AN_ADDRESS, address, deposit)
        in_database: list[float] = []
        token = seconds_spent.set(in_database)
        try:
            yield bill
        finally:
            seconds_spent.reset(token)
            units = len(orjson.dumps(bill.reply)) / _BYTES_A_UNIT + sum(in_database) * _UNITS_A_SECOND
            self.charge(_OF_AN_ADDRESS, address, units - deposit)
            self._last_cost[address] = units
            if player_id:
                self.charge(_OF_A_PLAYER, player_id, units)

    async def wait_as_address(self, address: str, cost: int) -> None:
        if self._enabled:
            await self._wait(_OF_AN_ADDRESS, address, cost)

    async def _wait_as_player(self, player_id: str) -> None:
        if self._waiting[player_id] >= _WAITING:
            raise too_many(_OF_A_PLAYER, 1)
        self._waiting[player_id] += 1
        try:
            await self._wait(_OF_A_PLAYER, player_id, HEAVY_REQUEST_COST)
        finally:
            self._waiting[player_id] -= 1
            if not self._waiting[player_id]:
                del self._waiting[player_id]

    async def _wait(self, rate: Rate, who: str, cost: int) -> None:
        async with self._turns.setdefault((rate, who), asyncio.Lock()):
            while (wait_s := self.charge(rate, who, 0)) > 0:  # noqa: ASYNC110 - bills arrive meanwhile
                await asyncio.sleep(wait_s)
            self.charge(rate, who, cost)
