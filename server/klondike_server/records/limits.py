"""What is kept of a game."""

from klondike_server.runtime.limits import Limit

KEPT_MOVES = Limit(
    "kept_moves", 1000, "The replay of a longer game is kept for 30 days, unless it is a daily."
)
