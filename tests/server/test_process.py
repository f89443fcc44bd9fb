"""The server as its own process."""

import asyncio
import socket
import sqlite3
import urllib.request

import pytest
import redis

from klondike_client import Client
from klondike_server.store.redis import FORMAT_KEY
from tests.support import commands
from tests.support.processes import NodeProcess, free_port, wait_for
from tests.support.world import KNOWN_DEAL, KNOWN_LINE


def flags_for(store_settings):
    return ["--redis", store_settings["redis"]] if "redis" in store_settings else []


def refusal_to_serve(*flags):
    ended = commands.run("serve", "--port", "0", *flags)
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (1, "", 1), ended.stderr
    return ended.stderr


@pytest.mark.slow
async def test_no_acknowledged_move_is_lost_to_sigkill(tmp_path, store_settings):
    async def race(client):
        await client.dealt()
        for seq, move in enumerate(KNOWN_LINE, 1):
            assert (await client.move(move)).game.seq == seq

    with NodeProcess(tmp_path, "--no-rate-limits", *flags_for(store_settings)) as node:
        async with Client(node.url, name="Ada") as ada, Client(node.url, name="Bob") as bob:
            await bob.join((await ada.create_room(countdown_s=0, **KNOWN_DEAL)).code)
            await ada.start()
            racing = asyncio.gather(race(ada), race(bob))
            for seq in (30, 90):
                await ada.wait_until(lambda seq=seq: ada.game.seq >= seq)
                node.kill()
                await asyncio.to_thread(node.start)
            await racing
            assert [(row.status, row.moves) for row in await bob.race_over()] == [
                ("won", len(KNOWN_LINE))
            ] * 2
    assert "Traceback" not in node.log.read_text()


async def test_players_of_a_dead_node_are_shown_as_away(tmp_path, redis_url):
    quick = {"KLONDIKE_HEARTBEAT_S": "0.2", "KLONDIKE_REDIS": redis_url}
    with NodeProcess(tmp_path, env=quick) as near, NodeProcess(tmp_path, env=quick) as far:
        async with Client(near.url) as ada, Client(far.url) as bob:
            await bob.join((await ada.create_room()).code)
            far.kill()
            await ada.wait_until(lambda: [row.away for row in ada.standings] == [False, True])


def test_health_and_schemas_share_the_port(tmp_path):
    with NodeProcess(tmp_path) as node:
        get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
        assert get(f"{node.url}/healthz").read() == b"alive\n"
        assert get(f"{node.url}/readyz?x=1").read() == b"ready\n"
        assert b"2020-12" in get(f"{node.url}/schema/client.json").read()
        with pytest.raises(urllib.error.HTTPError, match="404"):
            get(f"{node.url}/nothing/here")


def test_a_second_server_on_one_folder_is_refused(tmp_path):
    with NodeProcess(tmp_path):
        assert "Another server is using" in refusal_to_serve("--data-dir", tmp_path / "data")


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"127.0.0.1:{port}: Address already in use" in refusal_to_serve("--port", port)


def test_an_unreachable_redis_is_named_without_its_password():
    port = free_port()
    line = refusal_to_serve("--redis", f"redis://:hunter2@127.0.0.1:{port}")
    assert f"Cannot use Redis at redis://127.0.0.1:{port}" in line and "hunter2" not in line


def test_a_store_from_a_newer_version_is_refused(tmp_path, redis_url):
    sqlite3.connect(tmp_path / "klondike.sqlite3").execute("PRAGMA user_version = 99").connection.close()
    redis.from_url(redis_url).set(FORMAT_KEY, 99)
    assert "newer Klondike Race (format 99" in refusal_to_serve("--data-dir", tmp_path)
    assert "newer Klondike Race (format 99" in refusal_to_serve("--redis", redis_url)


async def test_lan_prints_its_address_and_invitations_use_it(tmp_path):
    with NodeProcess(tmp_path, "--lan", "--host", "127.0.0.1") as node:
        wait_for(lambda: "█" in node.log.read_text("utf-8"), "the QR code")
        assert f"open {node.url} or scan" in node.log.read_text("utf-8")
        async with Client(f"localhost:{node.port}") as client:
            code = (await client.create_room()).code
            assert client.invitation() == f"{node.url}/r/{code}"
