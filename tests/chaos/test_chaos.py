import asyncio
from random import Random

import pytest
import redis

from klondike_client import Client
from klondike_server.database import tables
from klondike_server.games import keys as game_keys
from klondike_server.store import ops
from tests.chaos.checker import problems_in
from tests.chaos.run import FAULTS, Chaos, chaos_run, deposed_alive
from tests.support.wire import eventually
from tests.support.world import KNOWN_DEAL


def spoil(db, game_id):
    db.execute(tables.results.delete().where(tables.results.c.game == game_id))
    db.execute(
        tables.ratings.insert().values(player="x", draw=3, skill={"races": 1, "points": 5}, balances={})
    )


@pytest.mark.timeout(400)
@pytest.mark.slow
async def test_a_short_run_loses_nothing_and_the_checker_can_tell(tmp_path):
    async with chaos_run(tmp_path, seed=1, players=24, faults=FAULTS) as chaos:
        assert await chaos.problems() == []

        store, history = chaos.store, chaos.history
        doubled, lost = list(history.acknowledged)[:2]
        await chaos.services.database.write(spoil, lost)
        await store.commit([ops.append(game_keys.moves(doubled), b"1,draw")])
        history.acknowledged[lost].append("draw")
        next(iter(history.standings.values()))[-1].popitem()

        shown = history.tournaments[0][1]
        shown[next(iter(shown))] += 1

        problems = " ".join(await problems_in(chaos.services, history))
        for planted in (
            f"game {doubled}",
            f"game {lost}",
            "standings that differ",
            "lacks its result",
            "the leaderboard rating",
            "ratings applied",
            "a tournament's table",
        ):
            assert planted in problems


@pytest.fixture
async def racer(one_world):
    async with Client(f"127.0.0.1:{one_world.node.port}") as client:
        await client.create_room(**KNOWN_DEAL, countdown_s=0)
        yield client


@pytest.fixture
def chaos(one_world):
    return Chaos(1, None, [], None, one_world.node.services)


@pytest.mark.parametrize("rejoins", [False, True])
async def test_lost_moves_are_named_and_play_goes_on(chaos, racer, redis_url, rejoins):
    game = (await racer.start()).id
    chaos.history.acknowledged[game] = []
    await chaos.move(racer, game, "draw")
    with redis.from_url(redis_url) as admin:
        replica = {key: admin.dump(key) for key in (game_keys.progress(game), game_keys.moves(game))}
        await chaos.move(racer, game, "draw")
        for key, value in replica.items():
            admin.restore(key, 0, value, replace=True)
    if rejoins:
        await racer.join(racer.room.code)
    for _ in range(3):
        await chaos.move(racer, game, "draw")
    assert chaos.history.losses == [f"game {game}: acknowledged moves were lost, from seq 2 back to 1"]
    assert racer.game.seq == len(chaos.history.acknowledged[game]) == 3


async def test_a_room_whose_game_is_lost_is_named(chaos, racer):
    code, room = racer.room.code, asyncio.create_task(chaos.run_room([racer], Random(1)))
    game = await eventually(lambda: next(iter(chaos.history.acknowledged), None))
    await chaos.store.commit([ops.delete(game_keys.game(game)), ops.delete(game_keys.progress(game))])
    await room
    assert await problems_in(chaos.services, chaos.history) == [
        f"room {code} stopped: That game has expired.",
        f"game {game}: it was dealt, but the store does not have it",
    ]


async def test_a_race_that_never_ends_is_named(chaos, racer, one_world):
    await (await one_world.player("Idle")).ask("join", code=racer.room.code)
    room = asyncio.create_task(chaos.run_room([racer], Random(1)))
    await eventually(lambda: chaos.history.acknowledged)
    chaos.is_over = True
    await eventually(lambda: racer.game.status == "resigned")
    await chaos.wind_down({room: [racer]}, patience_s=0)
    await asyncio.wait([room])
    why = "its race did not end, and its players see their games as ['resigned']"
    assert await problems_in(chaos.services, chaos.history) == [f"room {racer.room.code} stopped: {why}"]


@pytest.mark.parametrize(
    ("events", "count"),
    [
        ("+try-failover, -sdown master, +promoted-slave", 1),
        ("+try-failover, +promoted-slave, -sdown master", 0),
        ("+try-failover, -sdown master, -failover-abort-no-good-slave, +try-failover, +promoted-slave", 0),
    ],
)
def test_only_a_primary_that_is_back_before_the_promotion_counts_as_deposed(events, count):
    assert deposed_alive(events.replace(", ", "\n")) == count
