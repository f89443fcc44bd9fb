"""The limits of the protocol. ``welcome`` lists them, and so does the reference."""

PROTOCOL_VERSION = 1

#: By the name that ``welcome`` gives it: each limit's value and meaning.
DESCRIBED: dict[str, tuple[int, str]] = {}


def _limit(name: str, value: int, meaning: str) -> int:
    DESCRIBED[name] = value, meaning
    return value


FRAME_BYTES = _limit("frame_bytes", 4096, "The size of a request. A larger one closes the socket.")
NAME_LENGTH = _limit("name_length", 40, "Characters in a name.")
SEED_LENGTH = _limit("seed_length", 200, "Characters in a seed.")
CHAT_LENGTH = _limit("chat_length", 300, "Characters in a chat message.")
CHAT_HISTORY = _limit("chat_history", 50, "Chat messages that a room keeps.")
PAGE_SIZE = _limit("page_size", 100, "Rows in a page.")
PLAYERS_PER_RACE = _limit("players_per_race", 50, "Seats in a race, computers included.")
COMPUTERS_PER_ROOM = _limit("computers_per_room", 5, "Computers and ghosts in a room.")
MOVES_PER_GAME = _limit(
    "moves_per_game", 5000, "Move requests in a game. Only `finish` is accepted after that."
)
ROOMS_PER_PLAYER = _limit(
    "rooms_per_player", 50, "Seats that a player holds. The oldest idle one is given up for a new one."
)
HELLO_S = _limit("hello_s", 10, "Seconds from connecting to `welcome`.")

# The limits by time and by address. Each node counts for itself, and --no-rate-limits lifts them.
MESSAGE_BURST = _limit("message_burst", 1000, "Requests that a connection may send at once.")
MESSAGES_PER_S = _limit("messages_per_s", 100, "The rate at which that allowance returns.")
HEAVY_REQUEST_COST = _limit("heavy_request_cost", 10, "What any request but `move` and `ping` counts as.")
CHAT_BURST = _limit("chat_burst", 10, "Chat messages that a player may send at once.")
CHAT_PER_MINUTE = _limit("chat_per_minute", 60, "And afterwards.")
HINT_BURST = _limit("hint_burst", 60, "Hints for a player at once.")
HINTS_PER_MINUTE = _limit("hints_per_minute", 300, "And afterwards.")
DEAL_BURST = _limit(
    "deal_burst", 60, "A player's `create_room`, `configure`, `start` and `new_deal` at once."
)
DEALS_PER_MINUTE = _limit("deals_per_minute", 60, "And afterwards.")
REVIEW_BURST = _limit("review_burst", 10, "Reviews for a player at once.")
REVIEWS_PER_MINUTE = _limit("reviews_per_minute", 4, "And afterwards.")
CONNECTIONS_PER_ADDRESS = _limit(
    "connections_per_address", 500, "Open sockets from one address, or IPv6 /64. More get HTTP 429."
)
IDENTITY_BURST = _limit("identity_burst", 200, "New players from one address at once.")
IDENTITIES_PER_MINUTE = _limit("identities_per_minute", 10, "And afterwards.")
WRONG_CODE_BURST = _limit("wrong_code_burst", 150, "Wrong room or link codes from one address at once.")
WRONG_CODES_PER_MINUTE = _limit(
    "wrong_codes_per_minute", 10, "And afterwards. Beyond it, only one's own rooms can be joined."
)
