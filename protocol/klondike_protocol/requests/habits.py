"""How a player does over time."""

from typing import Literal

from klondike_protocol.fields import Date, Draw, Identifier
from klondike_protocol.requests.base import Read, Request


class AskStats(Read):
    """Read a player's figures at one draw, over the games that their profile counts."""

    reply = "stats"
    type: Literal["stats"]
    player: Identifier | None = None
    """You by default."""
    draw: Draw = 1


class AskMonth(Read):
    """Read how a player did at a month's dailies, and their badges."""

    reply = "month"
    type: Literal["month"]
    player: Identifier | None = None
    """You by default."""
    date: Date | None = None
    """Any day of the month. Today by default."""


class AskSpread(Read):
    """Read how a daily's winning times are spread."""

    reply = "spread"
    type: Literal["spread"]
    draw: Draw = 1
    date: Date | None = None
    """Today by default."""


class MakeUp(Request):
    """Enter a room of your own with a revealed daily, and then send `start`. It is unranked, and is in no
    streak.
    """

    reply = "room"
    type: Literal["make_up"]
    date: Date
    draw: Draw = 1
