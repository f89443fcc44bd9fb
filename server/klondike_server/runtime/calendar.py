"""Dates, as the server names them."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from klondike_server.runtime.clock import Clock


class Calendar:
    def __init__(self, clock: Clock, zone: str) -> None:
        self._clock = clock
        self.zone = ZoneInfo(zone)

    def date_at(self, instant: int) -> date:
        return datetime.fromtimestamp(instant // 1000, self.zone).date()

    def today(self) -> date:
        return self.date_at(self._clock.now())

    def bounds(self, day: date) -> tuple[int, int]:
        """Return when a day begins and ends. With daylight saving they may be 23 or 25 hours apart."""
        begins, ends = (datetime.combine(each, time(), self.zone) for each in (day, day + timedelta(days=1)))
        return int(begins.timestamp()) * 1000, int(ends.timestamp()) * 1000
