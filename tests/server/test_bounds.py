"""What is kept of a player's games, and how much."""

from klondike_server.games import keys as game_keys
from klondike_server.races import limits
from klondike_server.records import history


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


async def is_kept(world, game):
    return await world.ttl_of(game_keys.moves(game)) is None


async def test_a_resigned_ranked_game_is_kept_and_a_struck_unranked_one_still_expires(world):
    ada = await world.player("Ada")
    assert await is_kept(world, await finished(world, ada))
    unranked = await finished(world, ada, seed="42")
    await world.node.services.games.set_struck(unranked, True)
    await world.jobs_done()
    assert all(
        [await world.ttl_of(key(unranked)) for key in (game_keys.game, game_keys.progress, game_keys.moves)]
    )


async def test_past_the_limit_only_a_best_time_is_kept(world, monkeypatch):
    monkeypatch.setattr(history, "KEPT_GAMES", 1)
    ada = await world.player("Ada")
    games = [await finished(world, ada, win_after_s=seconds) for seconds in (200, None, 300, 100)]
    assert [await is_kept(world, game) for game in games] == [True, False, False, True]
    assert (await ada.ask("leaderboard", board="fastest"))["you"]["game"] == games[-1]


async def test_a_padded_game_is_not_kept(one_world, monkeypatch):
    monkeypatch.setattr(history, "KEPT_MOVES", 1)
    assert not await is_kept(one_world, await finished(one_world, await one_world.player("Ada")))


async def test_the_oldest_passing_games_make_way(world, monkeypatch):
    monkeypatch.setattr(history, "PASSING_GAMES", 2)
    ada = await world.player("Ada")
    games = [await finished(world, ada, seed="42") for _ in range(4)]
    replies = [(await ada.attempt("replay", game=game)).get("code") for game in games]
    assert replies == ["not_found", "not_found", None, None]
    assert [game["game"] for game in (await ada.ask("profile"))["recent"]] == games[:1:-1]


async def test_rooms_and_races_have_a_daily_allowance(make_world, redis_url, monkeypatch):
    monkeypatch.setattr(limits.ROOMS_AND_RACES, "burst", 2)
    world = await make_world(redis=redis_url, no_rate_limits=False)
    _, ada = await world.race("Ada", seed="42")
    elsewhere = await world.again(ada, await world.far_node())
    refusal = await elsewhere.attempt("create_room")
    assert refusal["code"] == "rate_limited"
    world.clock.advance(refusal["retry_after_ms"] / 1000)
    await elsewhere.ask("create_room")
