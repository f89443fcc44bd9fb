"""A tournament. Where it stands follows from this document and the clock, so no node need own it. Pure."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from klondike_protocol.errors import ErrorCode
from klondike_server.games.stored import Deal
from klondike_server.heats.heat import Heat
from klondike_server.runtime.clock import SECOND
from klondike_server.runtime.codes import is_code, new_code
from klondike_server.runtime.refusal import RefusedError
from klondike_server.tournaments.terms import Terms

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
    seed: str
    opens_at: int
    ends_at: int
    #: All who were dealt it are done, so nobody else will be.
    is_closed: bool = False
    #: It has ended, and every result is in.
    is_settled: bool = False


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


@dataclass
class Tournament:
    id: str
    terms: Terms
    organiser: str | None
    club: str | None
    rounds: list[Round] = field(default_factory=list)
    league: League | None = None
    disqualified: list[str] = field(default_factory=list)
    is_cancelled: bool = False
    #: A calendar takes a file as news only if this has risen.
    edits: int = 0

    @property
    def is_over(self) -> bool:
        return self.is_cancelled or self.rounds[-1].is_settled

    def phase(self, now: int) -> Literal["scheduled", "running", "finished", "cancelled"]:
        if self.is_over:
            return "cancelled" if self.is_cancelled else "finished"
        return "scheduled" if now < self.terms.starts_at else "running"

    def stage(self, now: int) -> tuple[int, Stage]:
        """Return the number of the deal that its room is at, and how far that has come."""
        lead_ms = 0 if self.terms.open_s else COUNTDOWN_MS
        number = sum(each.opens_at - lead_ms <= now for each in self.rounds)
        if number == 0:
            return 1, "lobby"
        current = self.rounds[number - 1]
        return (
            number,
            "countdown" if now < current.opens_at else "finished" if current.is_settled else "racing",
        )

    def heat(self, number: int) -> Heat:
        current = self.rounds[number - 1]
        return Heat(
            self.id, Deal(current.seed, self.terms.rules, current.ends_at, unranked="tournament"), number
        )

    def takes_entries(self, number: int, now: int) -> bool:
        current = self.rounds[number - 1]
        return current.opens_at <= now < current.ends_at and not (current.is_closed or self.is_cancelled)

    def schedule(self, seeds: list[str]) -> None:
        times = self.terms.timetable(self.terms.starts_at, self.terms.deals)
        self.rounds = [Round(seed, *span) for seed, span in zip(seeds, times, strict=False)]

    def end_early(self, number: int, now: int) -> None:
        """The later deals move up."""
        self.rounds[number - 1].ends_at, later = now, self.rounds[number:]
        times = self.terms.timetable(now + self.terms.break_s * SECOND, len(later))
        for each, (opens_at, ends_at) in zip(later, times, strict=True):
            each.opens_at, each.ends_at = opens_at, ends_at

    def require_unstarted(self, now: int) -> None:
        if self.is_cancelled or now >= self.terms.starts_at - COUNTDOWN_MS:
            state = "was cancelled" if self.is_cancelled else "has started, or is about to"
            raise RefusedError(ErrorCode.WRONG_PHASE, f"The tournament {state}.")
