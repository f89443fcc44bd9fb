"""Dates, as the site names them. Its time zone is stored, so that every node has the same."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from klondike_server.runtime import documents, keys
from klondike_server.runtime.changes import change_document
from klondike_server.runtime.clock import HOUR, MINUTE, Clock
from klondike_server.store import Store, StoreSetupError, ops

#: After a move east, days are at most this much shorter until they have caught up.
_CATCH_UP_MS = 3 * HOUR
_A_DAY = timedelta(days=1)


@dataclass(frozen=True)
class _Era:
    zone: str
    first_day: date = date.min
    #: How long after midnight its first day opened, which is when the day before ended.
    late_ms: int = 0

    def opening(self, day: date) -> int:
        midnight = int(datetime.combine(day, time(), ZoneInfo(self.zone)).timestamp()) * 1000
        if day == self.first_day:
            return midnight + self.late_ms
        return midnight + max(self.late_ms - (day - self.first_day).days * _CATCH_UP_MS, 0)


@dataclass
class _Zones:
    #: The oldest first.
    eras: list[_Era]


class Calendar:
    def __init__(self, store: Store, clock: Clock, asked_for: str | None) -> None:
        self._store = store
        self._clock = clock
        self._asked_for = asked_for
        self._zones = _Zones([_Era(asked_for or "UTC")])

    @property
    def zone(self) -> str:
        return self._zones.eras[-1].zone

    async def read(self) -> None:
        self._zones = await documents.read(self._store, _Zones, keys.zones()) or self._zones

    async def _store_if_new(self) -> None:
        key = keys.zones()
        await self._store.commit([ops.expect(key, None), ops.put(key, documents.encode(self._zones))])
        await self.read()

    async def settle(self) -> None:
        """Give a new site its zone, or refuse a setting that is not the site's."""
        await self._store_if_new()
        if self._asked_for not in (None, self.zone):
            raise StoreSetupError(
                f"This site's time zone is {self.zone}, but KLONDIKE_TIMEZONE or --timezone says "
                f"{self._asked_for}. Remove that, or move the site with: "
                f"klondike set-timezone {self._asked_for}"
            )

    async def move_to(self, zone: str) -> date:
        """Change the zone from tomorrow. Return the first day that opens at its midnight."""

        def move(zones: _Zones) -> None:
            self._zones = zones
            tomorrow = self.date_at(self._clock.now() + MINUTE) + _A_DAY  # unless nodes are about to open it
            late_ms = self._opening(tomorrow) - _Era(zone).opening(tomorrow)
            zones.eras = [
                *(era for era in zones.eras if era.first_day < tomorrow),
                _Era(zone, tomorrow, late_ms),
            ]

        await self._store_if_new()
        await change_document(self._store, _Zones, keys.zones(), move)
        day = self._zones.eras[-1].first_day
        while self._opening(day) != _Era(zone).opening(day):
            day += _A_DAY
        return day

    def _opening(self, day: date) -> int:
        return next(era for era in reversed(self._zones.eras) if era.first_day <= day).opening(day)

    def date_at(self, instant: int) -> date:
        day = datetime.fromtimestamp(instant // 1000, ZoneInfo(self.zone)).date()
        while instant < self._opening(day):
            day -= _A_DAY
        while instant >= self._opening(day + _A_DAY):
            day += _A_DAY
        return day

    def today(self) -> date:
        return self.date_at(self._clock.now())

    def bounds(self, day: date) -> tuple[int, int]:
        """Return when a day begins and ends. Daylight saving, or a change of zone, makes some days uneven."""
        return self._opening(day), self._opening(day + _A_DAY)
