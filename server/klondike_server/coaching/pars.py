"""The shortest win that we can find for a deal.

It is asked for by seed, so it can give away nothing that the asker does not know. The search is
deterministic, so nodes agree without storing it.
"""

import asyncio
from functools import partial

from cachetools import LRUCache

from klondike_engine import Position, Rules, Verdict
from klondike_engine.solver import Solution, par
from klondike_protocol import dicts, requests
from klondike_server.coaching.shared_searches import SharedSearch, SharedSearches
from klondike_server.games.given import given_deal
from klondike_server.games.views import deck_view, seed_view
from klondike_server.play.presence import Visitor, ok
from klondike_server.runtime.refusal import RefusedError
from klondike_server.wiring.services import Services
from klondike_words import Plural, Text, text_in

_PARS_KEPT = 1000
_NO_WIN = {
    Verdict.UNWINNABLE: Text("This deal cannot be won, so it has no par."),
    Verdict.UNKNOWN: Text("We found no win for this deal, so it has no par."),
}


class Pars:
    def __init__(self, services: Services) -> None:
        self._worker = services.workers.pars
        self._searches = SharedSearches(services.background)
        self._known: LRUCache[Position, Solution] = LRUCache(_PARS_KEPT)

    async def par(self, visitor: Visitor, request: requests.AskPar) -> dicts.Ok:
        seed = given_deal(request.seed, request.deck)
        deal = Position.deal(seed, Rules(request.draw, request.passes))
        self._searches.withdraw(visitor)  # so one who leafs through many deals leaves no work behind
        if found := self._known.get(deal):
            asyncio.get_running_loop().call_soon(visitor.send, _event(seed, deal.rules, found))
        else:
            search = partial(self._search, visitor.connection.address, seed, deal)
            self._searches.join((seed, deal), visitor, search)
        return ok()

    async def _search(self, who: str, seed: str, deal: Position, shared: SharedSearch) -> None:
        try:
            async with self._worker.turns.take(who):
                if shared.is_unwanted:
                    return
                self._known[deal] = found = await self._worker.call(par, deal)
        except RefusedError as error:
            shared.tell(
                {**_event(seed, deal.rules, Solution(Verdict.UNKNOWN, None, 0)), "message": text_in(error)}
            )
            return
        shared.tell(_event(seed, deal.rules, found))


def _event(seed: str, rules: Rules, found: Solution) -> dicts.Par:
    line = None if found.line is None else [move.text for move in found.line]
    message = (
        Plural(
            "Par is {count} move, the shortest we found.",
            "Par is {count} moves, the shortest we found.",
            len(line),
        )
        if line
        else _NO_WIN[found.verdict]
    )
    return {
        "type": "par",
        "seed": seed_view(seed),
        "deck": deck_view(seed),
        "draw": rules.draw,
        "passes": rules.passes,
        "verdict": found.verdict.value,
        "message": message,
        "line": line,
    }
