"""The tables that a node has worked out. Each is built once for all who read it."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

import sqlalchemy as sa
from cachetools import LRUCache

from klondike_server.database.tables import results
from klondike_server.games.progress import Progress
from klondike_server.games.stored import StoredGame
from klondike_server.tournaments import keys
from klondike_server.tournaments.table import HELD, Table, score_deal
from klondike_server.tournaments.tournament import Tournament
from klondike_server.wiring.services import Services

_KEPT = 64
#: A table of more rows than this is built anew only so often, unless its tournament itself has changed.
_LARGE, _LARGE_EVERY_S = 200, 2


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
        self._database = services.database
        self._clock = services.clock
        self._built: LRUCache[str, _Built] = LRUCache(_KEPT)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def of(self, tournament: Tournament, *, may_lag: bool = True) -> Table:
        """It is the same object for as long as it is not built anew."""
        revision = await self._store.get(keys.revision(tournament.id))
        deals = tournament.opened(self._clock.now())
        async with self._turns.setdefault(tournament.id, asyncio.Lock()):
            built = self._built.get(tournament.id)
            if built and (built.tournament, built.deals) == (tournament, deals):
                may_lag &= len(built.table.rows) > _LARGE and time.monotonic() - built.at < _LARGE_EVERY_S
                if built.revision == revision or may_lag:
                    return built.table
            table = await self.afresh(tournament)
            self._built[tournament.id] = _Built(table, revision, tournament, deals, time.monotonic())
            return table

    async def afresh(
        self, tournament: Tournament, stopping: Sequence[tuple[StoredGame, Progress]] = ()
    ) -> Table:
        """``stopping`` are games that are to be counted as far as they have got."""
        deals, disqualified = tournament.opened(self._clock.now()), set(tournament.disqualified)
        entrants = {each for each, _ in await self._store.whole(keys.entrants(tournament.id))}
        entrants = (entrants | disqualified) - set(tournament.turned_away)
        chosen = await self._store.whole(keys.sides(tournament.id)) if tournament.terms.team_size else []
        # A side may have been entered since the tournament was read.
        sides = {each: tournament.sides[int(at)].club for each, at in chosen if at < len(tournament.sides)}
        if not deals:
            return Table([], entrants, tournament.counted_deals, disqualified, sides)
        columns = results.c.heat, results.c.sort_key, results.c.player, results.c.game, results.c.held

        def read(db: sa.Connection) -> Table:
            by_deal: list[list[Any]] = [[] for _ in range(deals)]
            played = db.execute(
                sa.select(*columns).where(*was_played(tournament.id), results.c.heat <= deals)
            )
            games = {
                game.id: (game.heat or 1, at.sort_key, game.player.id, game.id, at.held)
                for game, at in stopping
            }
            for heat, sort_key, player_id, game_id, held in (
                games | {row[3]: row for row in played.all()}
            ).values():
                entrants.add(player_id)
                if not tournament.rounds[heat - 1].is_void:
                    by_deal[heat - 1].append((HELD if held else sort_key, player_id, game_id))
            scored = [score_deal(each, disqualified) for each in by_deal]
            return Table(scored, entrants, tournament.counted_deals, disqualified, sides)

        return await self._database.read(read)


def was_played(tournament_id: str) -> list[sa.ColumnElement[bool]]:
    return [results.c.code == tournament_id, results.c.seq > 0, ~results.c.struck]
