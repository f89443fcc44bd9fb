"""What follows a finished game. Every step here is safe to repeat."""

import asyncio
from datetime import date

from klondike_server.games.progress import Progress
from klondike_server.games.reader import GameReader
from klondike_server.games.stored import StoredGame, keys_of_game
from klondike_server.players.players import Players, StoredPlayer
from klondike_server.records.leaderboards import Leaderboard, Leaderboards
from klondike_server.runtime import keys, retention
from klondike_server.runtime.calendar import Calendar
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op

RECENT_GAMES = 20


class Results:
    def __init__(
        self, store: Store, players: Players, archive: GameReader, boards: Leaderboards, calendar: Calendar
    ) -> None:
        self._store = store
        self._players = players
        self._games = archive
        self._boards = boards
        self._calendar = calendar

    async def record(self, game_id: str) -> None:
        """The "result" job."""
        found = await self._games.summary(game_id)
        if found is None:
            return
        game, progress = found
        player_id, boards = game.player.id, self._boards_for(game, progress)
        is_kept = bool(boards or game.rated or game.deal.date)

        def count(account: StoredPlayer) -> list[Op]:
            account.kept = True
            account.games += 1
            account.wins += progress.status == "won"
            parts = [
                ops.append(keys.recent(player_id), game_id.encode()),
                ops.trim(keys.recent(player_id), RECENT_GAMES),
            ]
            if is_kept:
                parts.append(ops.rank(keys.kept_games(player_id), game_id, game.starts_at))
            if boards and game.deal.date and progress.status == "won":
                parts.append(
                    ops.rank(
                        keys.days_won(player_id), game_id, date.fromisoformat(game.deal.date).toordinal()
                    )
                )
            return parts + [op for board in boards for op in board.enter(player_id, game_id, progress.merit)]

        # Asking for another deal without touching this one is not a game.
        counts = is_kept or progress.seq > 0
        account = await self._players.change(player_id, count, once=game_id) if counts else None
        await asyncio.gather(*(self._boards.copy_best(board, player_id) for board in boards))
        if not (is_kept and account):
            await self._store.commit(
                [ops.expire(key, retention.UNRANKED_GAME_MS) for key in keys_of_game(game_id)]
            )

    async def strike(self, game_id: str) -> StoredGame | None:
        """Take a finished game off every leaderboard and out of its player's streak."""
        found = await self._games.summary(game_id)
        if found is None or found[1].status == "playing" or not (found[0].place or found[0].deal.date):
            return None
        game, progress = found
        game.struck = False
        player_id, boards = game.player.id, self._boards_for(game, progress)
        game.struck = True
        await self._store.commit([game.save()])
        unrank = [ops.unrank(keys.entries(player_id, board.name), game_id) for board in boards]
        await self._store.commit([*unrank, ops.unrank(keys.days_won(player_id), game_id)])
        for board in boards:
            await self._boards.copy_best(board, player_id)
        await self._leave_daily_standings(game)
        return game

    async def forget(self, player_id: str) -> None:
        """Remove a deleted player's entries and games."""
        for name, _ in await self._whole(keys.boards_of(player_id)):
            await self._store.commit([ops.delete(keys.entries(player_id, name))])
            await self._boards.copy_best(Leaderboard(name), player_id)
        game_ids = {game_id for game_id, _ in await self._whole(keys.kept_games(player_id))}
        for game_id in game_ids | {
            game_id.decode() for game_id in await self._store.read_log(keys.recent(player_id))
        }:
            if found := await self._games.summary(game_id):
                await self._leave_daily_standings(found[0])
            # The progress is only numbers, and a room that still shows the race needs it.
            erase = [ops.delete(key) for key in keys_of_game(game_id) if key != keys.progress(game_id)]
            await self._store.commit([*erase, ops.expire(keys.progress(game_id), retention.UNRANKED_GAME_MS)])
        own = (keys.boards_of, keys.kept_games, keys.recent, keys.days_won)
        await self._store.commit([ops.delete(key(player_id)) for key in own])

    async def _whole(self, ranking: str) -> list[tuple[str, float]]:
        return await self._store.page(ranking, 0, await self._store.count(ranking))

    async def _leave_daily_standings(self, game: StoredGame) -> None:
        if game.deal.date:
            await self._store.commit([ops.unrank(keys.attempts(game.code), game.id)])

    def _boards_for(self, game: StoredGame, progress: Progress) -> list[Leaderboard]:
        deal, bot = game.deal, game.player.bot
        if not deal.ranked or progress.held or game.struck:
            return []
        if deal.date:
            return [Leaderboard.of("daily", deal.rules.draw, bot, date.fromisoformat(deal.date))]
        if progress.time_ms is None or deal.easy:
            return []
        won_on = self._calendar.date_at(game.starts_at + progress.time_ms)
        return [Leaderboard.of(kind, deal.rules.draw, bot, won_on) for kind in ("fastest", "fastest_week")]
