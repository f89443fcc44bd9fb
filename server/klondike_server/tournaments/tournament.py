"""A tournament. Where it stands follows from this document and the clock, so no node need own it. Pure."""

from dataclasses import dataclass, field
from itertools import chain, count, repeat
from typing import Literal, TypeAlias

from klondike_protocol.errors import ErrorCode
from klondike_protocol.requests import Ruling
from klondike_server.games.stored import Deal
from klondike_server.heats.heat import Heat
from klondike_server.races.room import PublicName
from klondike_server.runtime import documents
from klondike_server.runtime.clock import DAY, SECOND
from klondike_server.runtime.codes import is_code, new_code
from klondike_server.runtime.refusal import RefusedError
from klondike_server.runtime.uptime import Uptime
from klondike_server.tournaments.terms import Terms
from klondike_words import Text

#: The origin of its games.
TOURNAMENT = "tournament"
#: From then on, nodes may be about to deal, and so nothing can be changed.
COUNTDOWN_MS = 5 * SECOND
_ID_LENGTH = 12

Stage: TypeAlias = Literal["lobby", "countdown", "racing", "finished"]


def new_tournament_id() -> str:
    return new_code(_ID_LENGTH)


def is_tournament_id(text: str) -> bool:
    return is_code(text, _ID_LENGTH)


@dataclass
class Round:
    #: Empty until a deal has been proven winnable for it.
    seed: str
    opens_at: int
    ends_at: int
    #: The entrants have been told that it is about to open.
    is_called: bool = False
    #: All who were dealt it are done, so nobody else will be.
    is_closed: bool = False
    #: It has ended, and every result is in.
    is_settled: bool = False
    #: The organiser has put it off, until they resume or ``opens_at`` comes.
    is_held: bool = False
    is_void: bool = False


@dataclass(frozen=True)
class RulingMade:
    action: Ruling
    deal: int
    at: int


@dataclass
class Side:
    """A club in a match. It keeps its place in the list when it is taken out, since players refer to that."""

    club: str
    is_in: bool = True


@dataclass
class League:
    """A tournament's place among those that recur."""

    #: Each start is counted from this one, so that an hour which one night lacks shifts no other.
    first_at: int
    #: Fixed beforehand, so that making the next is safe to repeat.
    next_id: str
    is_followed: bool = False
    edition: int = 1
    season: int = 1
    #: The ids of the season's earlier tournaments.
    earlier: list[str] = field(default_factory=list)
    last: str | None = None
    #: How many in a row, before the last, nobody entered.
    empty: int = 0
    #: Its date in the league's calendar, if it alone was moved from there.
    slot_at: int | None = None
    is_skipped: bool = False


@dataclass
class Tournament:
    id: str
    terms: Terms
    organiser: str | None
    club: str | None
    rounds: list[Round] = field(default_factory=list)
    league: League | None = None
    disqualified: list[str] = field(default_factory=list)
    #: Those of them who were put out before the start, and so are in no table.
    turned_away: list[str] = field(default_factory=list)
    is_cancelled: bool = False
    #: A calendar takes a file as news only if this has risen.
    edits: int = 0
    rulings: list[RulingMade] = field(default_factory=list)
    sides: list[Side] = field(default_factory=list)
    notice: PublicName | None = None

    @property
    def clubs(self) -> list[str]:
        """The clubs whose members it is for."""
        sides = self.sides if self.terms.team_size else []
        return [self.club] if self.club else [side.club for side in sides if side.is_in]

    @property
    def lacks_seeds(self) -> bool:
        return not (self.is_cancelled or self.rounds[-1].seed)

    @property
    def counted_deals(self) -> int:
        """Ending early changes nothing here, so that the table stays as it stands."""
        return max(self.terms.deals - sum(each.is_void for each in self.rounds) - self.terms.drop_worst, 1)

    @property
    def season_ids(self) -> list[str]:
        """Its season's tournaments, up to this one."""
        if self.league is None:
            return []
        return self.league.earlier if self.is_cancelled else [*self.league.earlier, self.id]

    def next_slot(self) -> int | None:
        """When its league's next tournament is due."""
        terms, league = self.terms, self.league
        if not (league and terms.repeat_days):
            return None
        every_ms, own = terms.repeat_days * DAY, league.slot_at or terms.starts_at
        slots = (terms.later(league.first_at, number * every_ms) for number in count(1))
        return next(at for at in slots if at > own)

    def opened(self, now: int, lead_ms: int = 0) -> int:
        """Count the deals that have opened. One with no seed waits for it."""
        return sum(bool(each.seed) and each.opens_at - lead_ms <= now for each in self.rounds)

    def is_paused(self, now: int) -> bool:
        return not self.is_over and any(each.is_held and now < each.opens_at for each in self.rounds)

    @property
    def is_over(self) -> bool:
        return self.is_cancelled or self.rounds[-1].is_settled

    def phase(self, now: int) -> Literal["scheduled", "running", "finished", "cancelled"]:
        if self.is_over:
            return "cancelled" if self.is_cancelled else "finished"
        return "scheduled" if now < self.terms.starts_at else "running"

    def stage(self, now: int) -> tuple[int, Stage]:
        """Return the number of the deal that its room is at, and how far that has come."""
        number = self.opened(now, 0 if self.terms.open_s else COUNTDOWN_MS)
        if number == 0:
            return 1, "lobby"
        current = self.rounds[number - 1]
        return (
            number,
            "countdown" if now < current.opens_at else "finished" if current.is_settled else "racing",
        )

    def heat(self, number: int) -> Heat:
        current = self.rounds[number - 1]
        revealed_at = current.ends_at if current.is_settled else None
        deal = Deal(
            current.seed, self.terms.rules, revealed_at, unranked="tournament", due_at=current.ends_at
        )
        return Heat(self.id, deal, number)

    def allowing_for(self, uptime: Uptime) -> "Tournament":
        """Return it with the time that its deals get back, and the later ones put off as far as they must be.

        The stored timetable stays as planned, but for the true end of each deal that is closed or settled.
        """
        terms, rounds, earliest = self.terms, [], 0
        for planned in self.rounds:
            opens_at, ends_at = max(planned.opens_at, earliest), planned.ends_at
            if not (planned.is_closed or planned.is_settled):
                if opens_at > planned.opens_at:
                    ends_at = max(ends_at, opens_at + terms.game_ms)
                ends_at = uptime.extend(max(opens_at, ends_at - terms.game_ms), ends_at)
            rounds.append(documents.replace(planned, opens_at=opens_at, ends_at=ends_at))
            earliest = ends_at if terms.open_s else ends_at + terms.break_s * SECOND
        return documents.replace(self, rounds=rounds)

    def takes_entries(self, number: int, now: int) -> bool:
        current = self.rounds[number - 1]
        is_open = number <= self.opened(now) and now < current.ends_at
        return is_open and not (current.is_closed or self.is_cancelled)

    def schedule(self, seeds: list[str]) -> None:
        times = self.terms.timetable(self.terms.starts_at, self.terms.deals)
        self.rounds = [
            Round(seed, *span) for seed, span in zip(chain(seeds, repeat("")), times, strict=False)
        ]

    def reschedule(self, number: int, opens_at: int) -> None:
        """Move a deal, and those after it."""
        moved = self.rounds[number - 1 :]
        for each, span in zip(moved, self.terms.timetable(opens_at, len(moved)), strict=True):
            each.is_called &= span[0] <= each.opens_at
            each.opens_at, each.ends_at = span

    def take_seed(self, seed: str, now: int) -> None:
        """Give it to the first deal that has none. If that is overdue, it opens now with all of its time."""
        for number, each in enumerate(self.rounds, 1):
            if not each.seed:
                each.seed = seed
                if each.opens_at < now:
                    self.reschedule(number, now)
                return

    def end_early(self, number: int, now: int) -> None:
        """The later deals move up, unless they are held or each has its own days."""
        self.rounds[number - 1].ends_at, later = now, self.rounds[number:]
        if later and not (later[0].is_held or self.terms.open_s):
            self.reschedule(number + 1, now + self.terms.break_s * SECOND)

    def require_unstarted(self, now: int) -> None:
        if self.is_cancelled:
            raise RefusedError(ErrorCode.WRONG_PHASE, Text("The tournament was cancelled."))
        if now >= self.terms.starts_at - COUNTDOWN_MS:
            raise RefusedError(ErrorCode.WRONG_PHASE, Text("The tournament has started, or is about to."))
