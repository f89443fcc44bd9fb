"""Secret seeds that are proven winnable, with a few of each kind kept ready."""

import asyncio
import time
from collections import OrderedDict, deque
from dataclasses import dataclass, field
from typing import TypeAlias

from klondike_engine import Rules
from klondike_engine.grading import Difficulty
from klondike_protocol.errors import ErrorCode
from klondike_server.runtime.background import Background
from klondike_server.runtime.refusal import RefusedError
from klondike_server.solving.searches import find_deals
from klondike_server.solving.workers import Worker

_Kind: TypeAlias = tuple[Rules, Difficulty | None]

PATIENCE_S = 5.0
_READY = 3
_KINDS_KEPT = 64


@dataclass(slots=True)
class _Stock:
    seeds: deque[str] = field(default_factory=deque)
    waiting: deque[asyncio.Future[str]] = field(default_factory=deque)
    filling: bool = False


class Dealer:
    def __init__(self, worker: Worker, background: Background) -> None:
        self._worker = worker
        self._background = background
        self._stocks: OrderedDict[_Kind, _Stock] = OrderedDict()

    def prepare(self, rules: Rules, difficulty: Difficulty | None) -> _Stock:
        """Start looking for deals that will soon be wanted."""
        kind = Rules(rules.draw, rules.passes), difficulty
        stock = self._stocks.setdefault(kind, _Stock())
        self._stocks.move_to_end(kind)
        if len(self._stocks) > _KINDS_KEPT:
            self._stocks.popitem(last=False)
        if not stock.filling:
            stock.filling = True
            self._background.spawn(self._fill(stock, *kind))
        return stock

    async def pick(self, rules: Rules, difficulty: Difficulty | None) -> str:
        stock = self.prepare(rules, difficulty)
        if stock.seeds:
            return stock.seeds.popleft()
        stock.waiting.append(asyncio.get_running_loop().create_future())
        return await stock.waiting[-1]

    async def _fill(self, stock: _Stock, rules: Rules, difficulty: Difficulty | None) -> None:
        failure = RefusedError(
            ErrorCode.NO_DEAL,
            f"No {difficulty or 'winnable'} deal turned up for these rules in {PATIENCE_S:.0f} s. "
            "Start again, allow more passes, choose another difficulty, or take any deal, winnable or not.",
        )
        try:
            give_up_at = time.monotonic() + PATIENCE_S
            while len(stock.seeds) < _READY and time.monotonic() < give_up_at:
                wanted = len(stock.waiting) or _READY - len(stock.seeds)
                if found := await self._worker.run(find_deals, rules, difficulty, wanted):
                    give_up_at = time.monotonic() + PATIENCE_S
                    stock.seeds.extend(found)
                while stock.seeds and stock.waiting:
                    if not (waiter := stock.waiting.popleft()).done():
                        waiter.set_result(stock.seeds.popleft())
        except RefusedError as refusal:
            failure = refusal
        finally:
            stock.filling = False
            while stock.waiting:
                if not (waiter := stock.waiting.popleft()).done():
                    waiter.set_exception(failure)
