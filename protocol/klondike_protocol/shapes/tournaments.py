"""Tournaments and their tables."""

from typing import Literal

from klondike_protocol.shapes.base import Shape
from klondike_protocol.shapes.identity import Player
from klondike_protocol.shapes.play import Rules


class ScheduledDeal(Shape):
    """One of a tournament's deals. When all start together, it ends as soon as all are done."""

    opens_at: int
    ends_at: int
    commitment: str
    seed: str | None
    """Null until it has ended."""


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
    """In a league: the id of the next, once this one has started."""


class DealResult(Shape):
    """How an entrant did at one deal."""

    game: str | None
    """Null for a deleted player."""
    place: int
    points: int
    """As many as played the deal, less one for each who is placed ahead."""
    foundation: int
    time_ms: int | None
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
    """For each deal so far. Null until a game with a move in it has ended."""
    disqualified: bool


class SeasonStanding(Shape):
    """A row of a league's table."""

    player: Player
    place: int
    points: int
    by_tournament: list[int]
