"""The first few of a heat, as one node knows them. Moves reach the heat's ranking in batches."""

import asyncio
from collections.abc import Awaitable

from klondike_protocol import dicts
from klondike_server.games.cached import CachedGame
from klondike_server.games.progress import Progress
from klondike_server.games.standings import places, standing
from klondike_server.heats import keys
from klondike_server.heats.heat import Heat, rank_key
from klondike_server.heats.news import HeatNews
from klondike_server.players.player import Player
from klondike_server.store import ops
from klondike_server.wiring.services import Services

LEADERS = 50
_RANKED_AT_ONCE = 50  # moves wait behind these


class Leaders:
    def __init__(self, heat: Heat, services: Services, most: int | None = None) -> None:
        self.heat = heat
        self._most = most or LEADERS
        self.rows: list[dicts.Standing] = []
        self.total = 0
        #: The ranking may differ from ``rows``.
        self.is_stale = True
        #: This node has moves that the others have not heard of.
        self.has_moved = False
        self._services = services
        self._store = services.store
        #: The sort key of each game played on this node, and which of them the ranking does not have yet.
        self._sort_keys: dict[str, int] = {}
        self._unranked: set[str] = set()

    def note(self, game: CachedGame) -> None:
        self.has_moved = True
        if self._sort_keys.get(game.id) != (sort_key := game.progress.sort_key):
            self._sort_keys[game.id] = sort_key
            self._unranked.add(game.id)

    async def pass_on(self) -> None:
        if not self.has_moved:
            return
        unranked, self._unranked, self.has_moved = list(self._unranked), set(), False
        try:
            for first in range(0, len(unranked), _RANKED_AT_ONCE):
                await asyncio.gather(*map(self._rank, unranked[first : first + _RANKED_AT_ONCE]))
            await self._store.commit([HeatNews().publish(self.heat.code)])
        except BaseException:
            self._unranked.update(unranked)
            self.has_moved = True
            raise
        self.is_stale = True

    def _rank(self, game_id: str) -> Awaitable[bool]:
        still_in_play = ops.expect(keys.ending_in(self.heat.code, game_id), None)
        return self._store.commit(
            [still_in_play, ops.rank(self.heat.ranking, game_id, self._sort_keys[game_id])]
        )

    async def update(self) -> bool:
        """Return whether anything changed."""
        if not self.is_stale:
            return False
        self.is_stale, key = False, self.heat.ranking
        try:
            ranked, total = await self._store.page(key, 0, self._most), await self._store.count(key)
            found = await asyncio.gather(*(self._leader(game_id) for game_id, _ in ranked))
        except BaseException:
            self.is_stale = True
            raise
        games = sorted((game for game in found if game), key=lambda game: rank_key(game[1]))
        rows = [
            standing(player, game_id, place, progress)
            for (player, progress, game_id), place in zip(
                games, places([rank_key(game[1]) for game in games]), strict=True
            )
        ]
        if is_change := (rows, total) != (self.rows, self.total):
            self.rows, self.total = rows, total
        return is_change

    async def _leader(self, game_id: str) -> tuple[Player, Progress, str] | None:
        """A held win is kept out of a ranked heat, as it is off its leaderboard."""
        found = await self._services.games.live(game_id)
        stored = await self._services.players.read(found[0].player.id) if found else None
        if not (found and stored) or (found[1].held and self.heat.deal.ranked):
            return None
        return stored.player, found[1], game_id
