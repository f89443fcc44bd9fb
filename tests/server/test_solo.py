import json

from tests.support.commands import klondike
from tests.support.world import KNOWN_DEAL, KNOWN_LINE, deal

ALONE = {"max_players": 1, "time_limit_s": None}


async def test_a_pause_stops_the_clock_and_outlasts_the_connection(world):
    code, ada = await world.race("Ada", **ALONE, **KNOWN_DEAL)
    world.clock.advance(5)
    assert (await ada.ask("pause"))["game"]["paused_at"] == world.clock.now()
    world.clock.advance(600)
    ada = await world.again(ada, await world.far_node())
    assert (await ada.ask("join", code=code))["game"]["paused_at"]
    assert await ada.refusal("move", move="draw") == "wrong_phase"
    game = (await ada.ask("pause", paused=False))["game"]
    assert (game["paused_ms"], game.get("paused_at")) == (600_000, None)
    world.clock.advance(55)
    assert (await ada.play(KNOWN_LINE))["time_ms"] == 60_000


async def test_only_an_unranked_game_alone_can_be_paused(one_world):
    _, ranked = await one_world.race("Ada", **ALONE)
    _, timed = await one_world.race("Bob", max_players=1, **KNOWN_DEAL)
    _, racing, _ = await one_world.race("Cy", "Di", time_limit_s=None, **KNOWN_DEAL)
    for player in (ranked, timed, racing):
        assert await player.refusal("pause") == "not_allowed"
    await ranked.ask("hint")
    await ranked.ask("pause")


async def test_a_game_names_the_move_to_redo_on_any_node(world):
    code, ada = await world.race("Ada", **ALONE, **KNOWN_DEAL)
    assert (await ada.play([*KNOWN_LINE[:5], "undo", "undo"]))["redo"] == KNOWN_LINE[3]
    ada = await world.again(ada, await world.far_node())
    assert (await ada.ask("join", code=code))["game"]["redo"] == KNOWN_LINE[3]
    assert "redo" not in await ada.play(KNOWN_LINE[3:5])


async def test_restart_in_a_retry_goes_to_the_retrys_position(world, tmp_path):
    _, ada = await world.race("Ada", **ALONE, **KNOWN_DEAL)
    first = await ada.play(KNOWN_LINE[:20])
    await ada.ask("resign")
    await ada.event("race_ended")
    await ada.ask("create_room", retry={"game": first["id"], "index": 10}, countdown_s=0, **ALONE)
    await deal(ada)
    assert await ada.refusal("move", move="restart") == "illegal_move"
    for astray in (KNOWN_LINE[10:15], ["undo"] * 4):
        assert (await ada.play([*astray, "restart"]))["board"] == ada.game["board"]
    assert (await ada.play(KNOWN_LINE[10:]))["status"] == "won"
    await ada.event("race_ended")
    (tmp_path / "retry.json").write_text(json.dumps(await ada.ask("replay", game=ada.game["id"])))
    assert "Valid: won" in await klondike("verify", tmp_path / "retry.json")
