"""Standings reach a crowd as changes, or as whole lists that never pile up."""

import json
from random import Random

from klondike_client import Client
from klondike_client.standings import StandingsReader
from klondike_engine import Game, Rules
from klondike_server.play import standings_feed
from tests.support.proxy import Proxy
from tests.support.wire import Wire, eventually
from tests.support.world import KNOWN_DEAL, KNOWN_LINE, deal, rows

CLASS = [f"Pupil {number}" for number in range(20)]


def lists_read(wire):
    reader = StandingsReader()
    return [each for frame in wire.frames if "standings" in (each := reader.whole(json.loads(frame)))]


async def test_changes_add_up_to_the_whole_list_whatever_happens(world):
    code, *racers = await world.race(*CLASS[:6], **KNOWN_DEAL)
    watcher = await world.player(standings_changes=True)
    await watcher.ask("join", code=code, spectate=True)
    judge, random = await world.player(), Random(1)
    games = {racer: Game(KNOWN_DEAL["seed"], Rules(**KNOWN_DEAL["rules"])) for racer in racers}

    async def agrees():
        return (
            lists_read(watcher)[-1]["standings"]
            == (await judge.ask("join", code=code, spectate=True))["standings"]
        )

    for turn in range(12):
        for racer, game in games.items():
            if game.can_undo and random.random() < 0.2:
                moves = [random.choice(["undo", "restart"])]
            else:
                moves = KNOWN_LINE[len(game.line) :][: random.randrange(1, 9)]
            for move in moves:
                game.play(move)
            await racer.play(moves)
            if random.random() < 0.2:  # a reply between two beats is the base of the next change
                await watcher.ask("join", code=code, spectate=True)
        if turn == 3:
            await racers[1].ask("rename", name="Renamed")
        if turn == 6:
            await (await world.player("Late")).ask("join", code=code)
        await eventually(agrees)
    await racers[2].ask("resign")
    await racers[3].play(KNOWN_LINE[len(games[racers[3]].line) :])
    await eventually(agrees)
    await racers[0].ask("end_race")
    await watcher.event("race_ended")
    await deal(racers[0])
    await eventually(agrees)
    assert not [event for event in watcher.events if event["type"] in ("standings", "room")]


async def test_a_move_or_a_lost_phone_costs_a_listener_little(one_world):
    code, first, second, *_ = await one_world.race(*CLASS, **KNOWN_DEAL)
    watcher = await one_world.player(standings_changes=True)
    await watcher.ask("join", code=code, spectate=True)
    await first.play(["draw"])
    assert (await watcher.event("standings_changed", lambda event: event["progress"]))["progress"] == [
        {"row": 0, "moves": 1}
    ]
    assert len(watcher.frames[-1]) < 120
    await second.close()
    await watcher.event("standings_changed", lambda event: "rows" in event and "room" in event)
    assert len(watcher.frames[-1]) < 1500


async def test_the_python_client_shows_whole_lists_and_the_released_events(one_world):
    code, ada = await one_world.race("Ada", **KNOWN_DEAL)
    async with Client(f"127.0.0.1:{one_world.node.port}", name="Bob") as bob:
        await bob.join(code)
        await ada.play(["draw"])
        event = await anext(each async for each in bob.events() if each.type != "room")
        assert (event.type, event.total, event.standings) == ("standings", 2, bob.standings)
        assert [(row.player.name, row.moves) for row in bob.standings] == [("Ada", 1), ("Bob", 0)]


async def test_a_daily_sends_changes_too(one_world):
    ada, bob = await one_world.player("Ada"), await one_world.player("Bob", standings_changes=True)
    for player in (bob, ada):
        await player.ask("join_daily")
        await player.ask("start")
    await ada.play(["draw"])
    await eventually(lambda: sorted(rows(lists_read(bob)[-1], "moves")) == [("Ada", 1), ("Bob", 0)])
    assert not [event for event in bob.events if event["type"] == "standings"]


async def test_a_slow_line_holds_one_list_at_most_and_then_gets_the_newest(one_world, monkeypatch):
    monkeypatch.setattr(standings_feed, "_LONGEST_WAIT_S", 0)
    code, mover, *_ = await one_world.race(*CLASS, **KNOWN_DEAL)
    async with Proxy(lambda: one_world.node.port) as line:
        slow = await (await Wire.open(line.port)).hello("Slow")
        await slow.ask("join", code=code, spectate=True)
        line.answering.clear()
        for count in range(1, 7):
            await mover.play(["draw"])
            await mover.event("standings", lambda event, count=count: event["standings"][0]["moves"] == count)
        line.answering.set()
        await eventually(lambda: lists_read(slow)[-1]["standings"][0]["moves"] == 6)
        assert [
            each["standings"][0]["moves"] for each in lists_read(slow) if each["type"] == "standings"
        ] == [1, 6]
        await slow.close()


async def test_long_whole_lists_are_spaced_out_and_the_last_still_comes(one_world):
    code, mover, *_ = await one_world.race(*CLASS, **KNOWN_DEAL)
    feed = one_world.mirror(one_world.node, code)._feed
    eager = await one_world.player(standings_changes=True)
    await eager.ask("join", code=code, spectate=True)
    await mover.play(["draw"])
    await mover.event("standings")
    assert feed.next_whole_at
    feed.next_whole_at = float("inf")
    await mover.play(["draw"])
    await eventually(lambda: lists_read(eager)[-1]["standings"][0]["moves"] == 2)
    await mover.ask("ping")
    assert not [event for event in mover.events if event["type"] == "standings"]
    feed.next_whole_at = 0
    assert (await mover.event("standings"))["standings"][0]["moves"] == 2
