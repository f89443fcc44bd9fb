"""With nothing set, nothing is lost, leaked or refused."""

import asyncio
import os
import shutil
from datetime import date, datetime, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
import redis

from klondike_server.app.settings import Settings
from klondike_server.runtime import budgets
from klondike_server.solving.stock import Kind
from klondike_server.store import StoreSetupError
from klondike_server.store.redis import replicas
from tests.support.commands import attempt
from tests.support.http import fetch, get
from tests.support.nginx import Nginx
from tests.support.processes import RedisServer
from tests.support.topologies import Security, sentinels
from tests.support.wire import eventually


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        (("--appendonly", "no"), "appendonly yes"),
        (("--maxmemory-policy", "volatile-lru"), "maxmemory-policy noeviction"),
    ],
)
async def test_a_redis_that_would_lose_games_is_refused_though_it_forbids_config(
    make_world, tmp_path, options, remedy
):
    with RedisServer(tmp_path, *options, "--rename-command", "CONFIG", "") as server:
        status, said = await attempt("serve", "--redis", server.url, "--port", "0")
        assert (status, f"\n    {remedy}\n" in said, "--allow-data-loss" in said) == (1, True, True), said
        world = await make_world(redis=server.url, allow_data_loss=True)
        await world.race("Ada")
        await world.close()


async def at_risk(world, cause, value=1):
    return (
        f'klondike_store_at_risk{{cause="{cause}"}} {value}.0'.encode() in (await get(world, "/metrics"))[2]
    )


async def test_a_redis_that_comes_to_evict_raises_an_alert(make_world, tmp_path):
    with RedisServer(tmp_path) as server, redis.from_url(server.url) as admin:
        world = await make_world(redis=server.url)
        for policy, value in (("allkeys-lru", 1), ("noeviction", 0)):
            admin.config_set("maxmemory-policy", policy)
            await eventually(lambda value=value: at_risk(world, "eviction", value))
        await world.close()


def test_a_replica_that_vanishes_is_waited_for_until_no_failover_can_be_under_way(monkeypatch):
    def info(*lags):
        return {f"slave{number}": f"ip=::1,state=online,lag={lag}" for number, lag in enumerate(lags)}

    own, fixed = (replicas.Replicas(number, are_expected=False) for number in (None, 1))

    def needed(fields, is_still_primary=True):
        for each in (own, fixed):
            each.count(fields, is_still_primary=is_still_primary)
        return own.needed, fixed.needed

    assert [needed(info(0, 1)), needed(info(0)), needed(info(0))] == [(2, 1)] * 3
    assert replicas.Replicas(None, are_expected=False, before=own).needed == 1
    monkeypatch.setattr(replicas, "FAREWELL_S", -1)
    assert needed(info(0), is_still_primary=False) == (2, 1)
    assert needed(info(0, 9)) == (1, 1)
    assert [needed(info()), needed(info())] == [(1, 1), (0, 1)]


@pytest.mark.slow
async def test_a_planned_failover_loses_no_move_and_with_no_replica_left_play_goes_on(make_world, tmp_path):
    with sentinels(tmp_path, Security(tmp_path, tls=False)) as group:
        world = await make_world(redis=group.url)
        _, ada = await world.race("Ada", max_players=1)
        seq = 0

        async def move():
            nonlocal seq
            reply = await ada.attempt("move", move="draw", seq=seq)
            assert reply.get("code") in (None, "unavailable"), reply
            seq += reply["type"] == "moved"
            return reply["type"] == "moved"

        failover = asyncio.create_task(asyncio.to_thread(group.hand_over))
        while not failover.done():
            await eventually(move)
            await asyncio.sleep(0.01)
        await asyncio.to_thread(group.wait_until_whole)
        await eventually(move)

        for server in group.servers:
            if server is not group.primary():
                server.kill()
        await eventually(lambda: at_risk(world, "no_replica"))
        await eventually(move)
        await world.close()


async def test_a_copy_of_the_data_folder_deals_none_of_its_stock(make_world, tmp_path):
    world, kind = await make_world(data_dir=tmp_path / "data"), Kind(1, None, None)
    await world.node.services.dealer.stock.add(kind, "since seen")
    assert await world.node.services.dealer.stock.size(kind) == 1
    await world.close()
    copy = await make_world(data_dir=shutil.copytree(tmp_path / "data", tmp_path / "copy"))
    assert await copy.node.services.dealer.stock.take(kind) is None


async def test_the_zone_is_the_sites(make_world, store_settings):
    world = await make_world(**store_settings, timezone="Asia/Tokyo")
    ends_at = (await (await world.player()).ask("daily"))["next_at"]
    await world.restart(timezone=None)
    assert world.node.services.calendar.bounds(world.node.services.calendar.today())[1] == ends_at
    with pytest.raises(StoreSetupError, match="klondike set-timezone UTC"):
        await world.restart(timezone="UTC")


@pytest.mark.parametrize(
    "zones", [("Etc/GMT+12", "Pacific/Kiritimati"), ("Pacific/Kiritimati", "Etc/GMT+12")]
)
async def test_a_change_of_zone_costs_no_daily(make_world, tmp_path, zones):
    world = await make_world(data_dir=tmp_path, timezone=zones[0])
    ada, calendar = await world.player("Ada"), world.node.services.calendar
    today = await ada.ask("daily")
    await world.operate("set-timezone", zones[1])
    await eventually(lambda: calendar.zone == zones[1])
    assert await ada.ask("daily") | {"id": 0} == today | {"id": 0}
    for _ in range(11):
        world.clock.set(today["next_at"] - 1)
        assert (await ada.ask("daily"))["date"] == today["date"]
        world.clock.set(today["next_at"])
        yesterday, today = today, await ada.ask("daily")
        assert date.fromisoformat(today["date"]) - date.fromisoformat(yesterday["date"]) == timedelta(1)
        assert today["next_at"] - yesterday["next_at"] >= 21 * 3_600_000
    assert datetime.fromtimestamp(today["next_at"] / 1000, ZoneInfo(zones[1])).hour == 0


async def test_a_class_is_never_refused_but_one_player_on_many_sockets_is(make_world, redis_url):
    world = await make_world(redis=redis_url, no_rate_limits=False)

    async def codes(wires):
        replies = await asyncio.gather(*(wire.attempt("leaderboard", board="fastest") for wire in wires))
        return {reply.get("code") for reply in replies}

    pupils = [await world.player() for _ in range(40)]
    assert [await codes(pupils) for _ in range(3)] == [{None}] * 3
    sockets = [await world.again(pupils[0]) for _ in range(20)]
    world.node.services.budgets.charge(budgets._OF_A_PLAYER, pupils[0].id, 3500)
    assert await codes(sockets) == {None, "rate_limited"}


async def test_a_request_is_charged_for_its_reply_and_its_time_in_the_database(
    make_world, redis_url, monkeypatch
):
    world, charged = await make_world(redis=redis_url, no_rate_limits=False), []
    ada = await world.player()
    monkeypatch.setattr(world.node.services.budgets, "charge", lambda *bill: charged.append(bill) or 0)

    def costs():
        own = [(rate, cost) for rate, _, cost in charged if cost]
        charged.clear()
        return [
            sum(cost for rate, cost in own if rate is each)
            for each in (budgets._OF_A_PLAYER, budgets._OF_AN_ADDRESS)
        ]

    await ada.ask("profile")
    assert min(costs()) > budgets.HEAVY_REQUEST_COST + 1
    await get(world, f"/api/v1/players/{ada.id}")
    as_player, as_address = costs()
    assert as_player == 0 and as_address > budgets.HEAVY_REQUEST_COST + 5


async def test_after_a_costly_request_an_address_starts_one_at_a_time(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(budgets, "time", SimpleNamespace(monotonic=lambda: clock.now))
    node = budgets.Budgets(enabled=True)

    def must_wait(address):
        return node.charge(budgets._OF_AN_ADDRESS, address, 0) > 0

    async with node.heavy("ada", "school") as bill:
        assert not must_wait("school")
        bill.reply = {"entries": "x" * 80_000}
    clock.now += 10
    async with node.heavy("ben", "school") as bill:
        assert must_wait("school") and not must_wait("home")
        bill.reply = {"type": "ok"}
    assert not must_wait("school")


def test_the_variable_that_kubernetes_injects_is_no_port(monkeypatch):
    monkeypatch.setenv("KLONDIKE_PORT", "tcp://10.0.0.11:80")
    assert Settings().port == 8765


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
async def test_what_root_imports_belongs_to_the_owner_of_the_folder(make_world, tmp_path):
    await (await make_world(data_dir=tmp_path / "first")).export(tmp_path / "backup")
    (folder := tmp_path / "service").mkdir()
    os.chown(folder, 61234, 61234)
    assert (await attempt("import", tmp_path / "backup", "--data-dir", folder))[0] == 0
    assert {file.stat().st_uid for file in folder.iterdir()} == {61234}


async def test_a_browser_with_many_cookies_plays_and_a_preview_keeps_its_sub_path(one_world, tmp_path):
    cookies = "; ".join(f"other{number}={'x' * 4000}" for number in range(10))
    await (await one_world.connect(additional_headers={"Cookie": cookies})).hello()
    with Nginx(tmp_path, one_world.node.port, one_world.node.port) as nginx:
        status, _, page = await asyncio.to_thread(fetch, nginx.port, "/cards/help", Cookie=cookies)
    site = f"http://127.0.0.1:{nginx.port}/cards"
    assert status == 200 and f'"og:url" content="{site}/help"'.encode() in page
    assert f'"og:image" content="{site}/preview.png'.encode() in page
