"""Faults of the machine under a node. Each heals by itself, or is named by /readyz."""

import asyncio
import json
import resource
import socket
import sys
from contextlib import ExitStack

import pytest

from klondike_client import Client
from klondike_server.runtime import keys
from klondike_server.runtime.clock import DAY, HOUR, StoreClock
from klondike_server.store.upkeep import repeat
from tests.support.http import answers, readiness, until_readiness_says
from tests.support.processes import NodeProcess, SteppedClock
from tests.support.wire import Wire, eventually
from tests.support.world import KNOWN_DEAL, KNOWN_LINE

FAST = {"KLONDIKE_HEARTBEAT_S": "0.1"}


@pytest.mark.slow
async def test_a_race_runs_on_when_the_clock_is_set_back_even_through_a_restart(tmp_path, store_settings):
    wall = SteppedClock(tmp_path)
    flags = ["--redis", store_settings["redis"]] if "redis" in store_settings else []
    with NodeProcess(tmp_path, *flags, env=FAST, klondike=wall.klondike) as node:
        async with Client(node.url, bot=True) as ada:
            await ada.create_room(countdown_s=1, **KNOWN_DEAL)
            await ada.request("start")
            wall.step(-3600)
            await eventually(lambda: "was set back" in node.log.read_text())
            game = await ada.dealt()
            await ada.move(KNOWN_LINE[0])
            before = (await ada.request("ping")).now
            node.kill()
            await asyncio.to_thread(node.start)
            for move in KNOWN_LINE[1:]:
                game = (await ada.move(move)).game
            assert before < game.starts_at + game.time_ms < before + HOUR / 2 and game.time_ms > 0


@pytest.fixture
async def shifted(make_world, tmp_path, monkeypatch):
    """A store whose clock a test can set, and a way to start a node's clock on it."""
    store = (await make_world(data_dir=tmp_path)).node.store
    true_now, store.shift = store.now, 0

    async def now():
        return await true_now() + store.shift

    async def hours_ahead(clock):
        await clock.synchronize()
        await clock.record()
        return round((clock.now() - await true_now()) / HOUR, 1)

    monkeypatch.setattr(store, "now", now)
    return store, hours_ahead


async def test_a_lead_is_shared_and_is_given_up_when_the_clock_comes_right(shifted):
    store, hours_ahead = shifted
    first = StoreClock(store)
    assert await hours_ahead(first) == 0
    store.shift = -HOUR
    assert (await hours_ahead(first), await hours_ahead(second := StoreClock(store))) == (0, 0)
    store.shift = 0
    assert (await hours_ahead(first), await hours_ahead(second), round(first.lead_ms / 1000)) == (0, 0, 0)


@pytest.mark.parametrize("meanwhile", [10_000, -HOUR], ids=["a slow restart", "another step back"])
async def test_a_restart_does_not_live_the_last_unrecorded_second_again(shifted, meanwhile):
    store, hours_ahead = shifted
    await hours_ahead(killed := StoreClock(store))
    store.shift = -HOUR
    await hours_ahead(killed)
    reached = json.loads(await store.get(keys.clock()))[0] + 1400
    store.shift += meanwhile
    await hours_ahead(restarted := StoreClock(store))
    assert restarted.now() >= reached


async def test_a_restart_lets_go_of_a_time_that_was_days_ahead(shifted):
    store, hours_ahead = shifted
    store.shift = 30 * DAY
    assert await hours_ahead(wrong := StoreClock(store)) == 720
    store.shift = 0
    assert (await hours_ahead(wrong), await hours_ahead(StoreClock(store))) == (720, 0)


async def test_a_log_that_cannot_be_written_stops_nothing(tmp_path):
    full_disk = "import os; os.dup2(os.open('/dev/full', os.O_WRONLY), 2); import klondike_cli.__main__"
    with NodeProcess(tmp_path, env=FAST, klondike=[sys.executable, "-c", full_disk]) as node:
        file = tmp_path / "data/klondike.sqlite3"
        for _ in range(2):  # each outage, and each end of one, is a line to log
            file.rename(tmp_path / "elsewhere")
            await until_readiness_says(node.port, "not ready")
            (tmp_path / "elsewhere").rename(file)
            await eventually(lambda: answers(node.port, "/readyz", 200))


@pytest.mark.parametrize("error", [ValueError, asyncio.CancelledError])
async def test_periodic_work_outlives_any_failure_and_says_so(logs, error):
    async def fail():
        raise error

    task = asyncio.create_task(repeat(0.001, fail))
    await eventually(lambda: len(logs) >= 2)
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled() and {entry["event"] for entry in logs} == {"periodic work failed"}
    logs.clear()


async def test_a_heartbeat_that_hangs_fails_readiness(one_world, monkeypatch):
    heartbeats = one_world.node.services.heartbeats
    monkeypatch.setattr("klondike_server.runtime.heartbeats._STALLED_S", 0)
    monkeypatch.setattr(heartbeats, "beat", asyncio.Event().wait)
    await until_readiness_says(one_world.node.port, "heartbeat has stalled")


async def test_running_out_of_file_descriptors_is_logged_and_passes(tmp_path):
    with NodeProcess(tmp_path) as node:
        ada = await (await Wire.open(node.port)).hello()
        resource.prlimit(node.popen.pid, resource.RLIMIT_NOFILE, (80, 80))
        with ExitStack() as crowd:
            for _ in range(100):
                crowd.enter_context(socket.create_connection(("127.0.0.1", node.port)))
            await eventually(lambda: "out of file descriptors" in node.log.read_text())
            await ada.ask("ping")

        async def is_ready():
            try:
                return await readiness(node.port) == "ready\n"
            except OSError:
                return False

        await eventually(is_ready)
        await ada.close()


async def test_a_listener_that_was_closed_is_opened_again(one_world, logs):
    one_world.node.server._listener.close()
    await eventually(lambda: one_world.node.server._listener.sockets)
    await one_world.player()
    assert any("opened again" in entry["event"] for entry in logs)
