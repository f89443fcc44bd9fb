"""Each player's one attempt at a heat, from its start to its place in the ranking."""

from klondike_protocol import dicts
from klondike_server.games import keys as game_keys
from klondike_server.games.cached import CachedGame
from klondike_server.games.progress import Progress
from klondike_server.games.stored import Owner, StoredGame
from klondike_server.games.views import open_game_view
from klondike_server.heats import keys
from klondike_server.heats.heat import Heat, end_of
from klondike_server.heats.news import Ending, HeatNews
from klondike_server.players.player import Player
from klondike_server.runtime import jobs, retention
from klondike_server.runtime.changes import change_key
from klondike_server.runtime.clock import DAY
from klondike_server.runtime.keys import new_id
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services

_AFTER_WINNERS = Progress(foundation=52).sort_key


class Attempts:
    """Where only an attempt is looked up, a heat is given by its name."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._clock = services.clock

    async def game_id(self, player_id: str, heat: str) -> str | None:
        return (await self._store.get(keys.attempt(player_id, heat)) or b"").decode() or None

    async def read(self, player_id: str, heat: str) -> tuple[StoredGame, Progress] | None:
        return await self._services.games.summary(await self.game_id(player_id, heat) or "")

    async def load(self, player_id: str, heat: str) -> CachedGame | None:
        found = await self.read(player_id, heat)
        if found is None:
            return None
        game = _cached(found[0])
        await self._services.referee.load(game)
        return game

    async def begin(
        self, player: Player, heat: Heat, origin: str, starts_at: int, ends_at: int | None = None
    ) -> CachedGame | None:
        """Deal a player's one attempt, unless they have had it."""
        game = StoredGame(
            new_id(player.id[:2]), Owner.of(player), heat.code, heat.deal, starts_at, origin=origin
        )
        game.heat, game.ends_at, attempt = heat.number, ends_at, keys.attempt(player.id, heat.name)
        is_first = await self._store.commit(
            [
                ops.expect(attempt, None),
                ops.put(attempt, game.id.encode(), heat.outlasting(retention.UNRANKED_GAME_MS, starts_at)),
                *game.create(),
                jobs.schedule(game.id[:2], end_of(game), "attempt", game.id),
            ]
        )
        return _cached(game) if is_first else None

    async def open_game(self, player_id: str, heat: str) -> dicts.OpenGame | None:
        found = await self.read(player_id, heat)
        if found is None:
            return None
        game, progress = found
        is_open = progress.status == "playing" and self._clock.now() < end_of(game)
        return open_game_view(game, progress, end_of(game), solo=False) if is_open else None

    async def time_out(self, game_id: str) -> Progress | None:
        """End a game, unless it is over. Return how it ended."""
        key = game_keys.progress(game_id)

        def stop(stored: bytes | None) -> list[Op]:
            return (
                [ops.put(key, _stopped(stored).encode())]
                if stored and Progress.decode(stored).status == "playing"
                else []
            )

        stored = await change_key(self._store, key, stop)
        return _stopped(stored) if stored else None

    async def conclude(self, game_id: str) -> None:
        """The "attempt" job: time an attempt out if it is still in play, and see that its result counts."""
        await self.time_out(game_id)
        await self._services.follow_result(game_id)

    async def announce_ending(
        self, player: Player, game: StoredGame, progress: Progress, *, is_listed: bool
    ) -> None:
        marker, ranking = keys.ending_in(game.code, game.id), Heat.of(game).ranking
        place = await self._store.count(ranking, below=progress.sort_key if is_listed else _AFTER_WINNERS) + 1
        news = HeatNews(ending=Ending(player, game.id, place, progress, is_listed, game.heat))
        once = [ops.expect(marker, None), ops.put(marker, b"done", DAY)]
        listing = self._rank(game, progress) if is_listed else [ops.unrank(ranking, game.id)]
        await self._store.commit([*once, *listing, news.publish(game.code)])

    async def relist(self, game: StoredGame, progress: Progress, *, is_listed: bool) -> None:
        """The marker keeps a node from ranking the game again with its last moves."""
        marker = ops.put(keys.ending_in(game.code, game.id), b"done", DAY)
        listing = self._rank(game, progress) if is_listed else [ops.unrank(Heat.of(game).ranking, game.id)]
        await self._store.commit([marker, *listing, HeatNews().publish(game.code)])

    def _rank(self, game: StoredGame, progress: Progress) -> list[Op]:
        heat = Heat.of(game)
        ttl_ms = heat.outlasting(retention.IDLE_ROOM_MS, self._clock.now())
        return [ops.rank(heat.ranking, game.id, progress.sort_key), ops.expire(heat.ranking, ttl_ms)]

    async def show_anew(self, code: str) -> None:
        await self._store.commit([HeatNews().publish(code)])

    async def erase(self, player_id: str, code: str, heat: str) -> None:
        """Remove a deleted player's attempt, whole, so that no move of it can be stored."""
        if game_id := await self.game_id(player_id, heat):
            marker = ops.put(keys.ending_in(code, game_id), b"done", DAY)
            unlisted = ops.unrank(keys.attempts_in(code, heat), game_id)
            await self._store.commit([marker, unlisted, HeatNews().publish(code)])
            gone = [keys.attempt(player_id, heat), *game_keys.of_game(game_id)]
            await self._store.commit([ops.delete(key) for key in gone])


def _cached(game: StoredGame) -> CachedGame:
    return CachedGame(game.id, game.deal, game.starts_at, end_of(game))


def _stopped(stored: bytes) -> Progress:
    progress = Progress.decode(stored)
    return progress._replace(status="timed_out") if progress.status == "playing" else progress
