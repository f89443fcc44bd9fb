"""When no node could take a move, nobody's time runs."""

import time
from types import SimpleNamespace

import pytest

from klondike_client import Client
from klondike_server.runtime import uptime
from klondike_server.store import StoreUnavailableError
from tests.support.clubs import give_up, open_deal, page_when, points, schedule
from tests.support.processes import NodeProcess, SteppedClock
from tests.support.world import KNOWN_DEAL, KNOWN_LINE, deal, rows


async def outage(world, seconds, *wires):
    """Stop every node for so long, and return the players as they come back."""
    await world.node.services.uptime.check_all()
    for node in list(world.nodes):
        await world.stop(node)
    world.clock.advance(seconds + 0.5)  # half a check is taken to have been served
    world.clock.longest_silence_ms = 2500
    await world.add_node()
    world.clock.longest_silence_ms = float("inf")
    world.clock.advance(0.5)
    await world.node.services.uptime.check_all()
    return [await world.again(wire) for wire in wires]


@pytest.mark.parametrize(("seconds", "is_on_the_board"), [(8, True), (74, False)])
async def test_a_game_gets_its_time_back_and_its_player_is_told(world, seconds, is_on_the_board):
    code, ada, bob = await world.race("Ada", "Bob", time_limit_s=60)
    world.clock.advance(10)
    await ada.play(["draw", "undo"])
    ada, bob = await outage(world, seconds, ada, bob)
    before = await ada.ask("join", code=code)
    assert before["game"]["paused_ms"] == before["room"]["paused_ms"] == seconds * 1000
    assert before["game"]["ends_at"] - before["game"]["starts_at"] == (60 + seconds) * 1000
    assert "every clock stood still" in (await ada.event("notice"))["message"]
    assert (await world.win(ada, 34))["time_ms"] == 45_000

    await bob.ask("join", code=code)
    world.clock.advance(14)
    await bob.play(["draw"])
    world.clock.advance(1)
    await bob.event("race_ended")
    await world.jobs_done()
    profile = await ada.ask("profile")
    assert (profile["draws"][0]["rating"], profile["recent"][0]["place"]) == (1025, 1)
    assert (await ada.ask("leaderboard", board="fastest"))["total"] == is_on_the_board
    assert ("off the Fastest boards" in profile["recent"][0]["ranked_note"]) != is_on_the_board


async def test_a_grace_period_and_a_computer_stand_still_too(world):
    code, ada, bob = await world.lobby("Ada", "Bob", finish_grace_s=20)
    await ada.ask("add_computer", level="easy")
    await deal(ada, bob)
    await world.win(ada, 40)
    (bob,) = await outage(world, 3600, bob)
    joined = await bob.ask("join", code=code)
    assert {row["status"] for row in joined["standings"] if row["player"]["name"] != "Ada"} == {"playing"}
    world.clock.advance(18)
    await bob.play(["draw"])
    world.clock.advance(1)
    await bob.event("race_ended")


async def test_a_daily_stays_secret_until_its_last_attempt_has_had_its_hour(world):
    ada, bob = await world.player("Ada"), await world.player("Bob")
    day = await ada.ask("daily")
    world.clock.set(day["next_at"] - 60_000)
    for wire in (ada, bob):
        await wire.ask("join_daily")
        await deal(wire)
    await give_up(bob)
    lost = bob.game["id"]
    ada, bob = await outage(world, 7200, ada, bob)
    assert (await bob.ask("daily"))["next_at"] == day["next_at"] + 86_400_000
    assert (await bob.ask("daily", date=day["date"]))["seed"] is None
    assert (await bob.ask("archive"))["days"] == []
    assert await bob.refusal("replay", game=lost) == "wrong_phase"
    assert (await ada.ask("join_daily"))["room"]["seed"] is None
    await world.jobs_done()
    await world.win(ada, 100)
    await world.jobs_done()
    assert (await ada.ask("daily"))["streak"] == 1
    world.clock.advance(3600)
    assert (await bob.ask("replay", game=lost))["seed"] == (await bob.ask("archive"))["days"][0]["seed"]


@pytest.mark.parametrize("own_time", [False, True])
async def test_a_tournaments_deal_gets_its_time_back_and_the_next_waits(world, own_time):
    ada, bob = await world.player("Ada"), await world.player("Bob")
    cup = await schedule(world, ada, ada, bob, deals=2, time_limit_s=300, open_s=300 if own_time else None)
    later = await schedule(world, ada, in_s=7200)
    planned = [(await ada.ask("tournament", tournament=each))["tournament"] for each in (cup, later)]
    world.clock.set(planned[0]["starts_at"])
    for wire in (ada, bob):
        await wire.ask("start") if own_time else None
        wire.game = (await wire.event("dealt"))["game"]
    await give_up(bob)
    lost = bob.game["id"]
    ada, bob = await outage(world, 900, ada, bob)
    await world.jobs_done()
    now = [(await ada.ask("tournament", tournament=each))["tournament"] for each in (cup, later)]
    assert now[1] == planned[1]
    assert now[0]["timetable"][1]["opens_at"] == planned[0]["timetable"][1]["opens_at"] + 900_000
    assert await bob.refusal("replay", game=lost) == "wrong_phase"
    assert (await ada.ask("join", code=cup))["race"] == 1
    await world.win(ada, 200)
    world.clock.set(now[0]["timetable"][0]["ends_at"])
    page = await page_when(ada, cup, lambda page: page["tournament"]["timetable"][0]["seed"])
    assert points(page) == [("Ada", 1, 2), ("Bob", 2, 1)]
    await bob.ask("replay", game=lost)
    if not own_time:
        await open_deal(world, cup, 2, ada)


async def serve_for(world, seconds):
    for _ in range(seconds):
        world.clock.advance(1)
        await world.node.services.uptime.check_all()


@pytest.fixture
async def watchful(one_world):
    one_world.clock.longest_silence_ms = 2500
    await serve_for(one_world, 1)
    return one_world


async def test_a_lost_connection_or_one_nodes_death_buys_no_time(watchful):
    code, _, bob = await watchful.race("Ada", "Bob")
    await watchful.stop(watchful.nodes[1])
    await serve_for(watchful, 20)
    game = (await (await watchful.again(bob)).ask("join", code=code))["game"]
    assert (game.get("paused_ms", 0), game["ends_at"]) == (0, bob.game["ends_at"])


async def test_only_the_shard_that_was_down_and_only_since_a_games_last_move(watchful, monkeypatch):
    store, commit = watchful.node.store, watchful.node.store.commit
    _, ada = await watchful.race("Ada", **KNOWN_DEAL)
    while (bob := (await watchful.race("Bob", **KNOWN_DEAL))[1]).game["id"][:2] == (
        down := ada.game["id"][:2]
    ):
        pass
    shards = [[down], [each for each in store.shards()[0] if each != down]]
    monkeypatch.setattr(store, "shards", lambda: shards)
    await serve_for(watchful, 1)
    watchful.clock.advance(2)
    is_down = True

    async def commit_unless_down(parts):
        if is_down and f"{{{down}}}" in parts[0][1]:
            raise StoreUnavailableError("down")
        return await commit(parts)

    monkeypatch.setattr(store, "commit", commit_unless_down)
    await ada.play(["draw"])  # a move has its own way to the store
    await watchful.node.services.uptime.check_all()
    await serve_for(watchful, 20)
    assert await ada.refusal("move", move="draw") == "unavailable"
    is_down = False
    assert [(await each.play(["draw"])).get("paused_ms", 0) for each in (ada, bob)] == [20_000, 0]


@pytest.mark.parametrize("is_step", [False, True])
async def test_those_who_stay_connected_are_told_and_a_step_of_the_clock_costs_nothing(
    watchful, monkeypatch, is_step
):
    _, ada = await watchful.race("Ada", time_limit_s=600)
    if not is_step:
        monkeypatch.setattr(uptime, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 3600))
    watchful.clock.advance(3600.5)
    await watchful.node.services.uptime.check_all()
    assert (await ada.event("room", lambda event: event["room"]["paused_ms"]))["game"][
        "paused_ms"
    ] == 3_600_000
    await ada.event("notice")
    watchful.clock.longest_silence_ms = float("inf")
    await serve_for(watchful, 1)
    await watchful.win(ada, 60)
    await watchful.jobs_done()
    assert rows(await ada.ask("leaderboard", board="fastest"), "time_ms") == (
        [("Ada", 61_500)] if is_step else []
    )


@pytest.mark.slow
async def test_real_nodes_charge_nobody_for_a_step_forward(tmp_path, redis_url):
    wall = SteppedClock(tmp_path)
    with NodeProcess(tmp_path, "--redis", redis_url, klondike=wall.klondike) as node:
        async with Client(node.url, bot=True) as ada:
            await ada.create_room(countdown_s=0, time_limit_s=600, **KNOWN_DEAL)
            await ada.start()
            wall.step(3600)
            await ada.wait_until(lambda: ada.room.paused_ms > 3_500_000)
            for move in KNOWN_LINE:
                game = (await ada.move(move)).game
            assert game.status == "won" and game.time_ms < 300_000
