"""The limits of race rooms."""

from klondike_server.runtime.limits import Limit, Rate
from klondike_words import Text

COMPUTERS_PER_ROOM = Limit("computers_per_room", 5, "Computers and ghosts in a room.")
ROOMS_PER_PLAYER = Limit(
    "rooms_per_player", 50, "Seats that a player holds. The oldest idle one is given up for a new one."
)
CHAT = Rate(
    Text("Too many chat messages."),
    Limit("chat_burst", 10, "Chat messages that a player may send at once."),
    Limit("chat_per_minute", 60),
)
ROOMS_NAMED_IN = Limit(
    "rooms_named_in",
    500,
    "Rooms that show one player's name. It is taken out of the oldest, with their chat.",
)
LONG_GONE_S = Limit("long_gone_s", 120, "Seconds away, after which `free_seats` frees a seat.")
ROOMS_AND_RACES = Rate(
    Text("Too many rooms and races in a day."),
    Limit(
        "room_and_race_burst", 2000, "Rooms that a player makes and races that they start, over all nodes."
    ),
    Limit("rooms_and_races_per_day", 2000),
    period_s=86_400,
)
FIRST_MOVE_S = Limit("first_move_s", 45, "Seconds after which a quick race's game with no move times out.")
MOVES_BEFORE_RETRY = Limit("moves_before_retry", 1000, "Moves that lead to the position of a `retry`.")
