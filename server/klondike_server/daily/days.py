"""Each day's deal. The first node to need one picks it, so nothing about it can be known before."""

import asyncio
import re
from dataclasses import dataclass
from datetime import date

from klondike_engine import Rules
from klondike_server.daily import keys
from klondike_server.games.stored import Deal
from klondike_server.play.services import Services
from klondike_server.runtime import documents
from klondike_server.runtime.clock import HOUR
from klondike_server.store import ops

#: The origin of its games.
DAILY = "daily"
ATTEMPT_MS = HOUR

_CODE = re.compile("D[0-9]{8}[13]")


def daily_code(day: date, draw: int) -> str:
    return f"D{day.isoformat().replace('-', '')}{draw}"


def date_of(code: str) -> date:
    return date.fromisoformat(code[1:-1])


def is_daily_code(code: str) -> bool:
    return _CODE.fullmatch(code) is not None


@dataclass(frozen=True)
class Day:
    """Its instants are stored, so nodes agree on them whatever their settings."""

    code: str
    date: date
    deal: Deal
    opens_at: int
    #: The last moment to start, and when the next day opens.
    closes_at: int

    @property
    def ends_at(self) -> int:
        return self.closes_at + ATTEMPT_MS


class Days:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._clock = services.clock
        self._calendar = services.calendar
        self._dealer = services.dealer
        self._picking = asyncio.Lock()

    async def read(self, code: str) -> Day | None:
        return await documents.read(self._store, Day, keys.day(code))

    async def today(self, draw: int) -> Day:
        today = self._calendar.today()
        code = daily_code(today, draw)
        while (day := await self.read(code)) is None:
            async with self._picking:  # at midnight everyone asks at once, and one deal is enough
                if await self.read(code) is None:
                    await self._open(code, today, Rules(draw))
        return day

    async def _open(self, code: str, today: date, rules: Rules) -> None:
        opens_at, closes_at = self._calendar.bounds(today)
        seed = await self._dealer.pick(rules, None)
        deal = Deal(seed, rules, revealed_at=closes_at + ATTEMPT_MS, ranked=True, date=today.isoformat())
        day = Day(code, today, deal, opens_at, closes_at)
        await self._store.commit(
            [
                ops.expect(keys.day(code), None),
                ops.put(keys.day(code), documents.encode(day)),
                ops.rank(keys.days(str(rules.draw)), code, -day.ends_at),
            ]
        )

    async def archive(self, draw: int, offset: int, limit: int) -> tuple[list[Day], int]:
        """Return a page of the revealed days, newest first, and how many there are."""
        key = keys.days(str(draw))
        secret = await self._store.count(key, below=-self._clock.now())
        codes = await self._store.page(key, secret + offset, limit)
        days = await asyncio.gather(*(self.read(code) for code, _ in codes))
        return [day for day in days if day], await self._store.count(key) - secret
