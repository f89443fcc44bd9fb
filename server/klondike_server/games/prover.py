"""The proofs behind Finish, kept off the event loop when they are hard."""

from collections import OrderedDict

from klondike_engine import Move, Position, Verdict, solve
from klondike_engine.finish import FINISH_BUDGET, finish_line, is_endgame, is_sure_win
from klondike_engine.solver import judge
from klondike_server.refusal import RefusedError
from klondike_server.workers import Worker

# About a millisecond, which settles nearly every endgame. A search is deterministic, so trying a
# small budget first changes no verdict.
_INLINE_BUDGET = 200
_CACHE_SIZE = 4096


class Prover:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._verdicts: OrderedDict[Position, Verdict] = OrderedDict()

    async def verdict(self, position: Position) -> Verdict | None:
        if not is_endgame(position):
            return None
        if is_sure_win(position):
            return Verdict.WINNABLE
        position = position._replace(points=0, recycles=position.recycles if position.rules.passes else 0)
        if position.rules.passes is None and len(position.waste) % position.rules.draw == 0:
            # Drawing on in step changes nothing that can be reached, so a whole pass shares one verdict.
            position = position._replace(stock=position.stock + position.waste[::-1], waste=())
        verdict = self._verdicts.get(position) or judge(position, _INLINE_BUDGET)
        if verdict is Verdict.UNKNOWN and position not in self._verdicts:
            try:
                verdict = await self._worker.run(judge, position, FINISH_BUDGET)
            except RefusedError:
                return Verdict.UNKNOWN  # the move stands, and the next one asks again
        self._verdicts[position] = verdict
        if len(self._verdicts) > _CACHE_SIZE:
            self._verdicts.popitem(last=False)
        return verdict

    async def line(self, position: Position) -> tuple[Move, ...] | None:
        return solve(position, _INLINE_BUDGET).line or await self._worker.run(finish_line, position)
