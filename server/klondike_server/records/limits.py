"""What one player can have stored."""

from klondike_server.runtime.limits import Limit

KEPT_GAMES = Limit(
    "kept_games", 10_000, "Games that a player keeps for good. After that, only dailies and best times are."
)
KEPT_MOVES = Limit("kept_moves", 1000, "A longer game is kept for good only if it is a daily or a best time.")
PASSING_GAMES = Limit(
    "passing_games", 500, "A player's other finished games. The oldest go before their time."
)
