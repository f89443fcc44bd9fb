"""The parts of the operator's console."""

from klondike_protocol.shapes.base import Shape
from klondike_protocol.shapes.identity import Player


class NodeStatus(Shape):
    """A running server process."""

    id: str
    version: str
    host: str
    started_at: int
    online: int
    playing: int
    """Its games in play that have a time limit. Any other can wait through a stop."""


class Check(Shape):
    """One part of the site's health."""

    name: str
    """`nodes`, `store`, `database`, `disk`, `jobs`, `webhooks` or `backup`."""
    well: bool
    message: str


class DayActivity(Shape):
    """The games of one date that are over, and who played them."""

    date: str
    players: int
    returning: int
    """Those of them who had played on an earlier day."""
    games: int


class FoundPlayer(Player):
    """A player, as the operator sees them."""

    moderator: bool
    operator: bool
    banned_until: int | None
    silenced_until: int | None
    seen_at: int | None


class Invitation(Shape):
    """A way in for new members. Its link is `/invite/CODE`."""

    code: str
    label: str | None
    uses: int
    used: int
    expires_at: int
    revoked: bool
    works: bool
