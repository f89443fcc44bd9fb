"""The short cuts on a move's way give what the long way would."""

import asyncio
import subprocess
import sys

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from klondike_engine import Rules
from klondike_engine.stuck import is_stuck
from klondike_server.games import keys as game_keys
from klondike_server.games.board_cache import BoardCache
from klondike_server.games.cached import CachedGame
from klondike_server.heats import mirror as heat_mirror
from tests.support.deals import wander
from tests.support.world import rows


@given(seed=st.integers(0, 10**6), draw=st.sampled_from([1, 3]), passes=st.sampled_from([None, 1, 3]))
def test_a_kept_cache_shows_what_the_engine_does(seed, draw, passes):
    cache = None
    for game in wander(seed, Rules(draw, passes), moves=300):
        position = game.position
        if cache is None or not cache.fits(position):
            cache = BoardCache(position)
        assert orjson.dumps(cache.view(position)) == orjson.dumps(position.view())
        assert cache.is_stuck(position) == is_stuck(position)


async def test_a_move_that_meets_a_changed_race_is_stored_once_without_a_reload(one_world, monkeypatch):
    code, ada, bob = await one_world.race("Ada", "Bob")
    await bob.play(["draw"])
    monkeypatch.setattr(one_world.mirror(one_world.nodes[1], code), "hear", lambda news: None)
    monkeypatch.delattr(CachedGame, "refold")
    await ada.ask("leave")
    assert (await bob.ask("move", move="draw", seq=1))["game"]["seq"] == 2
    assert len(await one_world.node.store.read_log(game_keys.moves(bob.game["id"]))) == 2


async def test_a_bug_behind_a_stored_move_costs_one_error_and_loses_nothing(world, monkeypatch, logs):
    _, ada = await world.race("Ada")
    with monkeypatch.context() as broken:
        broken.delattr(CachedGame, "catch_up")
        assert await ada.refusal("move", move="draw", seq=0) == "internal"
    logs.remove(next(entry for entry in logs if entry["event"] == "a request failed"))
    retried = await ada.ask("move", move="draw", seq=0)
    assert (retried["played"], retried["game"]["seq"]) == ([], 1)


async def cancelled(*_):
    raise asyncio.CancelledError


async def unencodable(*_):
    return object(), 0


@pytest.mark.parametrize("fault", [cancelled, unencodable])
async def test_a_request_that_cannot_be_answered_ends_its_session(one_world, monkeypatch, logs, fault):
    _, ada, bob = await one_world.race("Ada", "Bob")
    monkeypatch.setattr(one_world.node.services.credentials, "new_link_code", fault)
    await ada.send("link_code")
    await bob.event("room", lambda event: ("Ada", True) in rows(event, "away"))
    logs[:] = [entry for entry in logs if entry["event"] != "a reply failed"]


async def test_the_dailys_leaders_reach_a_crowd_of_several_slices(one_world, monkeypatch):
    monkeypatch.setattr(heat_mirror, "_LISTENERS_AT_ONCE", 2)
    crowd = [await one_world.player(f"Player {number}") for number in range(5)]
    for player in crowd:
        await player.ask("join_daily")
    await crowd[0].ask("start")
    for player in crowd:
        await player.event("standings", lambda event: rows(event, "moves") == [("Player 0", 0)])


OLD_GARBAGE = """
import asyncio, gc, sys, weakref
from klondike_server.app import garbage

class Cycle(list): ...

async def main():
    garbage._YOUNG_EVERY_S, garbage._YOUNG_A_CHECK = 0, 1
    collector = asyncio.create_task(garbage.collect_garbage())

    async def rounds():
        for _ in range(5):
            await asyncio.sleep(0)

    await rounds()
    cycle = Cycle()
    cycle.append(cycle)
    await rounds()
    cycle = weakref.ref(cycle)
    await rounds()
    print(cycle() is None)
    ballast = [object() for _ in range(2 * sys.getallocatedblocks())]
    await rounds()
    print(cycle() is None)

asyncio.run(main())
"""


def test_old_garbage_is_collected_once_the_heap_has_doubled():
    ran = subprocess.run([sys.executable, "-c", OLD_GARBAGE], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["False", "True"]
