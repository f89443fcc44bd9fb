"""A held win is ahead of nobody, and a computer finishes its run."""

import pytest

from klondike_server.matchmaking.limits import LONGEST_WAIT_S
from tests.support.clubs import give_up, open_deal, page_when, points, schedule
from tests.support.http import get
from tests.support.quick import quick_race, seated
from tests.support.wire import eventually
from tests.support.world import deal, rows


async def contest(world, kind):
    if kind == "quick":
        wires = await world.player("Script"), await world.player("Ada", await world.far_node())
        return (await quick_race(world, *wires))["code"], *wires
    code, *wires = await world.lobby(
        "Script", "Ada", finish_grace_s=10, series=2 if kind == "series" else None
    )
    if kind == "once listed":
        for name in ("Anyone", None):
            await wires[0].ask("list_room", name=name)
    await deal(*wires)
    return code, *wires


@pytest.mark.parametrize("kind", ["quick", "series", "once listed"])
async def test_a_held_win_takes_no_place_and_starts_no_grace_until_it_is_released(world, kind):
    code, script, ada = await contest(world, kind)
    await ada.play(["draw", "undo"])
    game = await world.win(script, 1.2)
    finished = await ada.event("player_finished")
    assert (finished["held"], finished["place"], "Awaiting review" in game["held_reason"]) == (True, 2, True)
    await world.win(ada, 400)
    assert rows(await ada.event("race_ended"), "place", "held") == [("Ada", 1, False), ("Script", 2, True)]
    await world.jobs_done()

    async def shown():
        room, past = await ada.ask("join", code=code), await ada.ask("race", code=code, race=1)
        assert rows(room, "place") == rows(past, "place")
        own_place = (await ada.ask("history"))["games"][0]["place"]
        return rows(room, "place"), own_place, [row.get("points") for row in room["standings"]]

    held = await shown()
    assert held == ([("Ada", 1), ("Script", 2)], 1, [2, 0] if kind == "series" else [None] * 2)
    action = await world.node.site.actions.take(None, "release", game["id"])
    assert await shown() == ([("Script", 1), ("Ada", 2)], 2, [2, 1] if kind == "series" else [None] * 2)
    await world.node.site.actions.undo(None, action.id)
    assert await shown() == held


async def test_a_release_during_the_race_gives_the_others_their_whole_grace(one_world):
    code, script, ada = await contest(one_world, "series")
    game = await one_world.win(script, 1.2)
    one_world.clock.advance(100)
    await one_world.node.site.actions.take(None, "release", game["id"])
    assert (await ada.ask("join", code=code))["game"]["ends_at"] == one_world.clock.now() + 10_000


async def test_a_held_win_wins_no_tournament_and_everyone_is_told(world, logs):
    script, ada, moderator = [await world.player(name) for name in ("Script", "Ada", "Moderator")]
    await world.node.site.actions.take(None, "appoint", moderator.id)
    cup = await schedule(world, ada, script, ada)
    key = (await ada.ask("stream_link", tournament=cup))["stream"]
    await open_deal(world, cup, 1, script, ada)
    game = await world.win(script, 1.2)
    await ada.event("standings", lambda event: rows(event, "held") == [("Ada", False), ("Script", True)])
    await give_up(ada)
    final = await page_when(ada, cup, lambda page: page["tournament"]["phase"] == "finished")
    assert points(final) == [("Ada", 1, 1), ("Script", 2, 0)]
    assert (final["standings"][1]["wins"], final["standings"][1]["results"][0]["held"]) == (0, True)
    assert [row["held"] for row in (await ada.ask("stream", stream=key))["rows"]] == [False, True]
    assert b"A win awaits review" in (await get(world, f"/t/{cup}"))[2]

    await moderator.event("notice", lambda event: "awaiting review: 1" in event["message"])
    await eventually(lambda: any("awaits review" in entry["event"] for entry in logs))
    assert b"klondike_held_wins 1.0" in (await get(world, "/metrics"))[2]
    assert game["id"] in await world.operate("held")
    await moderator.ask("moderate", action="release", target=game["id"])
    assert points(await ada.ask("tournament", tournament=cup)) == [("Script", 1, 2), ("Ada", 2, 1)]


@pytest.mark.parametrize("way_out", ["resign", "end_race"])
@pytest.mark.parametrize(("limit_s", "status"), [(1800, "won"), (30, "timed_out")])
async def test_giving_up_early_does_not_beat_a_ghost(one_world, way_out, limit_s, status):
    _, bob = await one_world.race("Bob")
    recorded = await one_world.win(bob, 100)
    await one_world.jobs_done()
    code, ada = await one_world.race("Ada", ghost=recorded["id"], time_limit_s=limit_s)
    await ada.play(["draw"])
    await ada.ask(way_out)
    ghost = next(row for row in (await ada.event("race_ended"))["standings"] if row["game"] is None)
    assert (ghost["status"], ghost["place"], ghost["face_down"] < 21) == (status, 1, True)
    (run,) = (await ada.ask("pacer_runs"))["runs"].values()
    assert run[-1][1] == ghost["foundation"] and run[-1][0] <= limit_s * 1000
    await one_world.jobs_done()
    assert (ghost["player"]["id"], status) in [
        (row["player"]["id"], row["status"])
        for row in (await ada.ask("race", code=code, race=1))["standings"]
    ]


@pytest.mark.parametrize("way_out", ["leave", "step_out"])
async def test_one_who_is_left_alone_in_a_countdown_gets_computers(world, way_out):
    ada, bob = await world.player("Ada"), await world.player("Bob", await world.far_node())
    for wire in (ada, bob):
        await wire.ask("quick_match")
    world.clock.advance(LONGEST_WAIT_S)
    code = (await seated(ada))["code"]
    await seated(bob)
    await bob.ask(way_out)
    await ada.event(
        "room", lambda event: any(row["away"] for row in event["standings"]) or len(event["standings"]) != 2
    )
    world.clock.advance(3)

    async def computers():
        return sum(row["player"]["bot"] for row in (await ada.ask("join", code=code))["standings"]) == 3

    await eventually(computers)
