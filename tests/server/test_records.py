import pytest

from klondike_server.games import keys as game_keys
from klondike_server.players import keys as player_keys
from klondike_server.races import keys as race_keys
from klondike_server.runtime import retention
from klondike_server.store import StoreUnavailableError
from tests.support.wire import eventually
from tests.support.world import KNOWN_DEAL, KNOWN_LINE, deal, rows


async def solo_win(world, player, seconds, **settings):
    await player.ask("create_room", **{"max_players": 1, "countdown_s": 0, **settings})
    await deal(player)
    game = await world.win(player, seconds)
    await world.jobs_done()
    return game


async def duel(world, **settings):
    _, ada, bob = await world.race("Ada", "Bob", **settings)
    await world.win(ada)
    return ada, bob


async def test_fastest_wins_keep_each_players_best_and_share_places(world):
    ada, bob, cy = [await world.player(name) for name in ("Ada", "Bob", "Cy")]
    for player, seconds in [(ada, 90), (ada, 70), (ada, 80), (bob, 70), (cy, 100)]:
        await solo_win(world, player, seconds)
    await world.restart()
    cy = await world.again(cy)
    board = await cy.ask("leaderboard", board="fastest", offset=1, limit=5)
    assert [row[1:] for row in rows(board, "place", "time_ms")] == [(1, 70_000), (3, 100_000)]
    assert (board["total"], board["you"]["place"]) == (3, 3)
    assert (await cy.ask("leaderboard", board="fastest", draw=3))["total"] == 0
    assert (await cy.ask("leaderboard", board="fastest_week"))["total"] == 3
    world.clock.advance(7 * 86_400)
    assert (await cy.ask("leaderboard", board="fastest_week"))["total"] == 0
    profile = await cy.ask("profile", player=ada.id)
    assert (profile["games"], profile["wins"], profile["draws"][0]["best_time_ms"]) == (3, 3, 70_000)
    assert [game["time_ms"] for game in profile["recent"]] == [80_000, 70_000, 90_000]


@pytest.mark.parametrize(
    "settings",
    [
        {"difficulty": "easy"},
        KNOWN_DEAL,
        {"rules": {"scoring": "vegas"}},
        {"open_boards": True},
    ],
    ids=str,
)
async def test_what_does_not_count_is_on_no_board(one_world, settings):
    ada = await one_world.player("Ada")
    await solo_win(one_world, ada, 60, **settings)
    assert (await ada.ask("leaderboard", board="fastest"))["total"] == 0


async def test_only_players_with_a_result_and_solo_deals_stay_live_for_good(world):
    _, guest = await world.lobby("Guest")
    _, solo = await world.race("Solo", max_players=1, time_limit_s=None)
    winner = await world.player("Winner")
    await solo_win(world, winner, 60)
    kept = {info.key async for info in world.node.store.scan() if info.ttl_ms is None}
    assert {
        player_keys.player(winner.id),
        player_keys.player(solo.id),
        game_keys.game(solo.game["id"]),
    } <= kept
    assert [key for key in kept if guest.id in key] == []
    assert len([key for key in kept if "}room:" in key]) == 1


async def test_a_race_without_a_limit_is_not_kept_for_ever(one_world):
    code, ada, _ = await one_world.race("Ada", "Bob", time_limit_s=None)
    one_world.clock.advance(retention.ABANDONED_RACE_MS / 1000)
    await ada.event("race_ended")
    assert await one_world.ttl_of(race_keys.room(code))


async def test_a_race_moves_ratings_and_watchers_hear_of_it(world):
    watcher = await world.player("Watcher", await world.far_node())
    await watcher.ask("leaderboard", board="rating", watch=True)
    _, bob = await duel(world)
    await bob.ask("resign")
    (ada, bob) = (await watcher.event("leaderboard", lambda event: len(event["entries"]) == 2))["entries"]
    assert (ada["player"]["name"], ada["races"], bob["races"]) == ("Ada", 1, 1)
    assert ada["rating"] > 1000 > bob["rating"]


@pytest.mark.parametrize("lost_answer", range(1, 9))
async def test_a_result_counts_once_wherever_its_recording_breaks_off(
    make_world, tmp_path, monkeypatch, lost_answer
):
    world = await make_world(data_dir=tmp_path, heartbeat_s=60)
    ada, bob = await duel(world)
    await ada.ask("ping")
    commit, commits = world.node.store.commit, []

    async def apply_then_die(parts):
        commits.append(parts)
        applied = len(commits) <= lost_answer and await commit(parts)
        if len(commits) >= lost_answer:
            raise StoreUnavailableError("the node died")
        return applied

    monkeypatch.setattr(world.node.store, "commit", apply_then_die)
    await bob.attempt("resign")
    await eventually(lambda: len(commits) >= lost_answer)
    await world.restart()
    await world.jobs_done()
    ada = await world.again(ada)
    profile = await ada.ask("profile")
    assert (profile["games"], profile["wins"], len(profile["recent"]), profile["draws"][0]["races"]) == (
        1,
        1,
        1,
        1,
    )
    assert rows(await ada.ask("leaderboard", board="rating"), "races") == [("Ada", 1), ("Bob", 1)]
    assert (await ada.ask("leaderboard", board="fastest"))["total"] == 1


async def test_bots_and_superhuman_wins_stay_off_the_peoples_boards(one_world):
    bot, flash = await one_world.player("Bot", bot=True), await one_world.player("Flash")
    assert not (await solo_win(one_world, bot, 1))["held"]
    assert (await solo_win(one_world, flash, 1))["held"]
    assert (await flash.ask("leaderboard", board="fastest"))["total"] == 0
    assert rows(await flash.ask("leaderboard", board="fastest", bots=True)) == [("Bot",)]
    assert (await one_world.player(token=bot.token, bot=False)).welcome["player"]["bot"]


async def test_a_player_can_rename_move_and_delete(world):
    ada = await world.player("Ada")
    game = await solo_win(world, ada, 60)
    await ada.ask("rename", name="Countess")
    assert rows(await ada.ask("leaderboard", board="fastest")) == [("Countess",)]

    stale = (await ada.ask("link_code"))["link_code"]
    world.clock.advance(600)
    code = (await ada.ask("link_code"))["link_code"]
    phone = await world.player(link_code=f"{code[:4]}-{code[4:]}".lower(), node=await world.far_node())
    assert phone.id == ada.id and phone.token != ada.token
    stranger = await world.connect()
    assert [await stranger.refusal("hello", protocol=1, link_code=c) for c in (stale, code)] == [
        "not_found"
    ] * 2

    await phone.ask("delete_player")
    await phone.hello("Someone else")
    assert await stranger.refusal("hello", protocol=1, token=ada.token) == "bad_token"
    assert (await phone.ask("leaderboard", board="fastest"))["total"] == 0
    assert await phone.refusal("replay", game=game["id"]) == "not_found"
    assert [
        info async for info in world.node.store.scan() if ada.id in info.key and info.ttl_ms is None
    ] == []


async def test_the_operator_can_remove_a_result_or_a_player(world):
    ada = await world.player("Ada")
    await solo_win(world, ada, 80)
    assert "Removed Ada's game" in await world.operate(
        "remove-result", (await solo_win(world, ada, 20))["id"]
    )
    assert rows(await ada.ask("leaderboard", board="fastest"), "time_ms") == [("Ada", 80_000)]
    assert await world.operate("remove-player", ada.id) == "Deleted Ada.\n"
    assert (await ada.event("signed_out"))["reason"] == "deleted"
    assert (await (await world.player()).ask("leaderboard", board="fastest"))["total"] == 0


async def test_a_replay_of_a_given_seed_does_not_wait_for_the_others(one_world):
    _, ada, bob = await one_world.race("Ada", "Bob", **KNOWN_DEAL)
    await ada.play(KNOWN_LINE)
    await bob.ask("resign")
    assert (await ada.ask("replay", game=bob.game["id"]))["result"]["place"] == 2
