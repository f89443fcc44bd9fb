"""The proofs behind Finish, kept off the event loop when they are hard."""

from collections import OrderedDict

from klondike_engine import Move, Position, Verdict
from klondike_engine.finish import FINISH_BUDGET, finish_line, is_endgame, is_sure_win
from klondike_engine.solver import judge
from klondike_server.runtime.refusal import RefusedError
from klondike_server.solving.workers import Worker

# Two milliseconds at most, which settles nearly every endgame. A search is deterministic, so trying a
# small budget first changes no verdict.
_INLINE_BUDGET = 100
_CACHE_SIZE = 4096


class Prover:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._verdicts: OrderedDict[Position, Verdict] = OrderedDict()

    async def verdict(self, who: str, position: Position) -> Verdict | None:
        if not is_endgame(position):
            return None
        if verdict := self.quick_verdict(position):
            return verdict
        position = _essence(position)
        try:
            return self._remember(position, await self._worker.run(who, judge, position, FINISH_BUDGET))
        except RefusedError:
            return Verdict.UNKNOWN  # the move stands, and the next one asks again

    def quick_verdict(self, endgame: Position) -> Verdict | None:
        """Return an endgame's verdict, unless that takes the worker."""
        if is_sure_win(endgame):
            return Verdict.WINNABLE
        endgame = _essence(endgame)
        if known := self._verdicts.get(endgame):
            return known
        verdict = judge(endgame, _INLINE_BUDGET)
        return None if verdict is Verdict.UNKNOWN else self._remember(endgame, verdict)

    def _remember(self, position: Position, verdict: Verdict) -> Verdict:
        self._verdicts[position] = verdict
        if len(self._verdicts) > _CACHE_SIZE:
            self._verdicts.popitem(last=False)
        return verdict

    async def line(self, who: str, position: Position) -> tuple[Move, ...] | None:
        return finish_line(position, _INLINE_BUDGET) or await self._worker.run(who, finish_line, position)


def _essence(position: Position) -> Position:
    """Drop what cannot change a verdict, so that more positions share one."""
    rules, down, up, foundations, stock, waste, recycles, _ = position
    if rules.passes is None:
        recycles = 0
        if len(waste) % rules.draw == 0:  # drawing on in step changes nothing that can be reached
            stock, waste = stock + waste[::-1], ()
    return Position(rules, down, up, foundations, stock, waste, recycles)
