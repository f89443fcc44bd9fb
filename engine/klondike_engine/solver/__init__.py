"""Whether a position can be won by someone who knows every card."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from klondike_engine.moves import Move
from klondike_engine.position import Position
from klondike_engine.solver.beam import shorten
from klondike_engine.solver.layout import Layout, Step
from klondike_engine.solver.lines import spell_out, tidy
from klondike_engine.solver.search import STRIDE, search

DEFAULT_BUDGET = 1_000_000
_PAR_BUDGET = 200_000
QUICK_WIDTHS = (16,)
_PAR_WIDTHS = (16, 80, 400)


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

    "Unwinnable" is a proof. A win that is found is then made short. Without ``stop``, the answer is the
    same on every machine.
    """
    return _shortened(position, any_win(position, budget, stop=stop), QUICK_WIDTHS, stop)


def par(position: Position, *, stop: Callable[[], bool] | None = None) -> Solution:
    """Like :func:`solve`, but work for about a second on making the win short."""
    return _shortened(
        position, any_win(position, None if stop else _PAR_BUDGET, stop=stop), _PAR_WIDTHS, stop
    )


def _shortened(
    position: Position, found: Solution, widths: Sequence[int], stop: Callable[[], bool] | None
) -> Solution:
    return found if found.line is None else replace(found, line=shorten(position, found.line, widths, stop))


def any_win(position: Position, budget: int | None, *, stop: Callable[[], bool] | None = None) -> Solution:
    """Like :func:`solve`, but content with the first line, which is often twice as long as need be."""
    layout = Layout(position)
    verdict, steps, positions = _run(layout, budget, stop)
    line = None if steps is None else tuple(spell_out(position, tidy(layout, steps)))
    return Solution(verdict, line, positions)


def judge(position: Position, budget: int) -> Verdict:
    """Return the verdict of :func:`solve` without the work of spelling out a line."""
    return _run(Layout(position), budget, None)[0]


def _run(
    layout: Layout, budget: int | None, stop: Callable[[], bool] | None
) -> tuple[Verdict, list[Step] | None, int]:
    running = search(layout)
    positions = 0
    try:
        while (budget is None or positions < budget) and not (stop and stop()):
            positions += STRIDE
            next(running)
    except StopIteration as done:
        return Verdict.UNWINNABLE if done.value is None else Verdict.WINNABLE, done.value, positions
    return Verdict.UNKNOWN, None, positions
