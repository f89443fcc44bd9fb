"""Listed rooms and comments."""

from klondike_protocol.shapes.base import Shape
from klondike_protocol.shapes.identity import Player
from klondike_protocol.shapes.play import Rules
from klondike_protocol.shapes.rooms import Standing


class PublicRoom(Shape):
    """A listed room, or a quick race."""

    code: str
    name: str | None
    """Null for a quick race."""
    host: Player | None
    rules: Rules
    players: int
    """How many are there."""
    starts_at: int | None
    """Of the race under way."""


class DailyLeaders(Shape):
    """The first few people at one of today's dailies."""

    draw: int
    entries: list[Standing]
    total: int


class Comment(Shape):
    """Something said about a daily."""

    id: str
    date: str
    draw: int
    player: Player
    text: str
    said_at: int
    game: str | None
    move: int | None
