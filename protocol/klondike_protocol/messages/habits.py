"""How a player does over time."""

from typing import Literal

from klondike_protocol.messages.base import Reply
from klondike_protocol.shapes import Badge, DailyDay, Stretch


class Stats(Reply):
    """A player's figures. A struck win is no win."""

    type: Literal["stats"]
    draw: int
    games: int
    wins: int
    median_time_ms: int | None
    """Of the wins."""
    best_time_ms: int | None
    """Of the wins that were played from the first move."""
    moves_over_par: float | None
    """The mean, over the wins whose par is known. It is searched for when players read their own figures."""
    wins_with_par: int
    losses_judged: int
    """Losses of which it is known whether the deal could be won."""
    losses_unwinnable: int
    trend: list[Stretch]
    """The games in up to twelve equal runs, oldest first."""


class Month(Reply):
    """A month of dailies."""

    type: Literal["month"]
    days: list[DailyDay]
    badges: list[Badge]
    """Of all months, latest first."""


class Spread(Reply):
    """The winning times on a daily's leaderboard."""

    type: Literal["spread"]
    wins: int
    step_ms: int
    counts: list[int]
    """The wins in each step of time, from zero. The last has all slower ones too."""
    median_time_ms: int | None
    time_ms: int | None
    """Your own, if it is among them."""
    slower: int
    """How many are slower than yours."""
