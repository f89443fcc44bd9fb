"""Splits, personal bests, and the record against each rival."""

from tests.support.world import deal


def record(debrief):
    return [(each["player"]["name"], each["won"], each["lost"], each["tied"]) for each in debrief["rivals"]]


async def win_against(world, winner, loser, after_s):
    await loser.ask("move", move="draw")
    game = await world.win(winner, after_s)
    await loser.ask("resign")
    for wire in (winner, loser):
        await wire.event("race_ended")
    return game


async def test_a_debrief_has_splits_a_personal_best_and_the_record_so_far(world, tmp_path):
    _, ada, bob, idle = await world.race("Ada", "Bob", "Idle")
    assert await ada.refusal("debrief") == "wrong_phase"
    await idle.ask("leave")
    await win_against(world, ada, bob, 90)
    first, losers = await ada.ask("debrief"), await bob.ask("debrief")
    times = [split["own_ms"] for split in first["splits"]]
    assert times == sorted(set(times)) and times[-1] == 90_000
    assert [(split["own_ms"], split["rival_ms"]) for split in losers["splits"]] == [
        (None, ms) for ms in times
    ]
    assert (first["personal_best"], first["previous_best_ms"], losers["personal_best"]) == (True, None, False)
    assert (losers["against"]["name"], record(first), record(losers)) == (
        "Ada",
        [("Bob", 1, 0, 0)],
        [("Ada", 0, 1, 0)],
    )

    for after_s, is_best in ((100, False), (80, True)):
        await world.jobs_done()
        await deal(ada, bob)
        game = await win_against(world, ada, bob, after_s)
        later = await ada.ask("debrief")
        assert (later["personal_best"], later["previous_best_ms"]) == (is_best, 90_000)
    await world.jobs_done()
    assert record(await ada.ask("debrief")) == [("Bob", 3, 0, 0)]

    actions = world.node.site.actions
    strike = await actions.take(None, "strike", game["id"])
    assert (record(await bob.ask("debrief")), (await ada.ask("debrief"))["personal_best"]) == (
        [("Ada", 1, 2, 0)],
        False,
    )
    await actions.undo(None, strike.id)
    await world.jobs_done()
    assert record(await bob.ask("debrief")) == [("Ada", 0, 3, 0)]
    assert (await bob.ask("my_data", cursor="rivals"))["items"][0]["record"]["lost"] == 3
    await ada.ask("delete_player")
    await world.jobs_done()
    assert f"rivalries:{ada.id}" not in await world.export(tmp_path / "backup")
    assert (await bob.ask("debrief"))["against"]["name"] == "Former player"


async def test_splits_are_taken_against_a_computer_too(one_world):
    _, ada = await one_world.lobby("Ada", seed="42")
    await ada.ask("add_computer", level="hard")
    await deal(ada)
    one_world.clock.advance(600)
    await ada.ask("resign")
    await ada.event("race_ended")
    debrief = await ada.ask("debrief")
    assert all(split["rival_ms"] for split in debrief["splits"]) and debrief["rivals"] == []
