"""A server is found from any of its links, at the root of a host or under a sub-path."""

import sys
from pathlib import Path

import pytest

from klondike_client import Client
from klondike_client.address import Address
from tests.support.subpath import SubPathProxy
from tests.support.terminal import Terminal

ROOT = Path(__file__).parents[2]
BOTS = [
    [sys.executable, ROOT / "examples/bot.py"],
    ["node", "--import", ROOT / "tests/support/websocket.mjs", ROOT / "examples/bot.mjs"],
]
SITES = ["", "/cards", "/games/cards", "/dailyish", "/r/club"]
PAGES = [
    "/ws",
    "/daily",
    "/daily/",
    "/leaderboards?board=daily&draw=3",
    "/profile",
    "/profile/p1",
    "/help#keys",
    "/replay/g1",
    "/beat/g1",
    "/schema/server.json",
]


@pytest.mark.parametrize("site", SITES)
def test_every_page_names_its_server(site):
    for page in PAGES:
        address = Address.parse(f"https://cards.example{site}{page}")
        assert address.http_url == f"https://cards.example{site}", page
        assert (address.websocket_url, address.code) == (f"wss://cards.example{site}/ws", None), page


@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize("code", ["K7QX2M", "daily"])
def test_an_invitation_names_its_server_and_room(site, code):
    for ending in ("", "/", "?watch"):
        address = Address.parse(f"https://cards.example{site}/r/{code}{ending}")
        assert (address.http_url, address.code) == (f"https://cards.example{site}", code)


@pytest.mark.parametrize(
    ("pasted", "url"),
    [
        ("https://host/cards", "https://host/cards"),
        ("https://host/cards/", "https://host/cards"),
        ("wss://host/cards/ws", "https://host/cards"),
        ("host:9000/Cards", "http://host:9000/Cards"),
        ("http://host//", "http://host"),
        ("http://host/card room/", "http://host/card%20room"),
        ("http://host/card%20room/", "http://host/card%20room"),
    ],
)
def test_a_server_has_one_spelling(pasted, url):
    assert Address.parse(pasted).http_url == url
    assert Address.parse(url) == Address.parse(pasted)


async def test_the_client_the_bots_and_the_terminal_stay_under_a_sub_path(one_world):
    async with SubPathProxy(one_world.node.port, "/cards") as proxy:
        site = f"http://127.0.0.1:{proxy.port}/cards"
        async with Client(site) as host:
            room = await host.create_room(countdown_s=0, seed=1)
            link = host.invitation()
            assert link == f"{site}/r/{room.code}"
            bots = [await Terminal.run(link, program=program) for program in BOTS]
            await host.wait_until(lambda: len(host.standings) == 3)
            game = await host.start()
            await host.resign()
            for bot in bots:
                assert "won 52" in await bot.end()
        for page in ("replay", "beat"):
            terminal = await Terminal.run("replay", f"{site}/{page}/{game.id}", "--json")
            assert game.id in await terminal.end()
        load = await Terminal.run("loadtest", "--server", site, "--players", "4", "--seconds", "0.2")
        await load.end()
    assert proxy.strays == []
