import asyncio
import json
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import redis
from websockets.exceptions import ConnectionClosed

from klondike_client import Client
from klondike_server.games import keys as game_keys
from klondike_server.store import StoreUnavailableError, ops
from tests.support.http import answers, fetch
from tests.support.processes import NodeProcess, RedisServer
from tests.support.wire import Wire, eventually
from tests.support.world import KNOWN_DEAL, KNOWN_LINE, rows

OUTAGES = {
    "down": (lambda server, _: server.kill(), lambda server, _: server.start()),
    "hung": (
        lambda server, _: server.popen.send_signal(signal.SIGSTOP),
        lambda server, _: server.popen.send_signal(signal.SIGCONT),
    ),
    "full": (
        lambda _, admin: admin.config_set("maxmemory", 1),
        lambda _, admin: admin.config_set("maxmemory", 0),
    ),
    "read-only": (
        lambda _, admin: admin.replicaof("127.0.0.1", 1),
        lambda _, admin: admin.replicaof("NO", "ONE"),
    ),
}


@pytest.mark.parametrize("outage", OUTAGES)
async def test_play_pauses_while_the_store_is_out_and_resumes_by_itself(make_world, tmp_path, outage):
    begin, end = OUTAGES[outage]
    with RedisServer(tmp_path, "--appendonly", "yes", "--appendfsync", "always") as server:
        world = await make_world(redis=server.url)
        _, ada, bob = await world.race("Ada", "Bob")
        await ada.play(["draw"])
        begin(server, admin := redis.Redis(port=server.port))
        assert await ada.refusal("move", move="draw", seq=1) == "unavailable"
        await eventually(lambda: answers(world.node.port, "/readyz", 503))
        assert await answers(world.node.port, "/healthz", 200)
        await ada.ask("ping")

        await asyncio.to_thread(end, server, admin)
        for node in world.nodes:
            await eventually(lambda node=node: answers(node.port, "/readyz", 200))
        assert (await ada.ask("move", move="draw", seq=1))["game"]["seq"] == 2
        await bob.event("standings", lambda event: ("Ada", 2) in rows(event, "moves"))
        assert len(await world.node.store.read_log(game_keys.moves(ada.game["id"]))) == 2


async def test_a_node_that_missed_news_catches_up(one_world, redis_url, monkeypatch):
    code, ada, bob = await one_world.race("Ada", "Bob", **KNOWN_DEAL)
    await bob.ask("resign")
    with monkeypatch.context() as deaf:
        deaf.setattr(one_world.mirror(one_world.nodes[1], code), "hear", lambda news: None)
        await ada.ask("chat", text="missed")
        await ada.play(KNOWN_LINE)
        await ada.event("race_ended")
        redis.from_url(redis_url).client_kill_filter(_type="pubsub")
        for kind in ("player_finished", "chat", "race_ended"):
            await bob.event(kind)


async def test_play_goes_on_from_the_store_after_a_failover_that_lost_writes(one_world, redis_url):
    code, ada = await one_world.race("Ada")
    await ada.play(["draw"])
    admin = redis.from_url(redis_url)
    replica = {key: admin.dump(key) for key in admin.scan_iter()}
    await (await one_world.player("Bob", await one_world.far_node())).ask("join", code=code)
    await ada.play(["draw", "draw"])
    for key, value in replica.items():
        admin.restore(key, 0, value, replace=True)
    reply = await ada.attempt("move", move="draw", seq=3)
    assert (reply["code"], reply["game"]["seq"]) == ("out_of_sync", 1)
    await ada.ask("move", move="draw", seq=1)
    assert rows(await ada.ask("join", code=code), "moves") == [("Ada", 2)]


@pytest.mark.parametrize("hears_of_the_gap", [False, True])
async def test_a_win_that_a_failover_lost_gives_way_to_its_retry(one_world, redis_url, hears_of_the_gap):
    code, ada, bob = await one_world.race("Ada", "Bob", **KNOWN_DEAL, finish_grace_s=None)
    await ada.play(KNOWN_LINE[:-1])
    admin = redis.from_url(redis_url)
    game = ada.game["id"]
    replica = {key: admin.dump(key) for key in (game_keys.progress(game), game_keys.moves(game))}
    one_world.clock.advance(100)
    await ada.play(KNOWN_LINE[-1:])
    await bob.event("standings", lambda event: ("Ada", 100_000) in rows(event, "time_ms"))
    await ada.ask("ping")
    for key, value in replica.items():
        admin.restore(key, 0, value, replace=True)
    one_world.clock.advance(2)
    await ada.ask("join", code=code)
    await ada.play(KNOWN_LINE[-1:])
    if hears_of_the_gap:
        admin.client_kill_filter(_type="pubsub")
        await bob.event("standings", lambda event: ("Ada", 102_000) in rows(event, "time_ms"))
    await ada.ask("end_race")
    assert rows(await bob.event("race_ended"), "time_ms") == [("Ada", 102_000), ("Bob", None)]
    assert [event for event in bob.events if event["type"] == "player_finished"][1:] == []


async def test_a_race_does_not_end_on_a_win_that_a_failover_takes_meanwhile(
    one_world, redis_url, monkeypatch
):
    code, ada, bob = await one_world.race("Ada", "Bob", **KNOWN_DEAL, finish_grace_s=None)
    await ada.play(KNOWN_LINE[:-1])
    admin, key = redis.from_url(redis_url), game_keys.progress(ada.game["id"])
    replica = admin.get(key)
    await ada.play(KNOWN_LINE[-1:])
    await ada.ask("ping")
    rooms = one_world.mirror(one_world.nodes[1], code).rooms
    read = rooms.progress_in

    async def read_then_fail_over(race):
        progress = await read(race)
        admin.set(key, replica)
        return progress

    monkeypatch.setattr(rooms, "progress_in", read_then_fail_over)
    await bob.ask("resign")
    await bob.ask("ping")
    assert (await ada.ask("join", code=code))["room"]["phase"] == "racing"


@pytest.mark.parametrize("since", [["3S t2"], ["3S t2", "draw", "draw"]])
async def test_a_watched_board_drops_moves_that_a_failover_lost(one_world, redis_url, since):
    code, ada, bob = await one_world.race("Ada", "Bob", seed="42")
    await bob.ask("resign")
    await bob.ask("watch", player=ada.id)
    await ada.play(["draw"])
    admin, game = redis.from_url(redis_url), ada.game["id"]
    replica = {key: admin.dump(key) for key in (game_keys.progress(game), game_keys.moves(game))}
    await ada.play(["draw", "draw"])
    await bob.event("board", lambda event: event["moves"] == 3)
    for key, value in replica.items():
        admin.restore(key, 0, value, replace=True)
    await ada.ask("join", code=code)
    board = (await ada.play(since))["board"]
    admin.client_kill_filter(_type="pubsub")
    await bob.event("board", lambda event: event["board"] == board)


async def test_sigterm_drains(tmp_path, redis_url):
    with NodeProcess(
        tmp_path, "--redis", redis_url, "--no-rate-limits", env={"KLONDIKE_DRAIN_S": "4"}
    ) as node:
        ada = await (await Wire.open(node.port)).hello("Ada")
        await ada.ask("create_room", countdown_s=0, seed="a secret")
        await ada.ask("start")
        game = (await ada.event("dealt"))["game"]
        node.popen.terminate()
        await eventually(lambda: answers(node.port, "/readyz", 503))
        acknowledged = 0
        with suppress(ConnectionResetError, ConnectionClosed):
            while True:
                acknowledged = (await ada.ask("move", move="draw"))["game"]["seq"]
                await asyncio.sleep(0.002)  # flat out, a fast machine reaches a game's last move first
        await ada.reader
        assert (ada.websocket.close_code, await asyncio.to_thread(node.popen.wait)) == (1012, 0)
    assert redis.from_url(redis_url).llen(game_keys.moves(game["id"])) == acknowledged > 0
    _banner, *log = sorted(node.log.read_text().splitlines())
    assert all(json.loads(line)["level"] != "error" for line in log)
    assert ada.token not in str(log) and "a secret" not in str(log)


async def test_a_wrong_clock_on_one_node_changes_no_result(tmp_path, redis_url):
    skew = "import time; t = time.time_ns; time.time_ns = lambda: t() + 10**13"
    skew += "; time.time = lambda: time.time_ns() / 1e9"
    fast = [sys.executable, "-c", f"{skew}; import klondike_cli.__main__"]
    with (
        NodeProcess(tmp_path, "--redis", redis_url) as right,
        NodeProcess(tmp_path, "--redis", redis_url, klondike=fast) as wrong,
    ):
        async with Client(right.url) as ada, Client(wrong.url) as bob:
            await bob.join((await ada.create_room(countdown_s=0, **KNOWN_DEAL)).code)
            await ada.start()
            for player in (bob, ada):
                await player.dealt()
                for move in KNOWN_LINE:
                    await player.move(move)
            assert [(row.player.id, row.status) for row in await ada.race_over()] == [
                (bob.player.id, "won"),
                (ada.player.id, "won"),
            ]


async def test_metrics_count_what_happens_and_cover_the_alerts(one_world):
    _, ada = await one_world.race("Ada")
    await ada.play(["draw", "draw"])
    await ada.refusal("move", move="KS f")
    text = (await asyncio.to_thread(fetch, one_world.node.port, "/metrics"))[2].decode()
    for line in (
        "klondike_moves_total 2.0",
        'klondike_refusals_total{code="illegal_move"} 1.0',
        'klondike_refusals_total{code="internal"} 0.0',
        "klondike_rooms 1.0",
    ):
        assert line in text
    assert not re.search("klondike_commit_seconds_count 0.0", text)
    alerts = (Path(__file__).parents[2] / "deploy/alerts.yml").read_text()
    assert [name for name in re.findall(r"klondike_\w+", alerts) if name not in text] == []


async def test_a_host_whose_node_missed_the_ending_configures_beside_true_results(one_world, monkeypatch):
    code, ada, bob = await one_world.race("Ada", "Bob")
    await ada.ask("resign")
    await ada.ask("ping")
    monkeypatch.setattr(one_world.mirror(one_world.node, code), "hear", lambda news: None)
    await bob.ask("resign")
    await bob.event("race_ended")
    assert rows(await ada.ask("configure", hints=True), "status") == [
        ("Ada", "resigned"),
        ("Bob", "resigned"),
    ]
    assert rows(await ada.event("race_ended"), "status") == [("Ada", "resigned"), ("Bob", "resigned")]


async def test_results_are_final_even_if_later_news_overtakes_the_ending(one_world, monkeypatch):
    code, ada, bob = await one_world.race("Ada", "Bob")
    monkeypatch.setattr(one_world.mirror(one_world.nodes[1], code), "hear", lambda news: None)
    await ada.ask("end_race")
    await ada.event("race_ended")
    await bob.ask("ready")
    assert rows(await bob.event("race_ended"), "status") == [("Ada", "timed_out"), ("Bob", "timed_out")]


async def test_a_replaced_connection_cannot_give_up_the_newer_ones_game(one_world, monkeypatch):
    code, ada = await one_world.race("Ada")
    monkeypatch.setattr(one_world.mirror(one_world.node, code), "hear", lambda news: None)
    newer = await one_world.again(ada, await one_world.far_node())
    await newer.ask("join", code=code)
    assert await ada.refusal("leave") == "not_in_room"
    await newer.play(["draw"])


async def test_a_commit_whose_news_is_refused_writes_nothing(make_world, tmp_path):
    with RedisServer(tmp_path) as server, redis.Redis(port=server.port) as admin:
        world = await make_world(redis=server.url)
        store, key = world.node.store, ops.key_in("00", "node:test")
        admin.execute_command("ACL SETUSER default resetchannels")
        with pytest.raises(StoreUnavailableError):
            await store.commit([ops.put(key, b"half"), ops.publish(key, b"news")])
        assert admin.get(key) is None
        await world.close()
