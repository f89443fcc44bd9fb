"""The limits on playing, in any kind of room."""

from klondike_server.runtime.limits import Limit, Rate
from klondike_words import Text

MOVES_PER_GAME = Limit(
    "moves_per_game", 5000, "Move requests in a game. Only `finish` is accepted after that."
)
DEALS = Rate(
    Text("Too many new rooms, settings and deals."),
    Limit("deal_burst", 60, "A player's requests for new rooms, settings and deals at once."),
    Limit("deals_per_minute", 60),
)
HINTS = Rate(
    Text("Too many hints."),
    Limit("hint_burst", 60, "Hints and debriefs for a player at once."),
    Limit("hints_per_minute", 300),
)
