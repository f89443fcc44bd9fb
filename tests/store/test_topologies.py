"""A race across two nodes, on each way of running Redis, through a failover."""

import asyncio

import pytest

from klondike_server.app.settings import Settings
from klondike_server.races import keys as race_keys
from klondike_server.store import StoreSetupError, StoreUnavailableError, ops
from tests.support.processes import RedisServer, wait_for
from tests.support.topologies import PASSWORD, Security, cluster, sentinels
from tests.support.wire import eventually
from tests.support.world import rows


async def insist(player, seq):
    async def is_acknowledged():
        return (await player.attempt("move", move="draw", seq=seq))["type"] == "moved"

    await eventually(is_acknowledged)


async def race_through(world, fault, logs):
    code, ada, bob = await world.race("Ada", "Bob")
    await insist(ada, 0)
    await asyncio.to_thread(fault, code)
    await insist(ada, 1)
    await bob.event("standings", lambda event: ("Ada", 2) in rows(event, "moves"))
    await insist(bob, 0)
    await ada.play(["restart"])
    await world.win(ada)
    world.clock.advance(1800)
    await bob.event("race_ended")

    async def is_rated():
        return (await bob.attempt("leaderboard", board="rating")).get("total") == 2

    await eventually(lambda: world.clock.advance(0.2) or is_rated())
    assert PASSWORD not in f"{logs} {world.node.store.description}"


async def test_one_server_with_tls_that_restarts(make_world, tmp_path, logs):
    security = Security(tmp_path, tls=True)
    with security.server(tmp_path, "--appendonly", "yes", "--appendfsync", "always") as server:
        world = await make_world(redis=f"rediss://:{PASSWORD}@127.0.0.1:{server.port}/2?{security.query}")
        await race_through(world, lambda _: (server.kill(), server.start()), logs)
        assert await world.node.store.warnings() == []


async def test_sentinel_with_tls_fails_over(make_world, tmp_path, logs):
    with sentinels(tmp_path, Security(tmp_path, tls=True)) as group:
        await race_through(
            await make_world(redis=group.url, wait_for_replicas=1), lambda _: group.fail_over(), logs
        )


async def test_a_cluster_with_tls_loses_the_rooms_shard(make_world, tmp_path, logs):
    security = Security(tmp_path, tls=True)
    with cluster(tmp_path, security) as servers:
        world = await make_world(redis=f"rediss://:{PASSWORD}@127.0.0.1:{servers[0].port}?{security.query}")

        def kill_shard(code):
            owner = next(
                server for server in servers if security.ask(server.port, "GET", race_keys.room(code))
            )
            assert security.ask(owner.port, "PUBSUB", "SHARDCHANNELS", f"*{code}*")
            replicas = [server for server in servers if security.is_in_sync(server)]
            written = security.ask(owner.port, "INFO", "replication")["master_repl_offset"]
            replica = next(
                s
                for s in replicas
                if security.ask(s.port, "INFO", "replication")["master_port"] == owner.port
            )
            wait_for(
                lambda: security.ask(replica.port, "INFO", "replication")["slave_repl_offset"] >= written,
                "sync",
            )
            owner.kill()

        await race_through(world, kill_shard, logs)


async def test_waiting_for_a_replica_acknowledges_nothing_without_one(tmp_path, redis_url):
    store = Settings(redis=redis_url).store()
    await store.open()
    await store.close()
    store = Settings(redis=redis_url, wait_for_replicas=1).store()
    await store.open()
    for unconfirmed in (store.commit([ops.put(race_keys.room("A"), b"x")]), store.confirm("00")):
        with pytest.raises(StoreUnavailableError, match="replica"):
            await unconfirmed
    await store.close()


async def test_risky_settings_are_warned_of_at_start(make_world, tmp_path, logs):
    with RedisServer(tmp_path, "--maxmemory-policy", "allkeys-lru") as server:
        await make_world(redis=server.url)
    warnings = " ".join(entry["event"] for entry in logs if entry["log_level"] == "warning")
    assert "appendonly off" in warnings and "may evict" in warnings


@pytest.mark.parametrize(
    "url", ["http://x", "redis://:hun/ter2@x", "redis://:hunter2@x:port", "redis+sentinel://:hunter2@x"]
)
def test_a_malformed_url_is_refused_without_quoting_it(url):
    with pytest.raises(StoreSetupError, match="must look like") as refusal:
        Settings(redis=url).store()
    assert "ter2" not in str(refusal.value)


async def test_a_replica_is_never_read_from(tmp_path):
    with (
        RedisServer(tmp_path, "--replicaof", "127.0.0.1", "1") as server,
        pytest.raises(StoreSetupError, match="is a replica"),
    ):
        await Settings(redis=server.url).store().open()
