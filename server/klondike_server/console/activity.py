"""Players and games by day, from the results."""

from datetime import date, timedelta

import sqlalchemy as sa
from cachetools import LRUCache, TTLCache

from klondike_protocol import dicts
from klondike_server.database.tables import results
from klondike_server.wiring.services import Services

_DAYS = 90
#: Only a long game or a deletion changes an earlier day, so it is counted again this seldom.
_SETTLED_FOR_S = 3600

_earlier = results.alias()
_BY_PLAYER = (
    sa.select(results.c.player, sa.func.count().label("games"))
    .where(
        results.c.starts_at >= sa.bindparam("opens"),
        results.c.starts_at < sa.bindparam("ends"),
        results.c.is_counted,
    )
    .group_by(results.c.player)
    .subquery()
)
_HAS_PLAYED_BEFORE = sa.exists().where(
    _earlier.c.player == _BY_PLAYER.c.player,
    _earlier.c.starts_at < sa.bindparam("opens"),
    _earlier.c.is_counted,
)
_OF_A_DAY = sa.select(
    sa.func.count(), sa.func.count().filter(_HAS_PLAYED_BEFORE), sa.func.sum(_BY_PLAYER.c.games)
)
_NEWEST = sa.select(sa.func.max(results.c.number))


class Activity:
    def __init__(self, services: Services) -> None:
        self._database = services.database
        self._calendar = services.calendar
        self._settled: TTLCache[date, dicts.DayActivity] = TTLCache(2 * _DAYS, _SETTLED_FOR_S)
        #: By date and newest result.
        self._recent: LRUCache[tuple[date, int | None], dicts.DayActivity] = LRUCache(4)

    async def on(self, day: date) -> dicts.DayActivity:
        if day < self._calendar.today() - timedelta(1):
            if (known := self._settled.get(day)) is None:
                known = self._settled[day] = await self._count(day)
            return known
        version = day, await self._database.read(lambda db: db.scalar(_NEWEST))
        if (known := self._recent.get(version)) is None:
            known = self._recent[version] = await self._count(day)
        return known

    async def _count(self, day: date) -> dicts.DayActivity:
        opens, ends = self._calendar.bounds(day)
        players, returning, games = await self._database.read(
            lambda db: db.execute(_OF_A_DAY, {"opens": opens, "ends": ends}).one()
        )
        return {"date": str(day), "players": players, "returning": returning, "games": int(games or 0)}

    async def days(self) -> list[dicts.DayActivity]:
        today = self._calendar.today()
        return [await self.on(today - timedelta(ago)) for ago in reversed(range(_DAYS))]
