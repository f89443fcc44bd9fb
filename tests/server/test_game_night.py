import pytest

from klondike_engine import Rules
from klondike_server.races.timelines import computer_run
from tests.support.world import KNOWN_DEAL, KNOWN_LINE, deal, rows


async def test_a_ghost_runs_by_the_clock_even_across_a_restart(world):
    _, ada = await world.race("Ada", **KNOWN_DEAL)
    world.clock.advance(30)
    halfway = sum((await ada.play(KNOWN_LINE[:-20]))["board"]["foundations"].values())
    world.clock.advance(30)
    await ada.play(KNOWN_LINE[-20:])

    code, bob = await world.race("Bob", ghost=ada.game["id"])
    assert bob.game["board"] == ada.game["board"]
    world.clock.advance(30)
    await bob.event("standings", lambda event: rows(event, "foundation")[0] == ("Ada (ghost)", halfway))
    await world.restart()
    bob = await world.again(bob)
    snapshot = await bob.ask("join", code=code)
    assert (rows(snapshot, "foundation")[0], snapshot["room"]["ranked"]) == (("Ada (ghost)", halfway), False)
    world.clock.advance(30)
    assert (await bob.event("player_finished"))["time_ms"] == 60_000
    world.clock.advance(1)
    await bob.play(KNOWN_LINE)
    assert rows(await bob.event("race_ended"), "place") == [("Ada (ghost)", 1), ("Bob", 2)]


async def test_a_computer_plays_each_deal_and_is_placed_by_its_whole_run(world):
    code, ada = await world.lobby("Ada")
    await ada.ask("add_computer", level="hard")
    computer = (await ada.ask("join", code=code))["standings"][1]
    assert (computer["player"]["bot"], computer["status"]) == (True, "waiting")
    for seed in ("oracle-3", "oracle-2"):
        await ada.ask("configure", seed=seed)
        await deal(ada)
        ada.events.clear()
        world.clock.advance(20)
        await ada.event("standings", lambda event: dict(rows(event, "moves"))["Computer (hard)"] > 0)
        await ada.ask("resign")
        assert dict(rows(await ada.event("race_ended"), "status"))["Computer (hard)"] in ("won", "resigned")
    await ada.ask("remove_player", player=computer["player"]["id"])
    await deal(ada)
    assert rows(await ada.ask("join", code=code)) == [("Ada",)]


def test_computer_levels_differ_and_keep_a_human_pace():
    wins = {}
    for level in ("easy", "medium", "hard"):
        ends = [computer_run(str(seed), Rules(), level, "c").frames[-1][1] for seed in range(8)]
        wins[level] = [end.time_ms for end in ends if end.time_ms]
    assert len(wins["easy"]) < len(wins["medium"])
    assert 45_000 < min(wins["hard"]) < min(wins["medium"])


async def test_a_series_keeps_points_and_then_begins_anew(world):
    code, ada, bob = await world.lobby("Ada", "Bob", series=2)
    for winner, loser, points in [(ada, bob, {"Ada": 2, "Bob": 0}), (bob, ada, {"Ada": 2, "Bob": 2})]:
        await deal(ada, bob)
        await world.win(winner)
        await loser.ask("resign")
        assert dict(rows(await ada.event("race_ended"), "points")) == points
    assert (await ada.ask("join", code=code))["room"]["series"] == {"deals": 2, "played": 2}
    await deal(ada, bob)
    assert rows(await ada.ask("join", code=code), "points") == [("Ada", 0), ("Bob", 0)]


async def test_chat_reaches_the_room_and_its_history_is_bounded(world):
    code, ada, bob = await world.lobby("Ada", "Bob")
    for number in range(55):
        await ada.ask("chat", text=f"\x1bline {number}")
    assert (await bob.event("chat"))["text"] == "line 0"
    assert await ada.refusal("chat", text="x" * 301) == "bad_request"
    await world.restart()
    history = (await (await world.again(bob)).ask("join", code=code))["chat"]
    assert [line["text"] for line in history] == [f"line {number}" for number in range(5, 55)]


async def test_a_player_who_is_done_may_watch_until_the_next_race(world):
    _, ada, bob = await world.race("Ada", "Bob")
    assert await bob.refusal("watch", player=ada.id) == "not_allowed"
    await bob.ask("resign")
    await bob.ask("watch", player=ada.id)
    board = (await ada.play(["draw"]))["board"]
    await bob.event("board", lambda event: event["board"] == board)
    await ada.ask("resign")
    await deal(ada, bob)
    bob.events.clear()
    await ada.play(["draw", "draw"])
    await bob.event("standings", lambda event: ("Ada", 2) in rows(event, "moves"))
    await bob.ask("ping")
    assert not [event for event in bob.events if event["type"] == "board"]


@pytest.mark.parametrize("open_boards", [False, True])
async def test_a_spectator_sees_boards_only_if_the_host_allows(world, open_boards):
    code, ada = await world.race("Ada", open_boards=open_boards)
    eve = await world.player("Eve", await world.far_node())
    snapshot = await eve.ask("join", code=code, spectate=True)
    assert (snapshot["game"], rows(snapshot), snapshot["room"]["ranked"]) == (
        None,
        [("Ada",)],
        not open_boards,
    )
    assert (await eve.attempt("watch", player=ada.id))["type"] == ("ok" if open_boards else "error")
    assert await eve.refusal("chat", text="the Ace is under the King") == "not_in_room"
    await ada.play(["draw"])
    await eve.event("standings")
    await eve.ask("leave")


async def test_joining_late_to_resign_opens_no_boards(one_world):
    code, ada = await one_world.race("Ada")
    eve = await one_world.player("Eve")
    await eve.ask("join", code=code)
    await eve.ask("resign")
    assert await eve.refusal("watch", player=ada.id) == "not_allowed"
