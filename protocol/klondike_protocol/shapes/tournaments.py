"""Tournaments and their tables."""

from typing import Literal

from klondike_protocol.shapes.base import Shape
from klondike_protocol.shapes.identity import Player
from klondike_protocol.shapes.play import Rules


class ScheduledDeal(Shape):
    """One of a tournament's deals. When all start together, it ends as soon as all are done."""

    opens_at: int
    ends_at: int
    commitment: str | None
    """Null while the deal is still being searched for. It does not open before that."""
    seed: str | None
    """Null until it has ended."""
    void: bool = False
    """The organiser has taken it out, so it gives no points."""


class RulingMade(Shape):
    """Something that the organiser did to a tournament."""

    action: Literal["start", "pause", "resume", "end", "void", "restore"]
    deal: int
    at: int
    message: str


class Team(Shape):
    """A club in a match of club against club."""

    club: str
    name: str
    place: int
    points: int
    """Those of its best players, together. Ties are broken as between players."""
    players: int
    counted: list[Player]
    """Its best, who count."""


class Champion(Shape):
    """Who won a season of a league."""

    tournament: str
    """The season's last."""
    name: str
    season: int
    ended_at: int
    players: list[Player]
    """More than one if they tied."""
    points: int


class Tournament(Shape):
    """A tournament. Its terms are the fields of `create_tournament`."""

    id: str
    name: str
    phase: Literal["scheduled", "running", "finished", "cancelled"]
    organiser: Player | None
    club: str | None
    club_name: str | None
    starts_at: int
    ends_at: int
    """At the latest."""
    deals: int
    rules: Rules
    time_limit_s: int
    open_s: int | None
    break_s: int
    drop_worst: int
    entry: Literal["anyone", "signed_in", "bots"]
    repeat_days: int | None
    season: int
    timezone: str
    timetable: list[ScheduledDeal]
    entrants: int
    edition: int | None
    """In a league: its number, from 1."""
    next: str | None
    """In a league: the id of the next, once this one has started or was skipped."""
    next_at: int | None = None
    """When that starts."""
    listed: bool = False
    team_size: int | None = None
    skipped: bool = False
    """It was cancelled, and its league goes on."""
    paused: bool = False
    """The next deal waits for the organiser, until its `opens_at` at the latest."""
    notice: str | None = None
    rulings: list[RulingMade]


class DealResult(Shape):
    """How an entrant did at one deal."""

    game: str | None
    """Null for a deleted player."""
    place: int
    points: int
    """As many as played the deal, less one for each who is placed ahead."""
    foundation: int
    time_ms: int | None
    held: bool = False
    """It is a win that awaits review. Until then it has no time, earns no points and takes nobody's."""
    dropped: bool
    """It is among the player's worst, and does not count."""


class TournamentStanding(Shape):
    """A row of a tournament's table. Ties in points go by most wins, least time in them, and most cards."""

    player: Player
    place: int
    points: int
    wins: int
    time_ms: int
    """Of the wins that count, together."""
    results: list[DealResult | None]
    """For each deal so far. Null until a game with a move in it has ended, and for a deal that is void."""
    disqualified: bool
    tie_break: Literal["wins", "time", "cards"] | None = None
    """What puts it ahead of the next row, if that has the same points."""
    club: str | None = None
    """In a match of club against club: the one that they play for."""


class SeasonStanding(Shape):
    """A row of a league's table."""

    player: Player
    place: int
    points: int
    by_tournament: list[int]
