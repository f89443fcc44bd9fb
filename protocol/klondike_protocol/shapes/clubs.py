"""Clubs and their members."""

from typing import Literal

from klondike_protocol.shapes.base import Shape
from klondike_protocol.shapes.identity import Player
from klondike_protocol.shapes.play import Rules
from klondike_protocol.shapes.rooms import Standing


class Club(Shape):
    """A standing group of players."""

    id: str
    name: str
    description: str | None = None
    open: bool
    members: int
    role: Literal["owner", "admin", "member"] | None
    """Your own."""


class Member(Shape):
    """Someone in a club."""

    player: Player
    role: Literal["owner", "admin", "member"]
    joined_at: int


class PastRace(Shape):
    """A race in a club's history."""

    code: str
    race: int
    starts_at: int
    rules: Rules
    runners: int
    podium: list[Standing]
