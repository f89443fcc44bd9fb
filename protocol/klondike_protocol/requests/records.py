"""Reading what has been played."""

from typing import Annotated, Literal

from pydantic import Field

from klondike_protocol.fields import (
    Code,
    Date,
    Draw,
    Identifier,
    LinkedCode,
    Offset,
    PageSize,
)
from klondike_protocol.requests.base import Read, Watchable


class AskLeaderboard(Watchable):
    """Read a page of a leaderboard."""

    reply = "leaderboard"
    type: Literal["leaderboard"]
    board: Literal["daily", "fastest", "fastest_week", "rating"]
    draw: Draw = 1
    date: Date | None = None
    """The day, or a day of the week. Today by default."""
    bots: bool | None = None
    """The bots' board or the people's. By default, that of your own kind."""
    club: LinkedCode | None = None
    """Only this club's members, placed among themselves."""
    friends: bool = False
    """Only you and your friends, placed among yourselves."""
    offset: Offset = 0
    limit: PageSize = 50


class AskDaily(Read):
    """Read the date, your attempt and your streak, without entering the room."""

    reply = "daily"
    type: Literal["daily"]
    draw: Draw = 1
    date: Date | None = None
    """Today by default, or if that date had no daily."""


class AskArchive(Read):
    """List the revealed dailies, newest first. Play one by giving its seed to `create_room`."""

    reply = "archive"
    type: Literal["archive"]
    draw: Draw = 1
    offset: Offset = 0
    limit: PageSize = 50


class AskReplay(Read):
    """Read a game that is over and whose seed is revealed."""

    reply = "replay"
    type: Literal["replay"]
    game: Identifier


class AskRace(Read):
    """Read how a race ended."""

    reply = "race"
    type: Literal["race"]
    code: Code
    race: Annotated[int, Field(ge=1, le=10**9)]


class AskProfile(Read):
    """Read a player's record."""

    reply = "profile"
    type: Literal["profile"]
    player: Identifier | None = None
    """Your own by default."""


class AskHistory(Read):
    """List all of a player's finished games, newest first."""

    reply = "history"
    type: Literal["history"]
    before: Identifier | None = None
    """List only those older than this game. It is quick at any depth, and `total` is then the page's."""
    player: Identifier | None = None
    """Your own by default."""
    offset: Offset = 0
    limit: PageSize = 50


class AskRatingHistory(Read):
    """Read how a player's rating has moved."""

    reply = "rating_history"
    type: Literal["rating_history"]
    player: Identifier | None = None
    """Your own by default."""
    draw: Draw = 1
