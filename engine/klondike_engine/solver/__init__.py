"""Whether a position can be won by someone who knows every card."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from klondike_engine.moves import Move
from klondike_engine.position import Position
from klondike_engine.solver.lines import spell_out, tidy
from klondike_engine.solver.search import STRIDE, search
from klondike_engine.solver.space import Space, Step

DEFAULT_BUDGET = 1_000_000


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Solution:
    """A verdict, the winning line if there is one, and about how many positions it took."""

    verdict: Verdict
    line: tuple[Move, ...] | None
    positions: int


def solve(
    position: Position, budget: int | None = DEFAULT_BUDGET, *, stop: Callable[[], bool] | None = None
) -> Solution:
    """Search at most ``budget`` positions, or until ``stop()`` is true.

    "Unwinnable" is a proof. Without ``stop``, the answer is the same on every machine.
    """
    space = Space(position)
    verdict, steps, positions = _run(space, budget, stop)
    line = None if steps is None else tuple(spell_out(position, tidy(space, steps)))
    return Solution(verdict, line, positions)


def judge(position: Position, budget: int) -> Verdict:
    """Return the verdict of :func:`solve` without the work of spelling out a line."""
    return _run(Space(position), budget, None)[0]


def _run(
    space: Space, budget: int | None, stop: Callable[[], bool] | None
) -> tuple[Verdict, list[Step] | None, int]:
    running = search(space)
    positions = 0
    try:
        while (budget is None or positions < budget) and not (stop and stop()):
            positions += STRIDE
            next(running)
    except StopIteration as done:
        return Verdict.UNWINNABLE if done.value is None else Verdict.WINNABLE, done.value, positions
    return Verdict.UNKNOWN, None, positions
