"""A finished game in its player's record. Every step here is safe to repeat."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from klondike_server.games import keys as game_keys
from klondike_server.games.progress import Progress
from klondike_server.games.stored import StoredGame
from klondike_server.players.player import Player, StoredPlayer
from klondike_server.records import history, keys, streaks
from klondike_server.records.leaderboards import Leaderboard, Leaderboards
from klondike_server.runtime import retention
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services

RECENT_GAMES = 20
_ERASED_AT_ONCE = 100


@dataclass(frozen=True, slots=True)
class Listing:
    """What a game's origin makes of it."""

    #: Where it stands, unless it is held or struck.
    leaderboards: Sequence[Leaderboard]
    #: It never expires.
    keep: bool
    #: The date that a win adds to its player's streak.
    streak_day: date | None = None

    def entries(self, game: StoredGame, progress: Progress) -> list[Op]:
        player_id = game.player.id
        if not game.is_ranked(progress):
            out_of_streak = ops.unrank(keys.days_won(player_id), game.id)
            return [out_of_streak, *(each.withdraw(player_id, game.id) for each in self.leaderboards)]
        parts = [op for each in self.leaderboards for op in each.enter(player_id, game.id, progress.sort_key)]
        if self.streak_day and progress.status == "won":
            parts.append(streaks.add_win(player_id, game.id, self.streak_day))
        return parts


class Results:
    def __init__(self, services: Services, leaderboards: Leaderboards) -> None:
        self._store = services.store
        self._clock = services.clock
        self._players = services.players
        self._games = services.games
        self._leaderboards = leaderboards

    async def count(self, game: StoredGame, progress: Progress, listing: Listing) -> Player | None:
        """Count a result once, and return its player unless they are gone."""
        player_id, now = game.player.id, self._clock.now()
        indexed = (
            history.add_kept(game) if listing.keep else await history.add_passing(self._store, game, now)
        )

        def count(stored: StoredPlayer) -> list[Op]:
            if not (listing.keep or progress.seq):  # passing over a deal without touching it is not a game
                return indexed
            stored.kept = True
            stored.games += 1
            if progress.status == "won":
                stored.wins += 1
            recent = keys.recent(player_id)
            listed = listing.entries(game, progress)
            return [*indexed, ops.append(recent, game.id.encode()), ops.trim(recent, RECENT_GAMES), *listed]

        stored = await self._players.change(player_id, count, once=game.id)
        await asyncio.gather(
            *(self._leaderboards.copy_best(each, player_id) for each in listing.leaderboards)
        )
        if stored is None:
            await self._games.erase(game.id)
        elif not listing.keep:
            await self._expire(game, retention.UNRANKED_GAME_MS)
            await history.make_way(self._store, self._games, player_id)
        return stored.player if stored else None

    async def relist(self, game: StoredGame, progress: Progress, listing: Listing) -> None:
        """Bring a player's record in line with a result that was struck or released."""
        player_id, struck_wins = game.player.id, keys.struck_wins(game.player.id)

        async def relist(stored: StoredPlayer) -> list[Op]:
            is_struck = game.struck and progress.status == "won"
            was_struck = await self._store.score(struck_wins, game.id) is not None
            if is_struck != was_struck:
                stored.wins += -1 if is_struck else 1
            note = ops.rank(struck_wins, game.id, 0) if is_struck else ops.unrank(struck_wins, game.id)
            return [note, *listing.entries(game, progress), *(history.add_kept(game) if listing.keep else ())]

        if await self._players.change(player_id, relist) and listing.keep:
            await self._expire(game, None)
        await asyncio.gather(
            *(self._leaderboards.copy_best(each, player_id) for each in listing.leaderboards)
        )

    async def _expire(self, game: StoredGame, ttl_ms: int | None) -> None:
        await self._store.commit([ops.expire(key, ttl_ms) for key in game_keys.of_game(game.id)])

    async def show_anew(self, player: Player) -> None:
        """For a new name, or a mark gained or lost."""
        for leaderboard in await self._leaderboards.entered_by(player.id):
            await self._leaderboards.copy_best(leaderboard, player.id)

    async def forget(self, player_id: str) -> None:
        """Remove a deleted player's entries and games."""
        for leaderboard in await self._leaderboards.entered_by(player_id):
            await self._store.commit([ops.delete(keys.entries(player_id, leaderboard.name))])
            await self._leaderboards.copy_best(leaderboard, player_id)
        for index in (keys.kept_games(player_id), keys.passing_games(player_id)):
            while batch := [game_id for game_id, _ in await self._store.page(index, 0, _ERASED_AT_ONCE)]:
                await asyncio.gather(*map(self._games.erase, batch))
                await self._store.commit([ops.unrank(index, game_id) for game_id in batch])
        own = (keys.leaderboards_of, keys.recent, keys.days_won, keys.struck_wins)
        await self._store.commit([ops.delete(key(player_id)) for key in own])
