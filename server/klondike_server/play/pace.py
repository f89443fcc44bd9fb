"""Telling a win that no person could have played."""

from collections.abc import Iterable

from klondike_engine import Move

#: Ten cards a second, kept up for a whole game. Draws are left out: a held key repeats faster.
FASTEST_CARD_MOVE_MS = 100


def is_too_fast(asked: Iterable[Move], time_ms: int) -> bool:
    """``asked`` are the player's own requests, so Finish's moves are not among them."""
    return time_ms < FASTEST_CARD_MOVE_MS * sum(move.card is not None for move in asked)
