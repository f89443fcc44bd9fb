"""Finish: playing a game out once no card is hidden and a win is proven."""

from functools import lru_cache

from klondike_engine.moves import Move
from klondike_engine.position import Position
from klondike_engine.solver import Verdict, judge, solve

#: Counted in positions, not seconds, so that every machine offers Finish at the same moments.
FINISH_BUDGET = 500_000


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


def finish_line(position: Position) -> tuple[Move, ...] | None:
    """Return the moves that Finish plays, or ``None`` where it is not on offer."""
    return solve(position, FINISH_BUDGET).line if is_endgame(position) else None
