"""Tournaments. Those of a club are as private as it is."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from klondike_protocol.fields import (
    CommentText,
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
from klondike_protocol.requests.base import Read, Request, Watchable
from klondike_protocol.requests.clubs import AboutClub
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
    listed: bool = False
    """Show it in the public list, where a newcomer can find it. In a club, only while that is open."""
    team_size: Annotated[int, Field(ge=1, le=50)] | None = None
    """Make it a match of club against club, in which each club's best so many players count."""
    timezone: TimeZone | None = None
    """Whole days keep their hour in this zone. By default it is the server's."""


class CreateTournament(TermsChoice):
    """Schedule a tournament. You are not signed up by this.

    Its deals are picked and committed to at once or, if they must be searched for, soon after the reply.
    """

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
    only_this: bool = False
    """In a league: a new start moves this tournament alone, and the later ones keep their dates."""


class CancelTournament(AboutTournament):
    """Call a tournament off, until five seconds before its start."""

    type: Literal["cancel_tournament"]
    only_this: bool = False
    """In a league: skip this one. Otherwise the league ends."""


Ruling: TypeAlias = Literal["start", "pause", "resume", "end", "void", "restore"]


class RunTournament(AboutTournament):
    """Step in as the organiser. The entrants are told, and the tournament's page keeps a record of it."""

    reply = "ruling"
    type: Literal["run_tournament"]
    action: Ruling
    """`start` the next deal now, `pause` before it, `resume`, `end` early, `void` a deal, or `restore` one.
    """
    deal: Annotated[int, Field(ge=1, le=20)] | None = None
    """The one to `void` or `restore`."""
    preview: bool = False
    """Only say what it would do."""


class PostNotice(AboutTournament):
    """Put the organiser's notice on a tournament's page, in place of any other."""

    type: Literal["tournament_notice"]
    text: CommentText | None
    """Null takes it down."""


class EnterClub(AboutTournament):
    """Enter a club in a match of club against club. Whoever has its link then sees the club's name."""

    type: Literal["enter_club"]
    club: LinkedCode
    entered: bool = True
    """False takes it out, which the organiser may do too."""


class Disqualify(AboutTournament):
    """Put an entrant out, or let them back. Their game stops, their points go, and everyone else's follow."""

    type: Literal["disqualify"]
    player: Identifier
    disqualified: bool = True


class JoinTournament(AboutTournament):
    """Sign up, and enter its room. Before the start, `leave` takes that back.

    Together: `dealt` comes for each deal while you are in the room. In your own time: after `start`.
    """

    reply = "room"
    type: Literal["join_tournament"]
    club: LinkedCode | None = None
    """In a match of club against club: the one that you play for, if you are in several."""


class AskTournament(AboutTournament, Watchable):
    """Read a tournament, with a page of its table."""

    reply = "tournament"
    type: Literal["tournament"]
    offset: Offset = 0
    limit: PageSize = 50


class AskTournaments(Read):
    """List a club's tournaments, latest first; or, with no club, those that you organise or have entered."""

    reply = "tournaments"
    type: Literal["tournaments"]
    club: LinkedCode | None = None
    listed: bool = False
    """In their place, list the public ones that are yet to end, soonest first."""
    offset: Offset = 0
    limit: Annotated[int, Field(ge=0, le=30)] = 10


class AskChampions(AboutClub, Read):
    """List the champions of a club's past seasons, latest first."""

    reply = "champions"
    type: Literal["champions"]
    offset: Offset = 0
    limit: Annotated[int, Field(ge=0, le=10)] = 5


class AskSeason(AboutTournament, Read):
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
