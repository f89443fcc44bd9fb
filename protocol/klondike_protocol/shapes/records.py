"""What has been played."""

from typing import Literal

from klondike_protocol.shapes.base import Shape
from klondike_protocol.shapes.identity import Player
from klondike_protocol.shapes.play import Rules


class Rating(Shape):
    """A row of a rating leaderboard."""

    player: Player
    place: int
    rating: int
    races: int
    provisional: bool = False
    """It rests on too few rivals so far."""


class RatingStep(Shape):
    """What one race did to a rating."""

    at: int
    game: str
    rating: int
    """Afterwards."""
    change: int


class ReplayMove(Shape):
    """A move in full notation."""

    move: str
    at_ms: int
    """By the game's own clock, which has credit and outages taken off."""
    credit_ms: int = 0
    """What the wait before this move earned. It is negative where earlier credit was taken back."""
    auto: bool = False
    """Finish played it."""


class ArchivedDay(Shape):
    """A daily whose seed is revealed."""

    date: str
    draw: int
    seed: str


class DrawRecord(Shape):
    """A player's ranked record at draw 1 or draw 3."""

    draw: int
    best_time_ms: int | None
    best_game: str | None
    rating: int | None
    races: int
    provisional: bool = False


class RecentGame(Shape):
    """A finished game in a profile."""

    game: str
    starts_at: int
    rules: Rules
    date: str | None
    status: Literal["won", "resigned", "timed_out"]
    place: int | None
    foundation: int
    time_ms: int | None
    credit_ms: int = 0
    score: int | None = None
    held: bool
    has_replay: bool
    ranked: bool | None = None
    ranked_note: str | None = None
    """Whether it counts, and if not why, for the player to read."""
    rating_change: int | None = None
