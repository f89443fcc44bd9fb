"""Secret seeds that are proven winnable: from the stock, or else searched for in turn."""

import asyncio
import time

from klondike_engine import Rules
from klondike_engine.grading import Difficulty
from klondike_protocol.errors import ErrorCode
from klondike_server.runtime.refusal import RefusedError
from klondike_server.solving.searches import find_deals
from klondike_server.solving.stock import Kind, Stock
from klondike_server.solving.workers import Worker
from klondike_server.store import Store
from klondike_words import Text

#: Seconds of search for one deal. With unlimited passes one always turns up; with few it may not.
PATIENCE_S, PATIENCE_WITH_UNLIMITED_PASSES_S = 5.0, 60.0
#: How many are kept of a kind that rooms ask for.
_READY = 3
_MOST_PASSES_STOCKED = 3
_REST_AFTER_FAILURE_S = 600
_DIFFICULTIES: tuple[Difficulty | None, ...] = (None, "easy", "medium", "hard")


class Dealer:
    def __init__(self, store: Store, worker: Worker, stock_size: int) -> None:
        self.stock = Stock(store)
        self._worker = worker
        #: How many to keep of each kind. There are 32 kinds at most, whatever rooms ask for.
        self._targets = {Kind(draw, None, grade): stock_size for draw in (1, 3) for grade in _DIFFICULTIES}
        self._fruitless_s: dict[Kind, float] = {}
        self._resting_until: dict[Kind, float] = {}
        for draw in (1, 3):
            self.prepare(Rules(draw), None)

    def prepare(self, rules: Rules, difficulty: Difficulty | None) -> None:
        """Say that such deals will be wanted."""
        kind = Kind(rules.draw, rules.passes, difficulty)
        if (kind.passes or 0) <= _MOST_PASSES_STOCKED:
            self._targets[kind] = max(self._targets.get(kind, 0), _READY)

    def others_waiting(self, who: str) -> int:
        return self._worker.turns.others(who)

    async def pick(self, who: str | None, rules: Rules, difficulty: Difficulty | None) -> str:
        self.prepare(rules, difficulty)
        kind, spent_s = Kind(rules.draw, rules.passes, difficulty), 0.0
        while spent_s < _patience_s(kind):
            if seed := await self.stock.take(kind):  # another node may have added one meanwhile
                return seed
            found, seconds = await self._worker.run(who, find_deals, kind.rules, difficulty)
            if found and found[-1][1] == difficulty:
                return found[-1][0]
            spent_s += seconds
        raise RefusedError(
            ErrorCode.NO_DEAL,
            Text(
                "No such deal turned up for these rules in {seconds} s. "
                "Start again, allow more passes, choose another difficulty, or take any deal, "
                "winnable or not.",
                seconds=round(_patience_s(kind)),
            ),
        )

    async def restock(self) -> None:
        """Fill the stock, in the moments when nobody waits for the worker."""
        while lacking := await self._lacking():
            kind = lacking[0]
            found, seconds = await self._worker.run(None, find_deals, kind.rules, kind.difficulty)
            for grade, seed in {
                grade: seed for seed, grade in found
            }.items():  # one of each, so none overflows
                if (graded := kind._replace(difficulty=grade)) in lacking:
                    await self.stock.add(graded, seed)
            self._note_effort(kind, seconds, is_found=any(grade == kind.difficulty for _, grade in found))

    async def _lacking(self) -> list[Kind]:
        """The usual kinds come first, so that asking for odd ones cannot empty them."""
        now = time.monotonic()
        kinds = [
            kind for kind, size in self._targets.items() if size and self._resting_until.get(kind, 0) <= now
        ]
        sizes = dict(zip(kinds, await asyncio.gather(*map(self.stock.size, kinds)), strict=True))
        lacking = [kind for kind in kinds if sizes[kind] < self._targets[kind]]
        return sorted(lacking, key=lambda kind: (kind.passes is not None, sizes[kind], bool(kind.difficulty)))

    def _note_effort(self, kind: Kind, seconds: float, *, is_found: bool) -> None:
        self._fruitless_s[kind] = 0 if is_found else self._fruitless_s.get(kind, 0) + seconds
        if self._fruitless_s[kind] > _patience_s(kind):
            self._fruitless_s[kind], self._resting_until[kind] = 0, time.monotonic() + _REST_AFTER_FAILURE_S


def _patience_s(kind: Kind) -> float:
    return PATIENCE_WITH_UNLIMITED_PASSES_S if kind.passes is None else PATIENCE_S
