"""Players' attempts at dailies, from their start to their place."""

from datetime import timedelta

from klondike_protocol import dicts
from klondike_server.daily import keys
from klondike_server.daily.days import ATTEMPT_MS, DAILY, Day, daily_code, date_of
from klondike_server.daily.news import DailyNews, Ending
from klondike_server.games import keys as game_keys
from klondike_server.games.cached import CachedGame
from klondike_server.games.progress import Progress
from klondike_server.games.stored import Owner, StoredGame
from klondike_server.games.views import open_game_view
from klondike_server.play.services import Services
from klondike_server.players.player import Player
from klondike_server.records.leaderboards import Leaderboard, Leaderboards
from klondike_server.records.results import Listing, Results
from klondike_server.runtime import jobs, retention
from klondike_server.runtime.clock import DAY
from klondike_server.runtime.keys import new_id
from klondike_server.store import ops
from klondike_server.store.ops import Op

_AFTER_WINNERS = Progress(foundation=52).merit


class Attempts:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._clock = services.clock
        self._results = Results(services)
        self._leaderboards = Leaderboards(services)

    async def read(self, player_id: str, code: str) -> tuple[StoredGame, Progress] | None:
        game_id = await self._store.get(keys.attempt(player_id, code))
        return await self._services.games.summary(game_id.decode()) if game_id else None

    async def load(self, player_id: str, day: Day) -> CachedGame | None:
        found = await self.read(player_id, day.code)
        if found is None:
            return None
        game = _cached(found[0])
        await self._services.referee.load(game)
        return game

    async def begin(self, player: Player, day: Day) -> CachedGame | None:
        """Deal a player's one attempt, unless they have had it."""
        now, attempt = self._clock.now(), keys.attempt(player.id, day.code)
        game = StoredGame(new_id(player.id[:2]), Owner.of(player), day.code, day.deal, now, origin=DAILY)
        is_first = await self._store.commit(
            [
                ops.expect(attempt, None),
                ops.put(attempt, game.id.encode(), retention.UNRANKED_GAME_MS),
                *game.create(),
                jobs.schedule(game.id[:2], now + ATTEMPT_MS, "attempt", game.id),
            ]
        )
        return _cached(game) if is_first else None

    async def open_game(self, player_id: str, code: str) -> dicts.OpenGame | None:
        found = await self.read(player_id, code)
        if found is None:
            return None
        game, progress = found
        ends_at = game.starts_at + ATTEMPT_MS
        is_open = progress.status == "playing" and self._clock.now() < ends_at
        return open_game_view(game, progress, ends_at, solo=False) if is_open else None

    async def open_games(self, player_id: str) -> list[dicts.OpenGame]:
        tried = await self._in_last(2, player_id)
        return [game for code in tried if (game := await self.open_game(player_id, code))]

    async def _in_last(self, days: int, player_id: str) -> dict[str, str]:
        """Return the ids of a player's latest attempts by code, today's first."""
        today = self._services.calendar.today()
        codes = [daily_code(today - timedelta(ago), draw) for ago in range(days) for draw in (1, 3)]
        found = await self._store.get_many(keys.attempt(player_id, code) for code in codes)
        return {code: game_id.decode() for code, game_id in zip(codes, found, strict=True) if game_id}

    async def conclude(self, game_id: str) -> None:
        """The "attempt" job: time an attempt out if it is still in play, and see that its result counts."""
        key = game_keys.progress(game_id)
        while (stored := await self._store.get(key)) and (
            progress := Progress.decode(stored)
        ).status == "playing":
            timed_out = progress._replace(status="timed_out")
            await self._store.commit([ops.expect(key, stored), ops.put(key, timed_out.encode())])
        await self._services.follow_result(game_id)

    async def count(self, game: StoredGame, progress: Progress) -> None:
        if game.origin != DAILY:
            return
        player = await self._results.count(game, progress, _listing(game))
        if player:
            await self._announce_ending(player, game, progress)
        else:
            await self._unrank(game.code, game.id)

    def _is_listed(self, player: Player, game: StoredGame, progress: Progress) -> bool:
        """The room's standings keep a result only if its leaderboard does."""
        is_welcome = player.signed_in or not self._leaderboards.is_reserved(_leaderboard_of(game))
        return is_welcome and game.is_ranked(progress)

    async def _announce_ending(self, player: Player, game: StoredGame, progress: Progress) -> None:
        marker, ranking = keys.ending_in(game.code, game.id), keys.attempts(game.code)
        is_listed = self._is_listed(player, game, progress)
        place = await self._store.count(ranking, below=progress.merit if is_listed else _AFTER_WINNERS) + 1
        news = DailyNews(ending=Ending(player, game.id, place, progress, is_listed))
        once = [ops.expect(marker, None), ops.put(marker, b"done", DAY)]
        listing = _rank(game, progress) if is_listed else [ops.unrank(ranking, game.id)]
        await self._store.commit([*once, *listing, news.publish(game.code)])

    async def place_of(self, game: StoredGame, progress: Progress) -> int:
        """A result that is held or struck comes after all that count."""
        if not game.is_ranked(progress):
            return await self._leaderboards.size(_leaderboard_of(game)) + 1
        return await self._leaderboards.place_of(_leaderboard_of(game), progress.merit)

    async def revise(self, game: StoredGame, progress: Progress) -> None:
        if game.origin != DAILY:
            return
        await self._results.relist(game, progress, _listing(game))
        stored = await self._services.players.read(game.player.id)
        if stored and self._is_listed(stored.player, game, progress):
            await self._store.commit([*_rank(game, progress), DailyNews().publish(game.code)])
        else:
            await self._unrank(game.code, game.id)

    async def _unrank(self, code: str, game_id: str) -> None:
        """The marker keeps a node from ranking the game again with its last moves."""
        marker = ops.put(keys.ending_in(code, game_id), b"done", DAY)
        await self._store.commit(
            [marker, ops.unrank(keys.attempts(code), game_id), DailyNews().publish(code)]
        )

    async def show_new_name(self, player: Player) -> None:
        for code in await self._in_last(2, player.id):
            await self._store.commit([DailyNews().publish(code)])

    async def forget(self, player_id: str) -> None:
        for code, game_id in (await self._in_last(retention.UNRANKED_GAME_MS // DAY + 2, player_id)).items():
            await self._unrank(code, game_id)
            gone = [keys.attempt(player_id, code), *game_keys.of_game(game_id)]  # so no move can be stored
            await self._store.commit([ops.delete(key) for key in gone])


def _cached(game: StoredGame) -> CachedGame:
    return CachedGame(game.id, game.deal, game.starts_at, game.starts_at + ATTEMPT_MS)


def _listing(game: StoredGame) -> Listing:
    return Listing([_leaderboard_of(game)], keep=True, streak_day=date_of(game.code))


def _rank(game: StoredGame, progress: Progress) -> list[Op]:
    ranking = keys.attempts(game.code)
    return [ops.rank(ranking, game.id, progress.merit), ops.expire(ranking, retention.IDLE_ROOM_MS)]


def _leaderboard_of(game: StoredGame) -> Leaderboard:
    return Leaderboard.of("daily", game.deal.rules.draw, game.player.bot, date_of(game.code))
