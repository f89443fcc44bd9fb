"""The time to read a page and one's own place, with 1,000 entries and with 100,000."""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random

import uvloop
from pydantic import SecretStr

from klondike_engine import Rules
from klondike_server.app.settings import Settings
from klondike_server.app.site import Site
from klondike_server.games.stored import Deal, Owner, StoredGame
from klondike_server.players.player import Player, StoredPlayer
from klondike_server.records.leaderboards import Leaderboard, Leaderboards
from klondike_server.runtime.keys import new_id
from klondike_server.store import Store, ops
from tests.support.processes import RedisServer

SIZES = {1_000: Leaderboard("fastest", 1, False), 100_000: Leaderboard("fastest", 3, False)}
READS = 300


async def fill(store: Store, board: Leaderboard, size: int) -> list[str]:
    player_ids = [new_id(ops.PARTITIONS[number % 64]) for number in range(size)]
    for first in range(0, size, 500):
        commits = []
        for score, player_id in enumerate(player_ids[first : first + 500], first):
            player = Player(player_id, "Someone")
            game = StoredGame(new_id(player_id[:2]), Owner.of(player), "ROOM", Deal("seed", Rules(), 0), 0)
            commits.append(
                store.commit(
                    [
                        *StoredPlayer(player, []).save(),
                        *game.create(),
                        *board.enter(player_id, game.id, score),
                    ]
                )
            )
            commits.append(store.commit([ops.rank(board.key, player_id, score)]))
        await asyncio.gather(*commits)
    return player_ids


async def timed(read: Callable[..., Awaitable[object]], *arguments: object) -> float:
    started = time.perf_counter()
    if not await read(*arguments):
        raise RuntimeError("The read found nothing.")
    return (time.perf_counter() - started) * 1000


async def measure(name: str, settings: Settings) -> None:
    services, random = Site(settings).services, Random(0)
    store = services.store
    await store.open()
    boards = Leaderboards(services)
    members = {size: await fill(store, board, size) for size, board in SIZES.items()}
    times: dict[tuple[str, int], list[float]] = {
        (what, size): [] for what in ("page", "place") for size in SIZES
    }
    for _ in range(READS):
        for size, board in SIZES.items():
            times["page", size].append(await timed(boards.page, board, random.randrange(size - 50), 50))
            times["place", size].append(await timed(boards.row_of, board, random.choice(members[size])))
    await store.close()
    for what in ("page", "place"):
        small, large = (statistics.median(times[what, size]) for size in SIZES)
        print(f"{name:7}{what:6}{small:7.2f} ms at 1,000 {large:7.2f} ms at 100,000  {large / small:.2f} x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, RedisServer(Path(folder)) as redis:
        uvloop.run(measure("Redis", Settings(redis=SecretStr(redis.url))))
        uvloop.run(measure("SQLite", Settings(redis=None, data_dir=Path(folder))))
