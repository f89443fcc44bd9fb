"""Every error code and close code, with its meaning."""

from enum import IntEnum, StrEnum


class ErrorCode(StrEnum):
    """Why a request was refused. Clients must expect codes that they do not know."""

    meaning: str

    def __new__(cls, code: str, meaning: str = "") -> "ErrorCode":
        member = str.__new__(cls, code)
        member._value_ = code
        member.meaning = meaning
        return member

    BAD_REQUEST = "bad_request", "The frame, a field or a move cannot be read. The error names the `field`."
    UNSUPPORTED_PROTOCOL = "unsupported_protocol", "The server does not speak that version."
    HELLO_REQUIRED = "hello_required", "Send `hello` first."
    BAD_TOKEN = (
        "bad_token",
        "No player has that token or recovery key. Say `hello` without one to make a new player.",
    )
    BANNED = "banned", "A moderator has banned the player for `retry_after_ms`. Keep the token."
    MEMBERS_ONLY = "members_only", "A new player needs an `invite` here, for good or for `retry_after_ms`."
    MAINTENANCE = (
        "maintenance",
        "The server is about to be stopped, so no new game starts. Those in play go on.",
    )
    NOT_IN_ROOM = "not_in_room", "The request needs a seat in a room."
    ROOM_NOT_FOUND = "room_not_found", "No room has that code."
    ROOM_FULL = "room_full", "Every seat is taken."
    NOT_HOST = "not_host", "Only the host may do that."
    NOT_ALLOWED = "not_allowed", "The room's settings, its host or the server's moderation rule that out."
    NOT_FOUND = "not_found", "No such player, game, day or link code."
    WRONG_PHASE = "wrong_phase", "Too early or too late: a move outside play, a replay of a live deal."
    ILLEGAL_MOVE = "illegal_move", "The rules forbid the move. The error carries the `game`."
    OUT_OF_SYNC = "out_of_sync", "`seq` or `game` is not the server's. The error carries the `game`."
    NO_DEAL = "no_deal", "No winnable deal of that difficulty turned up in time under those rules."
    LIMIT_REACHED = "limit_reached", "A fixed limit was met, and waiting will not lift it."
    RATE_LIMITED = "rate_limited", "Too much, too fast. Nothing was done; wait, then send it again."
    UNAVAILABLE = "unavailable", "The store is out of reach. The request may have been applied; retry."
    RESULTS_UNAVAILABLE = "results_unavailable", "The database of results is out of reach. Games go on."
    DISK_FULL = "disk_full", "The server's disk is nearly full, so no new game starts. Those in play go on."
    INTERNAL = "internal", "A bug in the server, which has logged it."


class CloseCode(IntEnum):
    """Why the server closed a socket."""

    meaning: str

    def __new__(cls, code: int, meaning: str = "") -> "CloseCode":
        member = int.__new__(cls, code)
        member._value_ = code
        member.meaning = meaning
        return member

    PROTOCOL_ERROR = 1002, "The client broke the WebSocket protocol."
    POLICY = 1008, "No `hello` came in time."
    TOO_BIG = 1009, "A frame was over the size limit."
    RESTARTING = 1012, "The node is stopping. Reconnect after a short random wait."
    DISCONNECTED = 4000, "The operator closed the player's sockets. Reconnect as after any lost connection."
    SIGNED_OUT = 4001, "The token is void. A `signed_out` event has said why."
    BANNED = 4002, "The player is banned for a time. A `banned` event has said more."
