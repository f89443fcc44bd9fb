"""Finish: playing a game out once no card is hidden and a win is proven."""

from functools import lru_cache

from klondike_engine.moves import Move
from klondike_engine.position import Position
from klondike_engine.solver import Verdict, any_win, judge
from klondike_engine.solver.beam import short_win

#: Counted in positions, not seconds, so that every machine offers Finish at the same moments.
FINISH_BUDGET = 200_000
_FINISH_WIDTH = 2


def is_endgame(position: Position) -> bool:
    return not any(position.down) and not position.won


def is_sure_win(position: Position) -> bool:
    """Whether an endgame needs no search: with every card in reach, the lowest can always go up."""
    rules = position.rules
    return (rules.draw == 1 and rules.passes is None) or not (position.stock or position.waste)


@lru_cache(maxsize=256)
def endgame_verdict(position: Position) -> Verdict | None:
    """Judge a position with every tableau card face up; return ``None`` for any other."""
    if not is_endgame(position):
        return None
    return Verdict.WINNABLE if is_sure_win(position) else judge(position, FINISH_BUDGET)


def finish_line(position: Position, budget: int = FINISH_BUDGET) -> tuple[Move, ...] | None:
    """Return the moves that Finish plays, or ``None`` where it is not on offer.

    A smaller budget gives the same moves, or none.
    """
    if not is_endgame(position) or judge(position, budget) is not Verdict.WINNABLE:
        return None
    return short_win(position, _FINISH_WIDTH) or any_win(position, budget).line
