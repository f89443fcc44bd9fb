"""A game's log: one entry for each accepted request."""

from typing import NamedTuple

from klondike_engine import Move


class LoggedMove(NamedTuple):
    """What was played is kept beside what was asked, so a later auto-move or solver changes no game."""

    at_ms: int
    asked: Move
    played: tuple[Move, ...]

    @staticmethod
    def decode(entry: bytes) -> "LoggedMove":
        at_ms, *texts = entry.decode().split(",")
        asked, *played = map(Move.parse, texts)
        return LoggedMove(int(at_ms), asked, tuple(played) or (asked,))


def encode_move(at_ms: int, asked: Move, played: tuple[Move, ...]) -> bytes:
    """Write ``1500,7H t3``, or ``1500,7H,7H t3`` where the two differ."""
    if played[0] is asked:
        return f"{at_ms},{asked.text}".encode()
    return ",".join((str(at_ms), asked.text, *map(str, played))).encode()
