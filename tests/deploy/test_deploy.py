"""The deployment files, under their real tools. These need more programs: make test-deploy"""

import asyncio
import json
import os
import subprocess
from contextlib import ExitStack
from ipaddress import ip_network
from pathlib import Path

from klondike_client import Client
from klondike_server.app.settings import Settings
from klondike_server.net.addresses import is_proxy
from tests.support.http import answers, fetch
from tests.support.postgres import PostgresServer
from tests.support.processes import NodeProcess, Process, RedisServer, free_port
from tests.support.wire import eventually
from tests.support.world import KNOWN_DEAL, KNOWN_LINE

ROOT = Path(__file__).parents[2]
CADDYFILE = str(ROOT / "deploy/Caddyfile")


def tool(*command, **env):
    return subprocess.run(
        command, cwd=ROOT, env=os.environ | env, capture_output=True, text=True, check=True
    ).stdout


def compose():
    return json.loads(tool("docker-compose", "config", "--format", "json"))["services"]


def test_only_caddy_is_published_and_everything_has_a_health_check():
    services = compose()
    assert [name for name, service in services.items() if service.get("ports")] == ["caddy"]
    assert all("healthcheck" in service for service in services.values())


def test_ipv6_reaches_caddy_directly_and_the_nodes_trust_it_there():
    whole = json.loads(tool("docker-compose", "config", "--format", "json"))
    network, node = whole["networks"]["default"], whole["services"]["node1"]
    subnet = ip_network(network["ipam"]["config"][0]["subnet"])
    trusted = [ip_network(each) for each in node["environment"]["KLONDIKE_TRUSTED_PROXIES"].split(",")]
    assert network["enable_ipv6"] and is_proxy(str(subnet[2]), trusted)


def test_every_setting_in_the_env_file_reaches_the_nodes(tmp_path):
    given = {
        f"KLONDIKE_{name.upper()}": str(1000 + number) for number, name in enumerate(Settings.model_fields)
    }
    files = {"BLOCKED_WORDS": "words.txt", "SITE_LOGO": "logo.png", "SITE_PAGES": "pages"}
    given |= {f"KLONDIKE_{setting}": f"./{name}" for setting, name in files.items()}
    (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in given.items()))
    whole = json.loads(tool("docker-compose", "--env-file", tmp_path / ".env", "config", "--format", "json"))
    for node in (whole["services"][name] for name in ("node1", "node2")):
        assert node["environment"] == given
        mounts = {each["source"]: os.path.normpath(each["target"]) for each in node["volumes"]}
        assert mounts == {str(ROOT / name): f"/{name}" for name in files.values()}


def test_caddy_and_promtool_accept_their_files():
    tool("caddy", "validate", "--config", CADDYFILE, KLONDIKE_DOMAIN="cards.example")
    assert "cards.example" in tool("caddy", "adapt", "--config", CADDYFILE, KLONDIKE_DOMAIN="cards.example")
    assert "11 rules found" in tool("promtool", "check", "rules", "deploy/alerts.yml")


async def test_the_same_topology_as_processes_survives_a_rolling_restart(tmp_path):
    services, port = compose(), free_port()
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer(tmp_path, *services["redis"]["command"][1:]))
        env = {name: value for name, value in services["node1"]["environment"].items() if value} | {
            "KLONDIKE_HOST": "127.0.0.1",
            "KLONDIKE_REDIS": redis.url,
            "KLONDIKE_DATABASE": stack.enter_context(PostgresServer()).url,
            "KLONDIKE_TRUSTED_PROXIES": "127.0.0.1",
        }
        nodes = [stack.enter_context(NodeProcess(tmp_path, env=env)) for _ in range(2)]
        env = {
            "KLONDIKE_DOMAIN": f"http://127.0.0.1:{port}",
            "KLONDIKE_NODES": " ".join(f"127.0.0.1:{node.port}" for node in nodes),
            "CADDY_ADMIN": f"127.0.0.1:{free_port()}",
        }
        stack.enter_context(
            Process(["caddy", "run", "--config", CADDYFILE], tmp_path / "caddy.log", "serving initial", env)
        )
        await eventually(lambda: answers(port, "/", 200))
        assert [fetch(port, path)[0] for path in ("/metrics", "//metrics", "/a/../metrics?x")] == [404] * 3
        assert fetch(nodes[0].port, "/metrics")[0] == 200

        async with Client(f"127.0.0.1:{port}") as ada, Client(f"127.0.0.1:{port}") as bob:
            await bob.join((await ada.create_room(countdown_s=0, **KNOWN_DEAL)).code)
            await ada.start()
            await bob.dealt()
            for number, move in enumerate(KNOWN_LINE):
                await asyncio.gather(ada.move(move), bob.move(move))
                if number in (30, 60):
                    node = nodes[number == 60]
                    node.popen.terminate()
                    await asyncio.to_thread(node.popen.wait)
                    await asyncio.to_thread(node.start)
            assert [row.status for row in await ada.race_over()] == ["won", "won"]
