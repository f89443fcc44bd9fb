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
