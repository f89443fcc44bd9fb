import asyncio
from datetime import date

import pytest

from klondike_engine import commitment
from klondike_server.heats import leaders
from klondike_server.records.queries import runs_of_days
from klondike_server.runtime.calendar import Calendar
from klondike_server.runtime.clock import HOUR
from tests.support.clock import ManualClock, instant
from tests.support.commands import klondike
from tests.support.wire import eventually
from tests.support.world import deal, rows


async def attempt(world, name, node=None, **fields):
    player = await world.player(name, node, **fields)
    player.room = (await player.ask("join_daily"))["room"]
    await deal(player)
    return player


async def test_every_node_deals_the_same_secret_daily(world):
    far = await world.far_node()
    ada, bob = await asyncio.gather(attempt(world, "Ada"), attempt(world, "Bob", far))
    assert ada.game["board"] == bob.game["board"] and ada.room == bob.room
    assert (ada.room["date"], ada.room["next_at"]) == ("2027-01-06", instant("2027-01-07T00:00Z"))
    assert (ada.room["kind"], ada.room["host"], ada.room["seed"]) == ("daily", None, None)
    assert (await ada.ask("join_daily", draw=3))["room"]["commitment"] != ada.room["commitment"]
    await world.restart()
    assert (await (await world.again(bob)).ask("join", code=bob.room["code"]))["game"] == bob.game


async def test_the_room_is_live_and_its_board_ranks_ended_attempts(world):
    ada, bob = await attempt(world, "Ada"), await attempt(world, "Bob", await world.far_node())
    await world.win(ada, after_s=90)
    assert (await bob.event("player_finished"))["time_ms"] == 90_000
    leaders = await bob.event(
        "standings", lambda event: rows(event, "status") == [("Ada", "won"), ("Bob", "playing")]
    )
    assert leaders["total"] == 2
    board = await bob.ask("leaderboard", board="daily")
    assert (rows(board, "place"), board["you"]) == ([("Ada", 1)], None)
    await bob.ask("leave")
    assert (await bob.ask("leaderboard", board="daily"))["you"]["place"] == 2
    assert (await ada.ask("daily"))["share"].startswith(
        "Klondike Race daily 2027-01-06, draw 1\n🟩🟩🟩🟩🟩🟩🟩🟩🟩🟩 won in 1:30"
    )


async def test_there_is_one_attempt_and_its_hour_runs_while_away(world):
    ada = await attempt(world, "Ada")
    assert await ada.refusal("start") == "wrong_phase"
    for request, fields in [("hint", {}), ("chat", {"text": "hi"}), ("watch", {"player": ada.id})]:
        assert await ada.refusal(request, **fields) == "not_allowed"
    back = await world.again(ada, await world.far_node())
    assert [game["date"] for game in back.welcome["games"]] == ["2027-01-06"]
    await back.ask("join_daily")
    assert (await ada.event("removed"))["reason"] == "replaced"
    world.clock.advance(3600)
    assert await back.refusal("move", move="draw") == "wrong_phase"
    assert (await back.event("room"))["game"]["status"] == "timed_out"
    await world.jobs_done()  # the player may hear of it before it is counted
    assert rows(await back.ask("leaderboard", board="daily"), "status") == [("Ada", "timed_out")]
    assert await back.refusal("start") == "wrong_phase"


async def test_midnight_rolls_the_idle_over_and_an_attempt_keeps_its_date(world):
    world.clock.set(instant("2027-01-06T23:58Z"))
    ada, idle = await attempt(world, "Ada"), await world.player("Idle")
    await idle.ask("join_daily")
    world.clock.advance(120)
    assert (await ada.event("new_day"))["date"] == "2027-01-07"
    assert (await idle.event("room"))["room"]["date"] == "2027-01-07"
    await deal(idle)
    assert (await ada.ask("join_daily"))["room"]["date"] == "2027-01-06"
    await world.win(ada)
    assert rows(await ada.ask("leaderboard", board="daily", date="2027-01-06")) == [("Ada",)]
    assert (await ada.ask("leaderboard", board="daily"))["total"] == 0

    world.clock.set(instant("2027-01-07T01:00Z") - 1)
    assert await idle.refusal("replay", game=ada.game["id"]) == "wrong_phase"
    assert await idle.refusal("create_room", ghost=ada.game["id"]) == "wrong_phase"
    assert (await idle.ask("archive"))["days"] == []
    assert (await idle.ask("daily", date="2027-01-06"))["seed"] is None
    world.clock.advance(0.001)
    (day,) = (await idle.ask("archive"))["days"]
    assert (await idle.ask("daily", date="2027-01-06"))["seed"] == day["seed"]
    assert (day["date"], commitment(day["seed"])) == ("2027-01-06", ada.room["commitment"])
    assert (await idle.ask("replay", game=ada.game["id"]))["seed"] == day["seed"]
    assert not (await idle.ask("create_room", seed=day["seed"]))["room"]["ranked"]


async def test_a_streak_follows_the_operators_dates_through_daylight_saving(make_world, tmp_path):
    world = await make_world(data_dir=tmp_path, timezone="Europe/Paris")
    ada = await world.player("Ada")
    for local in ("2027-03-27T23:59+01:00", "2027-03-28T12:00+02:00", "2027-03-29T00:01+02:00"):
        await ada.ask("create_room", winnable=False)
        world.clock.set(instant(local))
        assert (await ada.ask("join_daily"))["room"]["date"] == local[:10]
        await deal(ada)
        await world.win(ada, after_s=120)
    assert (await ada.ask("daily"))["streak"] == 3
    world.clock.set(instant("2027-03-31T00:00+02:00"))
    profile = await ada.ask("profile")
    assert (profile["streak"], profile["best_streak"]) == (0, 3)


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("Europe/Paris", "2027-03-28", 23),
        ("Europe/Paris", "2027-10-31", 25),
        ("America/Santiago", "2027-09-05", 23),
    ],
)
def test_a_day_begins_exactly_when_its_date_does(zone, day, hours):
    calendar, day = Calendar(None, ManualClock(), zone), date.fromisoformat(day)
    begins, ends = calendar.bounds(day)
    assert ends - begins == hours * HOUR
    assert (
        calendar.date_at(begins - 1)
        < calendar.date_at(begins)
        == calendar.date_at(ends - 1)
        < calendar.date_at(ends)
    )


def test_a_streak_lives_until_a_whole_day_is_missed():
    assert [runs_of_days({1, 2, 3, 5, 6}, today) for today in (6, 7, 8)] == [(2, 3), (2, 3), (0, 3)]


async def test_a_crowd_costs_each_listener_no_more(make_world, redis_url, monkeypatch):
    monkeypatch.setattr(leaders, "LEADERS", 3)
    world = await make_world(redis=redis_url, heartbeat_s=60)
    listener = await world.player()
    await listener.ask("join_daily")
    crowd = [await attempt(world, f"Player {number}") for number in range(6)]
    for player in crowd:
        await world.win(player)
        await player.event("player_finished", lambda event, player=player: event["player"]["id"] == player.id)
    await world.mirror(world.node, crowd[0].room["code"]).beat()
    await eventually(lambda: listener.events[-1]["type"] == "standings")
    assert [event["type"] for event in listener.events] == ["player_finished"] * 3 + ["standings"]
    assert (len(listener.events[-1]["standings"]), listener.events[-1]["total"]) == (3, 6)


async def test_watching_the_daily_leaves_ones_attempt_alone(one_world):
    ada = await attempt(one_world, "Ada")
    watcher = await one_world.again(ada)
    assert (await watcher.ask("join", code=ada.room["code"], spectate=True))["game"] is None
    assert await watcher.refusal("start") == "not_in_room"
    await one_world.win(ada)
    await watcher.event("player_finished")
    await one_world.node.site.attempts.conclude(ada.game["id"])  # the job may run again
    await watcher.event("standings", lambda event: rows(event, "status") == [("Ada", "won")])
    assert not [event for event in watcher.events if event["type"] == "player_finished"]


async def test_an_earlier_day_is_shared_with_the_streak_that_it_had(one_world):
    ada, dates = await one_world.player("Ada"), []
    for _ in range(3):
        dates.append((await ada.ask("join_daily"))["room"]["date"])
        await ada.ask("start")
        await one_world.win(ada)
        await one_world.jobs_done()
        await ada.ask("step_out")
        one_world.clock.advance(86_400)
    shares = [(await ada.ask("daily", date=date))["share"] for date in dates]
    assert [share.splitlines()[2:] for share in shares] == [[], ["🔥 2-day streak"], ["🔥 3-day streak"]]
    printed = await klondike("daily", "--date", dates[0], "--server", f"127.0.0.1:{one_world.node.port}")
    assert "Par is" in printed and "Ada" in printed
