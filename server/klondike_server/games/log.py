"""A game's log: one entry for each accepted request."""

import asyncio
from functools import lru_cache
from typing import NamedTuple

from klondike_engine import Game, Move

_FOLDED_AT_ONCE = 500


class LoggedMove(NamedTuple):
    """What was played is kept beside what was asked, so a later auto-move or solver changes no game."""

    at_ms: int
    asked: Move
    played: tuple[Move, ...]
    #: What the wait before it earned. ``at_ms`` has all credit, and all outages, taken off.
    credit_ms: int = 0

    @staticmethod
    def decode(entry: bytes) -> "LoggedMove":
        time, _, moves = entry.partition(b",")
        at_ms, _, credit_ms = time.partition(b"/")
        # Twice as fast as the constructor.
        return tuple.__new__(LoggedMove, (int(at_ms), *_moves_in(moves), int(credit_ms or 0)))


@lru_cache(maxsize=2048)
def _moves_in(text: bytes) -> tuple[Move, tuple[Move, ...]]:
    asked, *played = map(Move.parse, text.decode().split(","))
    return asked, tuple(played) or (asked,)


async def fold(game: Game, entries: list[bytes]) -> list[LoggedMove]:
    """Play a log's entries on a game, and return them decoded. A long one gives the event loop many turns."""
    log: list[LoggedMove] = []
    for first in range(0, len(entries), _FOLDED_AT_ONCE):
        if first:
            await asyncio.sleep(0)
        log += map(LoggedMove.decode, entries[first : first + _FOLDED_AT_ONCE])
        game.replay([move for logged in log[first:] for move in logged.played])
    return log


def encode_move(at_ms: int, asked: Move, played: tuple[Move, ...], credit_ms: int) -> bytes:
    """Write ``1500,7H t3``, or ``1500,7H,7H t3`` where the two differ. With credit it begins ``1500/40``."""
    time = f"{at_ms}/{credit_ms}" if credit_ms else at_ms
    if played[0] is asked:
        return f"{time},{asked.text}".encode()
    return ",".join((str(time), asked.text, *map(str, played))).encode()
