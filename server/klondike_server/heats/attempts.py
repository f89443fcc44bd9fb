"""Each player's one attempt at a heat, from its start to its place in the ranking."""

from collections.abc import Sequence

from klondike_protocol import dicts
from klondike_server.games import keys as game_keys
from klondike_server.games.cached import CachedGame
from klondike_server.games.progress import Progress
from klondike_server.games.result import Result
from klondike_server.games.stored import Owner, StoredGame, deadline_of
from klondike_server.games.views import open_game_view
from klondike_server.heats import keys
from klondike_server.heats.heat import Heat, end_of, rank_key
from klondike_server.heats.news import Ending, HeatNews
from klondike_server.players.player import Player
from klondike_server.records.results import Results
from klondike_server.runtime import jobs
from klondike_server.runtime.changes import change_key
from klondike_server.runtime.clock import DAY
from klondike_server.runtime.keys import new_id
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services

_AFTER_WINNERS = Progress(foundation=52).sort_key


class Attempts:
    """Where only an attempt is looked up, a heat is given by its name."""

    def __init__(self, services: Services, results: Results) -> None:
        self._results = results
        self._services = services
        self._store = services.store
        self._clock = services.clock
        self._uptime = services.uptime

    async def game_id(self, player_id: str, heat: str) -> str | None:
        return (await self._store.get(keys.attempt(player_id, heat)) or b"").decode() or None

    async def read(self, player_id: str, heat: str) -> tuple[StoredGame, Progress] | None:
        return await self._services.games.live(await self.game_id(player_id, heat) or "")

    async def load(self, player_id: str, heat: str) -> CachedGame | None:
        found = await self.read(player_id, heat)
        if found is None:
            return None
        game = self._cached(found[0])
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
                ops.put(attempt, game.id.encode(), heat.lifetime(starts_at)),
                *game.create(),
                jobs.schedule(game.id[:2], end_of(game), "attempt", game.id),
            ]
        )
        return self._cached(game) if is_first else None

    async def open_game(self, player_id: str, heat: str) -> dicts.OpenGame | None:
        found = await self.read(player_id, heat)
        if found is None:
            return None
        game, progress = found
        deadline = self._deadline(game, progress)
        is_open = progress.status == "playing" and self._clock.now() < deadline
        return open_game_view(game, progress, deadline, solo=False) if is_open else None

    def _cached(self, game: StoredGame) -> CachedGame:
        return CachedGame(game.id, game.deal, game.starts_at, end_of(game), self._uptime.of(game.id[:2]))

    def _deadline(self, game: StoredGame, progress: Progress) -> int:
        return deadline_of(game.deal, game.starts_at, end_of(game), progress, self._uptime.of(game.id[:2]))

    async def time_out(self, game: StoredGame, *, at_once: bool = False) -> Progress | None:
        """End a game whose time is up. Return it as it then stands."""
        key, progress = game_keys.progress(game.id), None

        def stop(stored: bytes | None) -> list[Op]:
            nonlocal progress
            progress = Progress.decode(stored) if stored else None
            if not (progress and progress.status == "playing"):
                return []
            if not at_once and self._clock.now() < self._deadline(game, progress):
                return []
            progress = progress._replace(status="timed_out")
            return [ops.put(key, progress.encode())]

        await self._uptime.of(game.id[:2]).catch_up()
        await change_key(self._store, key, stop)
        return progress

    async def conclude(self, game_id: str) -> None:
        """The "attempt" job: time an attempt out if that is due, and see that its result counts."""
        if (found := await self._services.games.live(game_id)) is None:
            return
        game, progress = found[0], await self.time_out(found[0])
        if progress and progress.status == "playing":
            await self._store.commit(
                [jobs.schedule(game_id[:2], self._deadline(game, progress), "attempt", game_id)]
            )
        elif progress and (conclude := self._services.features.origins[game.origin].conclude):
            await self._store.confirm(game_id[:2])
            await conclude(game, progress)

    async def record(self, ended: Sequence[tuple[StoredGame, Progress]]) -> None:
        """Hand games of one heat, which are over, to the database."""
        now = self._clock.now()
        results = [Result(game, progress, ended_at=now) for game, progress in ended]
        await self._results.record(results, Heat.of(ended[0][0]).lifetime(now))

    async def announce_ending(
        self,
        player: Player,
        game: StoredGame,
        progress: Progress,
        *,
        is_listed: bool,
        place: int | None = None,
    ) -> None:
        marker, ranking = keys.ending_in(game.code, game.id), Heat.of(game).ranking
        place = place or (
            await self._store.count(ranking, below=rank_key(progress) if is_listed else _AFTER_WINNERS) + 1
        )
        news = HeatNews(ending=Ending(player, game.id, place, progress, is_listed, game.heat))
        once = [ops.expect(marker, None), ops.put(marker, b"done", DAY)]
        listing = self._rank(game, progress) if is_listed else [ops.unrank(ranking, game.id)]
        await self._store.commit([*once, *listing, news.publish(game.code)])

    async def relist(self, game: StoredGame, progress: Progress, *, is_listed: bool) -> None:
        """The marker keeps a node from ranking the game again with its last moves."""
        is_listed = is_listed and await self._services.games.live(game.id) is not None
        marker = ops.put(keys.ending_in(game.code, game.id), b"done", DAY)
        listing = self._rank(game, progress) if is_listed else [ops.unrank(Heat.of(game).ranking, game.id)]
        await self._store.commit([marker, *listing, HeatNews().publish(game.code)])

    def _rank(self, game: StoredGame, progress: Progress) -> list[Op]:
        heat = Heat.of(game)
        ttl_ms = heat.lifetime(self._clock.now())
        return [ops.rank(heat.ranking, game.id, rank_key(progress)), ops.expire(heat.ranking, ttl_ms)]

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
