"""Tournaments. Those of a club are as private as it is."""

from typing import Annotated, Literal

from pydantic import Field

from klondike_protocol.fields import (
    Identifier,
    Instant,
    LinkedCode,
    Name,
    Offset,
    PageSize,
    Site,
    TimeLimit,
    TimeZone,
)
from klondike_protocol.requests.base import Request
from klondike_protocol.requests.rooms import RulesChoice


class AboutTournament(Request):
    tournament: LinkedCode
    """Its id, or its address. The id is also its room's code."""


class TermsChoice(Request):
    reply = "tournament"
    deals: Annotated[int, Field(ge=1, le=20)] = 1
    rules: RulesChoice | None = None
    time_limit_s: TimeLimit | None = None
    """For each game. By default ten minutes when all start together, and else an hour."""
    open_s: Annotated[int, Field(ge=1, le=31 * 86_400)] | None = None
    """Each deal in turn is open this long, in one's own time. Without it, all start together."""
    break_s: Annotated[int, Field(ge=10, le=3600)] = 20
    """Between deals that all start together."""
    drop_worst: Annotated[int, Field(ge=0, le=19)] = 0
    """So many of each player's deals do not count."""
    entry: Literal["anyone", "signed_in", "bots"] = "anyone"
    repeat_days: Annotated[int, Field(ge=1, le=366)] | None = None
    """In a club: hold it again after so many days, as a league."""
    season: Annotated[int, Field(ge=2, le=26)] = 10
    """How many tournaments of a league make a season."""
    timezone: TimeZone | None = None
    """Whole days keep their hour in this zone. By default it is the server's."""


class CreateTournament(TermsChoice):
    """Schedule a tournament, whose deals are picked and committed to now. You are not signed up by this."""

    type: Literal["create_tournament"]
    name: Name
    starts_at: Instant
    club: LinkedCode | None = None
    """A club of which you are an admin. Only its members can then enter."""


class EditTournament(AboutTournament, TermsChoice):
    """Change any fields of `create_tournament` but `club`, until five seconds before the start."""

    type: Literal["edit_tournament"]
    name: Name | None = None
    starts_at: Instant | None = None


class CancelTournament(AboutTournament):
    """Call a tournament off, until five seconds before its start. That ends its league."""

    type: Literal["cancel_tournament"]


class Disqualify(AboutTournament):
    """Take an entrant's points away, or give them back. Everyone else's follow."""

    type: Literal["disqualify"]
    player: Identifier
    disqualified: bool = True


class JoinTournament(AboutTournament):
    """Sign up, and enter its room. Before the start, `leave` takes that back.

    Together: `dealt` comes for each deal while you are in the room. In your own time: after `start`.
    """

    reply = "room"
    type: Literal["join_tournament"]


class AskTournament(AboutTournament):
    """Read a tournament, with a page of its table."""

    reply = "tournament"
    type: Literal["tournament"]
    offset: Offset = 0
    limit: PageSize = 50
    watch: bool | None = None
    """True: also send this page as an event when it changes, in place of any other. False: stop."""


class AskTournaments(Request):
    """List a club's tournaments, latest first; or, with no club, those that you organise or have entered."""

    reply = "tournaments"
    type: Literal["tournaments"]
    club: LinkedCode | None = None
    offset: Offset = 0
    limit: Annotated[int, Field(ge=0, le=30)] = 10


class AskSeason(AboutTournament):
    """Read a league's season, up to and including this tournament."""

    reply = "season"
    type: Literal["season"]
    offset: Offset = 0
    limit: PageSize = 50


class AskCalendar(AboutTournament):
    """Get a tournament as an iCalendar file."""

    reply = "calendar"
    type: Literal["calendar"]
    site: Site | None = None
    """Where you reach this server, for the event's link."""
