"""A finished game in its player's record. Every step here is safe to repeat."""

import asyncio
from collections.abc import Sequence

from klondike_server.games import keys as game_keys
from klondike_server.games.progress import Progress
from klondike_server.games.stored import StoredGame
from klondike_server.play.services import Services
from klondike_server.players.player import Player, StoredPlayer
from klondike_server.records import history, keys
from klondike_server.records.leaderboards import Leaderboard, Leaderboards
from klondike_server.runtime import retention
from klondike_server.store import ops
from klondike_server.store.ops import Op

RECENT_GAMES = 20
_ERASED_AT_ONCE = 100


class Results:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._clock = services.clock
        self._players = services.players
        self._games = services.games
        self._features = services.features
        self._leaderboards = Leaderboards(services)

    async def count(
        self,
        game: StoredGame,
        progress: Progress,
        leaderboards: Sequence[Leaderboard],
        *,
        keep: bool,
        also: Sequence[Op] = (),
    ) -> Player | None:
        """Count a result once, and return its player unless they are gone.

        Its origin says where it ranks, and whether the game is kept for good.
        """
        player_id = game.player.id
        listing = (
            history.add_kept(game)
            if keep
            else await history.add_passing(self._store, game, self._clock.now())
        )

        def count(stored: StoredPlayer) -> list[Op]:
            if not (keep or progress.seq):  # asking for another deal without touching this one is not a game
                return listing
            stored.kept = True
            stored.games += 1
            stored.wins += progress.status == "won"
            recent = keys.recent(player_id)
            entries = [op for each in leaderboards for op in each.enter(player_id, game.id, progress.merit)]
            return [
                *listing,
                ops.append(recent, game.id.encode()),
                ops.trim(recent, RECENT_GAMES),
                *entries,
                *also,
            ]

        stored = await self._players.change(player_id, count, once=game.id)
        await asyncio.gather(*(self._leaderboards.copy_best(each, player_id) for each in leaderboards))
        if stored is None:
            await self._games.erase(game.id)
        elif not keep:
            await self._store.commit(
                [ops.expire(key, retention.UNRANKED_GAME_MS) for key in game_keys.of_game(game.id)]
            )
        return stored.player if stored else None

    async def strike(self, game_id: str) -> StoredGame | None:
        """Take a game that is over off every leaderboard and out of its player's streak."""
        found = await self._games.summary(game_id)
        if found is None or found[1].status == "playing":
            return None
        game, player_id = found[0], found[0].player.id
        await self._games.change(game_id, lambda game: setattr(game, "struck", True))
        for leaderboard in await self._leaderboards.entered_by(player_id):
            await self._store.commit([ops.unrank(keys.entries(player_id, leaderboard.name), game_id)])
            await self._leaderboards.copy_best(leaderboard, player_id)
        await self._store.commit([ops.unrank(keys.days_won(player_id), game_id)])
        await self._features.follow_strike(game)
        return game

    async def show_new_name(self, player: Player) -> None:
        for leaderboard in await self._leaderboards.entered_by(player.id):
            await self._store.commit([leaderboard.changed()])

    async def forget(self, player_id: str) -> None:
        """Remove a deleted player's entries and games."""
        for leaderboard in await self._leaderboards.entered_by(player_id):
            await self._store.commit([ops.delete(keys.entries(player_id, leaderboard.name))])
            await self._leaderboards.copy_best(leaderboard, player_id)
        for index in (keys.kept_games(player_id), keys.passing_games(player_id)):
            while batch := [game_id for game_id, _ in await self._store.page(index, 0, _ERASED_AT_ONCE)]:
                await asyncio.gather(*map(self._games.erase, batch))
                await self._store.commit([ops.unrank(index, game_id) for game_id in batch])
        own = (keys.leaderboards_of, keys.recent, keys.days_won)
        await self._store.commit([ops.delete(key(player_id)) for key in own])
