"""Friends, challenges and the inbox."""

from typing import Literal

from klondike_protocol.shapes.base import Shape
from klondike_protocol.shapes.identity import Player
from klondike_protocol.shapes.rooms import Rivalry, Standing


class Friend(Shape):
    """Someone who has added you, and whom you have added."""

    player: Player
    online: bool


class Challenger(Shape):
    """Someone's part in a challenge."""

    player: Player
    state: Literal["waiting", "playing", "played", "declined"]
    result: Standing | None
    """Null until you have played or declined too."""
    friend: bool


class Challenge(Shape):
    """One secret deal among friends. It counts for no leaderboard and no rating."""

    id: str
    draw: int
    ends_at: int
    commitment: str
    seed: str | None
    """Null until all have played, or its week is over."""
    your_turn: bool
    players: list[Challenger]
    """Whoever made it comes first."""
    records: list[Rivalry]
    """Yours against each of the others. A list of challenges leaves these out."""


class InboxItem(Shape):
    """Something that happened."""

    id: str
    kind: str
    """`challenge`, `challenge_result`, `friend_request`, `new_friend`, `invitation`, `tournament` or
    `decision`.
    """
    at: int
    read: bool
    message: str
    player: Player | None = None
    """Whom it is from."""
    challenge: str | None = None
    tournament: str | None = None
    room: str | None = None
