"""Tournaments."""

from typing import Literal

from klondike_protocol.messages.base import Message, Reply
from klondike_protocol.shapes import Champion, Player, SeasonStanding, Team, Tournament, TournamentStanding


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
    barred: str | None = None
    """Why you cannot play in it, if that is so."""
    removed: list[Player]
    """For the organiser: those who are disqualified."""
    teams: list[Team]
    """The table of a match of club against club."""


class RulingEffect(Reply):
    """What the organiser's action does or, in a preview, would do."""

    type: Literal["ruling"]
    effect: str
    standings: list[TournamentStanding]
    """The first ten of the table afterwards, without any game that is still in play."""


class Champions(Reply):
    """A page of a club's past champions."""

    type: Literal["champions"]
    champions: list[Champion]
    total: int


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
    champion: Champion | None = None
    """Once the season is over, with this tournament."""


class CalendarFile(Reply):
    """Save it with the ending `.ics`."""

    type: Literal["calendar"]
    text: str


class Starting(Message):
    """A deal of a tournament that you have entered is about to open. It comes wherever you are."""

    type: Literal["starting"]
    tournament: str
    name: str
    deal: int
    deals: int
    opens_at: int
