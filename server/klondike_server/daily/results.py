"""What attempts at dailies count for."""

from datetime import timedelta

import sqlalchemy as sa

from klondike_protocol import dicts
from klondike_server.daily.days import DAILY, daily_code, date_of
from klondike_server.database.tables import results
from klondike_server.games.progress import Progress
from klondike_server.games.result import SELECT_RESULTS, Result
from klondike_server.games.stored import StoredGame
from klondike_server.heats import keys as heat_keys
from klondike_server.heats.attempts import Attempts
from klondike_server.players.player import Player
from klondike_server.records.boards import Leaderboard
from klondike_server.records.leaderboards import Leaderboards
from klondike_server.wiring.services import Services

#: An attempt stays there for a day after its deal is revealed, and longer while the database is down.
_DAYS_IN_LIVE_STORE = 7


class DailyResults:
    def __init__(self, services: Services, attempts: Attempts, leaderboards: Leaderboards) -> None:
        self._services = services
        self._attempts = attempts
        self._leaderboards = leaderboards

    async def open_games(self, player_id: str) -> list[dicts.OpenGame]:
        tried = await self._tried_in_last(2, player_id)
        return [game for code in tried if (game := await self._attempts.open_game(player_id, code))]

    async def _tried_in_last(self, days: int, player_id: str) -> list[str]:
        """Return the codes of a player's latest attempts, today's first."""
        today = self._services.calendar.today()
        codes = [daily_code(today - timedelta(ago), draw) for ago in range(days) for draw in (1, 3)]
        found = await self._services.store.get_many(heat_keys.attempt(player_id, code) for code in codes)
        return [code for code, game_id in zip(codes, found, strict=True) if game_id]

    async def attempt_of(self, player_id: str, code: str) -> Result | None:
        if game_id := await self._attempts.game_id(player_id, code):
            return await self._services.games.find(game_id)
        return await self._services.database.read(_recorded_attempt, player_id, code)

    async def conclude(self, game: StoredGame, progress: Progress) -> None:
        try:
            await self._attempts.record([(game, progress)])
        finally:  # the room hears of it even while the database is down
            if stored := await self._services.players.read(game.player.id):
                is_listed = self._is_listed(stored.player, Result(game, progress))
                await self._attempts.announce_ending(stored.player, game, progress, is_listed=is_listed)
            else:
                await self._attempts.relist(game, progress, is_listed=False)

    def _is_listed(self, player: Player, result: Result) -> bool:
        """The room's standings keep a result only if its leaderboard does."""
        is_welcome = player.signed_in or not self._leaderboards.is_reserved(_leaderboard_of(result.game))
        return is_welcome and result.is_ranked

    async def place_of(self, result: Result) -> int:
        return await self._leaderboards.place_of(_leaderboard_of(result.game), result)

    async def revise(self, result: Result) -> None:
        if result.game.origin == DAILY:
            stored = await self._services.players.read(result.game.player.id)
            is_listed = stored is not None and self._is_listed(stored.player, result)
            await self._attempts.relist(result.game, result.progress, is_listed=is_listed)

    async def show_new_name(self, player: Player) -> None:
        for code in await self._tried_in_last(2, player.id):
            await self._attempts.show_anew(code)

    async def forget(self, player_id: str) -> None:
        for code in await self._tried_in_last(_DAYS_IN_LIVE_STORE, player_id):
            await self._attempts.erase(player_id, code, code)


def _recorded_attempt(db: sa.Connection, player_id: str, code: str) -> Result | None:
    row = db.execute(SELECT_RESULTS.where(results.c.code == code, results.c.player == player_id)).first()
    return Result.of_row(row) if row else None


def _leaderboard_of(game: StoredGame) -> Leaderboard:
    return Leaderboard.of("daily", game.deal.rules.draw, game.player.bot, date_of(game.code))
