"""A race across two nodes, on each way of running Redis, through a failover."""

import asyncio
from pathlib import Path

import pytest
import redis

from klondike_server.app.settings import Settings
from klondike_server.races import keys as race_keys
from klondike_server.runtime.heartbeats import ACL_RULE
from klondike_server.store import StoreSetupError, StoreUnavailableError, ops
from klondike_server.store.redis import checkup, link
from tests.support.http import until_readiness_says
from tests.support.processes import RedisServer, wait_for
from tests.support.proxy import Proxy
from tests.support.topologies import PASSWORD, Security, cluster, sentinels
from tests.support.wire import eventually
from tests.support.world import rows

pytestmark = pytest.mark.slow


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
        assert world.node.store.risks == set()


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


async def test_a_failover_behind_one_address(make_world, tmp_path, logs):
    """As a managed service does it: the address leads on, and the old primary keeps its clients."""
    plain = Security(tmp_path, tls=False)
    with (
        plain.server(tmp_path) as old,
        plain.server(tmp_path, "--replicaof", "127.0.0.1", str(old.port)) as new,
    ):
        wait_for(lambda: plain.is_in_sync(new), "the replica")
        behind = [old]

        def fail_over(_):
            plain.ask(old.port, "CLIENT", "PAUSE", "30000", "WRITE")
            written = plain.ask(old.port, "INFO", "replication")["master_repl_offset"]
            wait_for(
                lambda: plain.ask(new.port, "INFO", "replication")["slave_repl_offset"] >= written, "sync"
            )
            plain.ask(new.port, "REPLICAOF", "NO", "ONE")
            behind[0] = new
            plain.ask(old.port, "REPLICAOF", "127.0.0.1", "1")  # so it passes on no news either
            plain.ask(old.port, "CLIENT", "UNPAUSE")

        async with Proxy(lambda: behind[0].port) as address:
            world = await make_world(redis=f"redis://:{PASSWORD}@127.0.0.1:{address.port}")
            await race_through(world, fail_over, logs)
            await world.close()


async def test_a_cluster_seed_that_was_removed_is_passed_over(make_world, tmp_path, logs):
    plain = Security(tmp_path, tls=False)
    with cluster(tmp_path, plain) as servers:
        seed = next(server for server in servers if plain.is_in_sync(server))
        orphaned = plain.ask(seed.port, "INFO", "replication")["master_port"]
        world = await make_world(redis=f"redis://:{PASSWORD}@127.0.0.1:{seed.port}")
        name = plain.ask(seed.port, "CLUSTER", "MYID")
        servers.remove(seed)
        for server in servers:
            plain.ask(server.port, "CLUSTER", "FORGET", name)
        plain.ask(seed.port, "CLUSTER", "RESET", "HARD")
        assert plain.ask(seed.port, "CLUSTER", "SLOTS") == []

        heir = next(
            server
            for server in servers
            if plain.is_in_sync(server)
            and plain.ask(server.port, "INFO", "replication")["master_port"] != orphaned
        )
        plain.ask(heir.port, "CLUSTER", "FAILOVER")
        await eventually(lambda: ("127.0.0.1", heir.port) in world.node.store._topology.addresses())
        await world.close()


async def test_a_user_without_channels_is_told_the_rule_and_the_rule_works(make_world, tmp_path, logs):
    with RedisServer(tmp_path) as server, redis.Redis(port=server.port) as admin:
        url = f"redis://cards:{PASSWORD}@127.0.0.1:{server.port}"
        admin.execute_command("ACL", "SETUSER", "cards", "on", f">{PASSWORD}", "~*", "+@all")
        with pytest.raises(StoreSetupError, match="channel") as refusal:
            await make_world(redis=url)
        assert ACL_RULE in str(refusal.value)
        assert ACL_RULE in (Path(__file__).parents[2] / "docs/operations.md").read_text("utf-8")

        admin.execute_command("ACL", "SETUSER", "cards", "reset", "on", f">{PASSWORD}", *ACL_RULE.split())
        world = await make_world(redis=url)
        await race_through(world, lambda _: None, logs)
        admin.execute_command("ACL", "SETUSER", "cards", "resetchannels")
        await until_readiness_says(world.node.port, "channel")
        admin.execute_command("ACL", "SETUSER", "cards", "&kr{*")
        await eventually(lambda: not world.node.services.heartbeats.trouble)
        await world.close()


@pytest.mark.parametrize(
    "url",
    ["valkey://{}", "REDIS://{}/0", "redis://{}/?decode_responses=True&health_check_interval=1&protocol=3"],
)
async def test_urls_as_other_programs_write_them(make_world, redis_url, url):
    world = await make_world(redis=url.format(redis_url.removeprefix("redis://")))
    _, ada, bob = await world.race("Ada", "Bob")
    await ada.play(["draw"])
    await bob.event("standings")


@pytest.mark.parametrize(
    "url", ["redis://x/games", "redis://x/1/2", "redis://x/-1", "redis+sentinel://x/name/one"]
)
def test_a_database_that_is_no_number_is_refused(url):
    with pytest.raises(StoreSetupError, match="must be a number"):
        Settings(redis=url).store()


async def test_an_old_redis_is_refused_behind_sentinel_too(tmp_path, monkeypatch):
    monkeypatch.setattr(link, "fields_of", lambda info: checkup.fields_of(info) | {"redis_version": "6.2.9"})
    with (
        sentinels(tmp_path, Security(tmp_path, tls=False)) as group,
        pytest.raises(StoreSetupError, match=r"6\.2\.9 is too old"),
    ):
        await Settings(redis=group.url).store().open()
