"""How a player does over time."""

from typing import Literal

from klondike_protocol.shapes.base import Shape


class Stretch(Shape):
    """A run of a player's games."""

    starts_at: int
    games: int
    wins: int
    median_time_ms: int | None
    moves_over_par: float | None
    """The mean, over its wins whose par is known."""


class DailyDay(Shape):
    """A date, at either draw."""

    date: str
    state: Literal["won", "made_up", "tried", "missed", "open", "none"]
    """`open` is today's, and `none` is a date that has had no daily."""
    revealed: bool


class Badge(Shape):
    """A month in which every daily was won."""

    month: str
    """`YYYY-MM`."""
    made_up: bool
    """Some were won only as make-ups."""
