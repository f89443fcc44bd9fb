"""A daily room on one node."""

from typing import cast

from klondike_engine import commitment
from klondike_protocol import dicts
from klondike_server.daily.days import DAILY, Day
from klondike_server.games.counting import note_on_deal
from klondike_server.games.views import rules_view
from klondike_server.heats.attempts import Attempts
from klondike_server.heats.mirror import HeatMirror
from klondike_server.play.presence import Visitor
from klondike_server.wiring.services import Services


def daily_mirror(visitor: Visitor) -> "DailyMirror":
    """For the handler of a route that holds only in a daily room."""
    return cast(DailyMirror, visitor.require_mirror())


class DailyMirror(HeatMirror):
    origin = DAILY

    def __init__(self, day: Day, services: Services, attempts: Attempts) -> None:
        super().__init__(day.heat, services, attempts)
        self.day = day
        self.has_told_of_next_day = False

    def room_view(self) -> dicts.Room:
        day = self.day
        is_revealed = day.deal.is_revealed(self._services.uptime)
        return {
            "code": self.code,
            "kind": "daily",
            "race": 1,
            "phase": "finished" if is_revealed else "racing",
            "host": None,
            "rules": rules_view(day.deal.rules),
            "starts_at": day.opens_at,
            "ends_at": self._services.uptime.extend(day.closes_at, day.ends_at),
            "commitment": commitment(day.deal.seed),
            "seed": day.deal.seed if is_revealed else None,
            "hints": False,
            "ranked": True,
            "ranked_note": note_on_deal(day.deal),
            "settings": None,
            "date": str(day.date),
            "next_at": day.closes_at,
        }
