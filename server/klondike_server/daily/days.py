"""Each day's deal. It is picked only as the day opens, so no earlier copy of the store has it."""

import asyncio
import re
from dataclasses import dataclass
from datetime import date, timedelta

from klondike_engine import Rules
from klondike_engine.grading import Difficulty
from klondike_server.daily import keys
from klondike_server.games.stored import ATTEMPT_MS, Deal
from klondike_server.heats.heat import Heat
from klondike_server.runtime import documents
from klondike_server.store import ops
from klondike_server.wiring.services import Services

#: The origin of its games.
DAILY = "daily"
#: How far back missed dates are filled in. A clock that was once years off must not cost thousands of deals.
_LONGEST_GAP_DAYS = 366

#: From Monday.
_WEEK: tuple[Difficulty, ...] = "easy", "easy", "medium", "medium", "medium", "hard", "hard"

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
    difficulty: Difficulty | None = None

    @property
    def heat(self) -> Heat:
        return Heat(self.code, self.deal)

    @property
    def ends_at(self) -> int:
        return self.closes_at + ATTEMPT_MS


class Days:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._clock = services.clock
        self._uptime = services.uptime
        self._calendar = services.calendar
        self._dealer = services.dealer
        self._picking = asyncio.Lock()
        #: The days not yet over that this node has seen.
        self._live: dict[str, Day] = {}
        self._prepared_on: date | None = None

    async def read(self, code: str) -> Day | None:
        day = await documents.read(self._store, Day, keys.day(code))
        if day is None and code in self._live:  # the store was restored from before the day opened
            await self._save(self._live[code])
            day = await documents.read(self._store, Day, keys.day(code))
        if day and day != self._live.get(code):
            now = self._clock.now()
            self._live = {
                code: each for code, each in (self._live | {code: day}).items() if each.ends_at > now
            }
        return day

    async def today(self, draw: int) -> Day:
        today = self._calendar.today()
        code = daily_code(today, draw)
        while (day := await self.read(code)) is None:
            async with self._picking:  # at midnight everyone asks at once, and one deal is enough
                if await self.read(code) is None:
                    await self._open(today, draw, DAILY)
        return day

    async def prepare(self) -> None:
        """Open today's dailies, and give a deal to any date when no node ran."""
        today = self._calendar.today()
        if today == self._prepared_on:
            return
        for draw in (1, 3):
            await self.today(draw)
            self._dealer.prepare(Rules(draw), _WEEK[(today + timedelta(1)).weekday()])
            dates = {date_of(code) for code, _ in await self._store.whole(keys.days(str(draw)))}
            for ago in range(1, min((today - min(dates, default=today)).days, _LONGEST_GAP_DAYS)):
                if (missed := today - timedelta(ago)) not in dates:
                    await self._open(missed, draw, None)
        self._prepared_on = today

    async def _open(self, day: date, draw: int, who: str | None) -> None:
        code, (opens_at, closes_at) = daily_code(day, draw), self._calendar.bounds(day)
        seed = await self._dealer.pick(who, Rules(draw), difficulty := _WEEK[day.weekday()])
        deal = Deal(seed, Rules(draw), revealed_at=closes_at + ATTEMPT_MS, ranked=True, date=day.isoformat())
        await self._save(Day(code, day, deal, opens_at, closes_at, difficulty))

    async def _save(self, day: Day) -> None:
        await self._store.commit(
            [
                ops.expect(keys.day(day.code), None),
                ops.put(keys.day(day.code), documents.encode(day)),
                ops.rank(keys.days(str(day.deal.rules.draw)), day.code, -day.ends_at),
            ]
        )

    def _may_be_late(self) -> bool:
        """Whether an outage lies in the last hour of play."""
        now = self._clock.now()
        return self._uptime.extend(now - ATTEMPT_MS, now) > now

    async def archive(self, draw: int, offset: int, limit: int) -> tuple[list[Day], int]:
        """Return a page of the revealed days, newest first, and how many there are."""
        key = keys.days(str(draw))
        secret = await self._store.count(key, below=-self._clock.now())
        for _, negated_end in await self._store.page(
            key, secret, _LONGEST_GAP_DAYS if self._may_be_late() else 0
        ):
            if self._uptime.extend(int(-negated_end) - ATTEMPT_MS, int(-negated_end)) > self._clock.now():
                secret += 1
        codes = await self._store.page(key, secret + offset, limit)
        days = await asyncio.gather(*(self.read(code) for code, _ in codes))
        revealed = [day for day in days if day and day.deal.is_revealed(self._uptime)]
        return revealed, await self._store.count(key) - secret
