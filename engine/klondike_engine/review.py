"""The move that lost a game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from klondike_engine.game import Game
from klondike_engine.position import Position
from klondike_engine.solver import QUICK_WIDTHS, Verdict, any_win
from klondike_engine.solver.beam import shorten
from klondike_engine.solver.lines import Line, carried_over

_GLANCE = 1500


@dataclass(frozen=True, slots=True)
class Review:
    """``index`` is the losing move's place in the history; ``line`` wins from just before it.

    Where the game was still ``winnable``, the line wins from its end. Where the search could not
    tell, the two describe the last position known to be winnable, if there is one.
    """

    verdict: Literal["won", "winnable", "lost", "dead", "unknown"]
    index: int | None = None
    line: Line | None = None


def review(game: Game, stop: Callable[[], bool]) -> Review:
    """Review the moves that were not taken back. A lost position stays lost, so bisection finds the first."""
    if game.won:
        return Review("won")
    positions = [Position.deal(game.seed, game.position.rules)]
    for move in game.line:
        positions.append(positions[-1].play(move))
    alive, line, beyond = _last_win(positions, stop)
    line = line and shorten(positions[alive], line, QUICK_WIDTHS)
    if beyond is Verdict.WINNABLE:
        return Review("winnable", len(game.history), line)
    index = None if line is None else _indexes_in_history(game)[alive]
    if beyond is Verdict.UNKNOWN:
        return Review("unknown", index, line)
    return Review("dead") if line is None else Review("lost", index, line)


def _last_win(positions: list[Position], stop: Callable[[], bool]) -> tuple[int, Line | None, Verdict]:
    """Return the last position found winnable, or -1; its win; and what is known of the rest."""
    alive, line, doubtful = -1, None, len(positions)
    while alive + 1 < len(positions):
        # Wins are found fast and losses proven slowly, so glance for the last win, then study one position.
        is_study = doubtful == alive + 1
        tried = doubtful if is_study else (alive + doubtful) // 2
        found = any_win(positions[tried], None if is_study else _GLANCE, stop=stop)
        if found.line:
            alive, line = tried, found.line
            # A win that was hard to find often survives the next moves, and need not be found again.
            while alive + 1 < len(positions) and (carried := carried_over(line, positions[alive + 1])):
                alive, line = alive + 1, carried
            doubtful = doubtful if doubtful > alive else len(positions)
        elif is_study:
            return alive, line, found.verdict
        else:
            doubtful = tried
    return alive, line, Verdict.WINNABLE


def _indexes_in_history(game: Game) -> list[int]:
    indexes: list[int] = []
    for index, move in enumerate(game.history):
        if move.text in ("undo", "restart"):
            del indexes[-1 if move.text == "undo" else 0 :]
        else:
            indexes.append(index)
    return indexes
