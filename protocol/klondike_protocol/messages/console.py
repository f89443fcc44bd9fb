"""The operator's console."""

from typing import Literal

from klondike_protocol.messages.base import Reply
from klondike_protocol.shapes import (
    Check,
    DayActivity,
    Device,
    FoundPlayer,
    Invitation,
    LoggedAction,
    NodeStatus,
    Player,
    Report,
)


class SiteStatus(Reply):
    """The site now."""

    type: Literal["status"]
    online: int
    online_players: list[Player]
    """Up to fifty from each node."""
    playing: int
    players_today: int | None
    """Null, like the next, while the database is down."""
    games_today: int | None
    nodes: list[NodeStatus]
    health: list[Check]
    open_reports: int
    announcement: str | None
    maintenance: bool
    safe_to_stop: bool
    """Every node is in maintenance, and no race is in play."""


class Activity(Reply):
    """The last 90 days, oldest first."""

    type: Literal["activity"]
    days: list[DayActivity]


class FoundPlayers(Reply):
    """Up to fifty players."""

    type: Literal["players"]
    players: list[FoundPlayer]
    more: bool


class PlayerFile(Reply):
    """What the site knows of a player. `history` has their games."""

    type: Literal["player_file"]
    player: FoundPlayer
    devices: list[Device]
    logins: list[str]
    invitation: str | None
    """The label, or else the code, of the one that they came by."""
    reports: list[Report]
    """The latest fifty about them, open or closed."""
    actions: list[LoggedAction]


class Invitations(Reply):
    """A page of invitations."""

    type: Literal["invitations"]
    invitations: list[Invitation]
    total: int
