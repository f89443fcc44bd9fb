"""The move that lost a game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from klondike_engine.game import Game
from klondike_engine.moves import Move
from klondike_engine.position import Position
from klondike_engine.solver import Solution, Verdict, any_win

_GLANCE = 40_000


@dataclass(frozen=True, slots=True)
class Review:
    """``index`` is the losing move's place in the history; ``line`` wins from just before it.

    Where the game was still ``winnable``, the line wins from its end. Where the search could not
    tell, the two describe the last position known to be winnable, if there is one.
    """

    verdict: Literal["won", "winnable", "lost", "dead", "unknown"]
    index: int | None = None
    line: tuple[Move, ...] | None = None


def review(game: Game, stop: Callable[[], bool]) -> Review:
    """Review the moves that were not taken back. A lost position stays lost, so bisection finds the first."""
    if game.won:
        return Review("won")
    positions = [Position.deal(game.seed, game.position.rules)]
    for move in game.line:
        positions.append(positions[-1].play(move))
    indexes = _indexes_in_history(game)

    alive, line = -1, None
    while alive < len(indexes):
        # Wins are found fast and losses proven slowly, so glance for the last win, then study one position.
        doubtful = len(positions)
        while doubtful - alive > 1:
            middle = (alive + doubtful) // 2
            if found := any_win(positions[middle], _GLANCE, stop=stop).line:
                alive, line = middle, found
            else:
                doubtful = middle
        if doubtful == len(positions):
            break
        studied = any_win(positions[doubtful], None, stop=stop)
        if studied.line is None:
            return _conclusion(studied, None if line is None else indexes[alive], line)
        alive, line = doubtful, studied.line
    return Review("winnable", len(game.history), line)


def _conclusion(studied: Solution, index: int | None, line: tuple[Move, ...] | None) -> Review:
    if studied.verdict is Verdict.UNKNOWN:
        return Review("unknown", index, line)
    return Review("dead") if index is None else Review("lost", index, line)


def _indexes_in_history(game: Game) -> list[int]:
    indexes: list[int] = []
    for index, move in enumerate(game.history):
        if move.text in ("undo", "restart"):
            del indexes[-1 if move.text == "undo" else 0 :]
        else:
            indexes.append(index)
    return indexes
