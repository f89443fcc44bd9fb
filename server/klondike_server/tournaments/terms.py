"""What an organiser chooses, and the timetable that follows from it. Pure."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Literal
from zoneinfo import ZoneInfo

from klondike_engine import Rules
from klondike_server.runtime.clock import DAY, SECOND
from klondike_server.runtime.refusal import BadFieldError
from klondike_words import Text

_TOGETHER_S, _OWN_TIME_S = 600, 3600


@dataclass(frozen=True)
class Terms:
    name: str
    starts_at: int
    timezone: str
    deals: int = 1
    rules: Rules = field(default_factory=Rules)
    time_limit_s: int | None = None
    open_s: int | None = None
    break_s: int = 20
    drop_worst: int = 0
    entry: Literal["anyone", "signed_in", "bots"] = "anyone"
    repeat_days: int | None = None
    season: int = 10
    listed: bool = False
    team_size: int | None = None

    @property
    def game_ms(self) -> int:
        limit_s = self.time_limit_s or (_OWN_TIME_S if self.open_s else _TOGETHER_S)
        return min(limit_s, self.open_s or limit_s) * SECOND

    def later(self, instant: int, ms: int) -> int:
        """Whole days are counted on the local clock, so they keep their hour over daylight saving."""
        if ms % DAY or not ms:
            return instant + ms
        local = datetime.fromtimestamp(instant // SECOND, ZoneInfo(self.timezone)) + timedelta(ms // DAY)
        return int(local.timestamp()) * SECOND + instant % SECOND

    def timetable(self, starts_at: int, deals: int) -> list[tuple[int, int]]:
        """Return when each of so many deals opens, and ends at the latest."""
        if self.open_s:
            turns = [self.later(starts_at, number * self.open_s * SECOND) for number in range(deals + 1)]
            return list(pairwise(turns))
        openings = (starts_at + number * (self.game_ms + self.break_s * SECOND) for number in range(deals))
        return [(opens_at, opens_at + self.game_ms) for opens_at in openings]

    def check(self, *, has_club: bool) -> None:
        if self.drop_worst >= self.deals:
            raise BadFieldError("drop_worst", Text("Fewer deals must be dropped than are played."))
        if self.repeat_days and not has_club:
            raise BadFieldError("repeat_days", Text("Only a club's tournament can recur."))
        if self.team_size and has_club:
            raise BadFieldError("team_size", Text("A match of club against club belongs to no one club."))
        each_s = self.open_s or self.game_ms // SECOND + self.break_s
        if self.repeat_days and self.deals * each_s * SECOND > self.repeat_days * DAY:
            raise BadFieldError("repeat_days", Text("It would recur before it has ended. Give it more days."))
