"""What attempts at dailies count for."""

from datetime import timedelta

from klondike_protocol import dicts
from klondike_server.daily.days import DAILY, daily_code, date_of
from klondike_server.games.progress import Progress
from klondike_server.games.stored import StoredGame
from klondike_server.heats import keys as heat_keys
from klondike_server.heats.attempts import Attempts
from klondike_server.players.player import Player
from klondike_server.records.leaderboards import Leaderboard, Leaderboards
from klondike_server.records.results import Listing, Results
from klondike_server.runtime import retention
from klondike_server.runtime.clock import DAY
from klondike_server.wiring.services import Services


class DailyResults:
    def __init__(
        self, services: Services, attempts: Attempts, results: Results, leaderboards: Leaderboards
    ) -> None:
        self._services = services
        self._attempts = attempts
        self._results = results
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

    async def count(self, game: StoredGame, progress: Progress) -> None:
        if game.origin != DAILY:
            return
        if player := await self._results.count(game, progress, _listing(game)):
            is_listed = self._is_listed(player, game, progress)
            await self._attempts.announce_ending(player, game, progress, is_listed=is_listed)
        else:
            await self._attempts.relist(game, progress, is_listed=False)

    def _is_listed(self, player: Player, game: StoredGame, progress: Progress) -> bool:
        """The room's standings keep a result only if its leaderboard does."""
        is_welcome = player.signed_in or not self._leaderboards.is_reserved(_leaderboard_of(game))
        return is_welcome and game.is_ranked(progress)

    async def place_of(self, game: StoredGame, progress: Progress) -> int:
        """A result that is held or struck comes after all that count."""
        if not game.is_ranked(progress):
            return await self._leaderboards.size(_leaderboard_of(game)) + 1
        return await self._leaderboards.place_of(_leaderboard_of(game), progress.sort_key)

    async def revise(self, game: StoredGame, progress: Progress) -> None:
        if game.origin != DAILY:
            return
        await self._results.relist(game, progress, _listing(game))
        stored = await self._services.players.read(game.player.id)
        is_listed = stored is not None and self._is_listed(stored.player, game, progress)
        await self._attempts.relist(game, progress, is_listed=is_listed)

    async def show_new_name(self, player: Player) -> None:
        for code in await self._tried_in_last(2, player.id):
            await self._attempts.show_anew(code)

    async def forget(self, player_id: str) -> None:
        for code in await self._tried_in_last(retention.UNRANKED_GAME_MS // DAY + 2, player_id):
            await self._attempts.erase(player_id, code, code)


def _listing(game: StoredGame) -> Listing:
    return Listing([_leaderboard_of(game)], keep=True, streak_day=date_of(game.code))


def _leaderboard_of(game: StoredGame) -> Leaderboard:
    return Leaderboard.of("daily", game.deal.rules.draw, game.player.bot, date_of(game.code))
