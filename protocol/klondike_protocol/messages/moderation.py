"""Mutes, and a moderator's lists."""

from typing import Literal

from klondike_protocol.messages.base import Reply
from klondike_protocol.shapes import (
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
    log: list[LoggedAction]
    totals: dict[str, int]
    """The length of each list."""
