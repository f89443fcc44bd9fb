"""All of a player's games that have a result and are still stored."""

from klondike_server.games import keys as game_keys
from klondike_server.games.games import Games
from klondike_server.games.progress import Progress
from klondike_server.games.stored import StoredGame
from klondike_server.records import keys
from klondike_server.records.limits import KEPT_GAMES, KEPT_MOVES, PASSING_GAMES
from klondike_server.runtime import retention
from klondike_server.runtime.clock import DAY
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op

#: The index outlasts its newest game.
PASSING_INDEX_MS = retention.UNRANKED_GAME_MS + DAY
#: More than a result adds, so that the index cannot grow for ever.
_PRUNED_AT_ONCE = 2


def add_kept(game: StoredGame) -> list[Op]:
    return [ops.rank(keys.kept_games(game.player.id), game.id, game.starts_at)]


async def has_room_for(store: Store, game: StoredGame, progress: Progress) -> bool:
    key = keys.kept_games(game.player.id)
    fits = progress.moves <= KEPT_MOVES and await store.count(key) < KEPT_GAMES
    return fits or await store.score(key, game.id) is not None


async def make_way(store: Store, games: Games, player_id: str) -> None:
    """Erase the oldest passing games of a player who has too many."""
    key = keys.passing_games(player_id)
    surplus = min(await store.count(key) - PASSING_GAMES, _PRUNED_AT_ONCE)
    for game_id, _ in await store.page(key, 0, surplus) if surplus > 0 else ():
        if await store.score(keys.kept_games(player_id), game_id) is None:  # a release may have kept it since
            await games.erase(game_id)
        await store.commit([ops.unrank(key, game_id)])


async def add_passing(store: Store, game: StoredGame, now: int) -> list[Op]:
    """Return what lists a game that will expire, and unlists some that have."""
    key = keys.passing_games(game.player.id)
    oldest = await store.page(key, 0, _PRUNED_AT_ONCE)
    due = [game_id for game_id, listed_at in oldest if listed_at < now - PASSING_INDEX_MS]
    expired = [game_id for game_id in due if not await store.get(game_keys.game(game_id))]
    return [
        *(ops.unrank(key, game_id) for game_id in expired),
        ops.rank(key, game.id, now),
        ops.expire(key, PASSING_INDEX_MS),
    ]


async def newest(store: Store, player_id: str, count: int) -> tuple[list[str], int]:
    """Return the ids of a player's last so many games, newest first, and how many there are."""
    instants: dict[str, float] = {}
    total = 0
    for index in (keys.passing_games(player_id), keys.kept_games(player_id)):
        size = await store.count(index)
        instants |= dict(await store.page(index, max(size - count, 0), min(count, size)))
        total += size
    return sorted(instants, key=lambda game_id: (instants[game_id], game_id), reverse=True)[:count], total


async def games_of(store: Store, player_id: str) -> list[tuple[int, str]]:
    """List the games' ids, each after an instant that puts them in order."""
    indexes = keys.kept_games(player_id), keys.passing_games(player_id)
    instants = {game_id: int(at) for index in indexes for game_id, at in await store.whole(index)}
    return sorted((at, game_id) for game_id, at in instants.items())
