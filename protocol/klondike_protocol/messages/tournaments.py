"""Tournaments."""

from typing import Literal

from klondike_protocol.messages.base import Reply
from klondike_protocol.shapes import SeasonStanding, Tournament, TournamentStanding


class TournamentPage(Reply):
    """A tournament, with a page of its table. Also an event, for those who watch it."""

    is_event_too = True
    type: Literal["tournament"]
    tournament: Tournament
    standings: list[TournamentStanding]
    """Every entrant has a row. A game counts as soon as it ends."""
    offset: int
    total: int
    you: TournamentStanding | None
    """Null unless you are signed up."""
    may_organise: bool


class Tournaments(Reply):
    """A page of tournaments."""

    type: Literal["tournaments"]
    tournaments: list[Tournament]
    total: int


class Season(Reply):
    """A league's table: the points of a season's tournaments, added up."""

    type: Literal["season"]
    season: int
    """Counts from 1."""
    tournaments: list[str]
    """Their ids, in order."""
    standings: list[SeasonStanding]
    total: int
    you: SeasonStanding | None


class CalendarFile(Reply):
    """Save it with the ending `.ics`."""

    type: Literal["calendar"]
    text: str
