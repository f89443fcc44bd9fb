"""The tables that a node has worked out. Each is built once for all who read it."""

import asyncio
import time
from dataclasses import dataclass
from weakref import WeakValueDictionary

from cachetools import LRUCache

from klondike_server.tournaments import keys
from klondike_server.tournaments.table import Table, score_deal, with_places
from klondike_server.tournaments.tournament import Tournament
from klondike_server.wiring.services import Services

_KEPT = 64
#: A table of more rows than this is built anew only so often, unless its tournament itself has changed.
_LARGE, _LARGE_EVERY_S = 200, 2
_PLAYERS_AT_ONCE = 200  # moves wait while these are added up


@dataclass(frozen=True)
class _Built:
    table: Table
    revision: bytes | None
    tournament: Tournament
    deals: int
    at: float


class Tables:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._clock = services.clock
        self._built: LRUCache[str, _Built] = LRUCache(_KEPT)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def of(self, tournament: Tournament) -> Table:
        """It is the same object for as long as it is not built anew."""
        revision = await self._store.get(keys.revision(tournament.id))
        deals = sum(each.opens_at <= self._clock.now() for each in tournament.rounds)
        async with self._turns.setdefault(tournament.id, asyncio.Lock()):
            built = self._built.get(tournament.id)
            if built and (built.tournament, built.deals) == (tournament, deals):
                may_lag = len(built.table.rows) > _LARGE and time.monotonic() - built.at < _LARGE_EVERY_S
                if built.revision == revision or may_lag:
                    return built.table
            table = await self._build(tournament, deals)
            self._built[tournament.id] = _Built(table, revision, tournament, deals, time.monotonic())
            return table

    async def _build(self, tournament: Tournament, deals: int) -> Table:
        terms, disqualified = tournament.terms, set(tournament.disqualified)
        scored = [
            score_deal(await self._store.whole(keys.results(tournament.id, str(number))), disqualified)
            for number in range(1, deals + 1)
        ]
        entrants = {player_id for player_id, _ in await self._store.whole(keys.entrants(tournament.id))}
        players, totals = list(entrants.union(*scored)), []
        table = Table(scored, terms.deals - terms.drop_worst, disqualified)
        for number, player_id in enumerate(players, 1):
            totals.append((table.total_of(player_id), player_id))
            if number % _PLAYERS_AT_ONCE == 0:
                await asyncio.sleep(0)
        table.rows = with_places(totals)
        return table
