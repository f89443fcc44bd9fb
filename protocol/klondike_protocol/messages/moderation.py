"""Mutes, and a moderator's lists."""

from typing import Literal

from klondike_protocol.messages.base import Reply
from klondike_protocol.shapes import (
    Arrival,
    LoggedAction,
    Player,
    Report,
    Run,
)


class Mutes(Reply):
    """Those whose chat you do not hear."""

    type: Literal["mutes"]
    players: list[Player]


class Moderation(Reply):
    """A page of one of a moderator's lists. The other two are empty."""

    type: Literal["moderation"]
    reports: list[Report]
    """Oldest first."""
    held: list[Run]
    arrivals: list[Arrival]
    guests_paused_until: int | None = None
    log: list[LoggedAction]
    totals: dict[str, int]
    """The length of each list."""


class RunTiming(Reply):
    """A game, without its cards."""

    type: Literal["run"]
    run: Run
    gaps_ms: list[int]
    """The time before each request, for the first thousand."""
