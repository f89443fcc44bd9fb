"""The limits that shape messages. ``welcome`` lists them, beside those that the server's features declare."""

PROTOCOL_VERSION = 1

#: By the name that ``welcome`` gives it: each limit's value and meaning.
DESCRIBED: dict[str, tuple[int, str]] = {}


def _limit(name: str, value: int, meaning: str) -> int:
    DESCRIBED[name] = value, meaning
    return value


FRAME_BYTES = _limit("frame_bytes", 4096, "The size of a request. A larger one closes the socket.")
NAME_LENGTH = _limit("name_length", 40, "Characters in a name.")
SEED_LENGTH = _limit("seed_length", 200, "Characters in a seed.")
DECK_LENGTH = _limit("deck_length", 2000, "Characters in a deal as text, with its comments.")
CHAT_LENGTH = _limit("chat_length", 300, "Characters in a chat message.")
COMMENT_LENGTH = _limit("comment_length", 500, "Characters in a comment.")
CHAT_HISTORY = _limit("chat_history", 50, "Chat messages that a room keeps.")
PAGE_SIZE = _limit("page_size", 100, "Rows in a page.")
PLAYERS_PER_RACE = _limit("players_per_race", 50, "Seats in a race, computers included.")

#: What one wait for a new card can earn. An operator may allow less.
MOST_CREDIT_MS = 300
#: An invitation is longer, which is how a client tells the two apart.
CLUB_ID_LENGTH = 10
