"""What is kept of a player's games, and how much."""

from klondike_server.games import keys as game_keys
from klondike_server.races import limits
from klondike_server.records import results
from klondike_server.runtime import storage
from klondike_server.runtime.clock import DAY
from tests.support.clubs import schedule
from tests.support.http import get
from tests.support.wire import eventually


async def finished(world, player, *, win_after_s=None, **settings):
    await player.ask("create_room", max_players=1, countdown_s=0, **settings)
    await player.ask("start")
    game = (await player.event("dealt"))["game"]["id"]
    if win_after_s:
        await world.win(player, win_after_s)
    else:
        await player.play(["draw", "draw"])
        await player.ask("resign")
    await world.jobs_done()
    return game


async def with_replays_after(world, player, days):
    world.clock.advance(days * 86_400)
    await world.node.site.records.results.drop_old_replays()
    return [game["game"] for game in (await player.ask("history"))["games"] if game["has_replay"]]


async def test_every_result_stays_and_so_does_the_replay_of_one_that_counts(world, monkeypatch):
    monkeypatch.setattr(results, "KEPT_MOVES", 10)
    ada = await world.player("Ada")
    ranked = await finished(world, ada)
    padded = await finished(world, ada, win_after_s=200)
    unranked = await finished(world, ada, seed="42")
    assert await with_replays_after(world, ada, 29) == [unranked, padded, ranked]
    assert await with_replays_after(world, ada, 2) == [ranked]
    assert await ada.refusal("replay", game=unranked) == "not_found"
    assert (await ada.ask("profile"))["games"] == 3
    assert (await ada.ask("leaderboard", board="fastest"))["you"]["game"] == padded


async def test_the_operator_says_how_long_replays_are_kept(make_world, store_settings):
    world = await make_world(**store_settings, replay_days=7)
    ada = await world.player("Ada")
    games = [await finished(world, ada, seed="42"), await finished(world, ada)]
    assert await with_replays_after(world, ada, 6) == games[::-1]
    assert await with_replays_after(world, ada, 2) == []


async def test_a_finished_game_leaves_nothing_in_the_live_store_for_good(world):
    async def lasting():
        return {info.key async for info in world.node.store.scan() if info.ttl_ms is None}

    _, ada, bob = await world.race("Ada", "Bob")
    for is_first in (True, False):
        await world.win(ada)
        await bob.ask("resign")
        await world.jobs_done()
        if is_first:
            before = await lasting()
            await ada.ask("start")
            ada.game = (await ada.event("dealt"))["game"]
    assert await lasting() == before
    assert await world.ttl_of(game_keys.moves(ada.game["id"])) <= DAY


async def test_an_address_can_cause_only_so_many_games_whoever_plays_them(make_world, redis_url, monkeypatch):
    monkeypatch.setattr(storage.NEW_GAMES, "burst", 4)
    world = await make_world(redis=redis_url, no_rate_limits=False)
    code, *_ = await world.race("Ada", "Bob", "Cy")  # a room, and three games
    other = await world.player("Dee", await world.far_node())
    await other.ask("join_daily")
    for kind, fields in (("start", {}), ("create_room", {}), ("quick_match", {}), ("join", {"code": code})):
        assert await other.refusal(kind, **fields) == "rate_limited"
    assert await other.refusal("join_tournament", tournament=await schedule(world, other)) == "rate_limited"


async def test_on_a_disk_that_is_nearly_full_games_end_and_none_starts(make_world, tmp_path, monkeypatch):
    world = await make_world(data_dir=tmp_path)
    _, ada = await world.race("Ada", max_players=1)
    usage = storage.shutil.disk_usage(tmp_path)
    monkeypatch.setattr(storage.shutil, "disk_usage", lambda _: usage._replace(free=150_000_000))
    await eventually(lambda: world.node.services.storage.is_nearly_full)
    assert [await ada.refusal(kind) for kind in ("new_deal", "create_room", "quick_match")] == [
        "disk_full"
    ] * 3
    assert b"the disk is nearly full" in (await get(world, "/readyz"))[2]
    await world.win(ada)
    await world.jobs_done()
    assert (await ada.ask("profile"))["wins"] == 1
    monkeypatch.setattr(storage.shutil, "disk_usage", lambda _: usage._replace(free=250_000_000))
    await eventually(lambda: not world.node.services.storage.is_nearly_full)
    await ada.ask("new_deal")


async def test_rooms_and_races_have_a_daily_allowance(make_world, redis_url, monkeypatch):
    monkeypatch.setattr(limits.ROOMS_AND_RACES, "burst", 2)
    world = await make_world(redis=redis_url, no_rate_limits=False)
    _, ada = await world.race("Ada", seed="42")
    elsewhere = await world.again(ada, await world.far_node())
    refusal = await elsewhere.attempt("create_room")
    assert refusal["code"] == "rate_limited"
    world.clock.advance(refusal["retry_after_ms"] / 1000)
    await elsewhere.ask("create_room")


async def test_a_deal_that_was_passed_over_goes_whole(world):
    _, ada = await world.race("Ada", max_players=1)
    await ada.ask("resign")
    await world.jobs_done()
    assert await with_replays_after(world, ada, 29) == [ada.game["id"]]
    await with_replays_after(world, ada, 2)
    assert (await ada.ask("history"))["total"] == 0
