import json
import subprocess
import sys

import pytest

from klondike_cli import replays
from klondike_cli.connecting import link_and_id
from klondike_cli.tui.look import Look
from klondike_cli.tui.replay import ReplayApp
from klondike_cli.wording import printable
from klondike_client.address import Address
from tests.support.commands import klondike
from tests.support.terminal import Terminal
from tests.support.world import deal, rows


@pytest.fixture
def server(one_world, monkeypatch):
    monkeypatch.setenv("KLONDIKE_SERVER", f"127.0.0.1:{one_world.node.port}")
    return one_world


@pytest.mark.parametrize(
    ("pasted", "url", "code"),
    [
        ("localhost:9000", "ws://localhost:9000/ws", None),
        (" Cards.Example ", "ws://cards.example:8765/ws", None),
        ("https://cards.example/", "wss://cards.example/ws", None),
        ("ws://[::1]:8765/ws", "ws://[::1]:8765/ws", None),
        ("<https://cards.example:8443/r/K7QX2M?watch>", "wss://cards.example:8443/ws", "K7QX2M"),
    ],
)
def test_an_address_works_however_it_is_pasted(pasted, url, code):
    assert (Address.parse(pasted).websocket_url, Address.parse(pasted).code) == (url, code)


@pytest.mark.parametrize("pasted", ["", "ftp://cards.example", "host:port", "two words", "a..b"])
def test_a_wrong_address_is_named(pasted):
    with pytest.raises(ValueError, match="not a server address"):
        Address.parse(pasted)


def test_text_from_a_server_cannot_steer_the_terminal():
    assert printable("A\x1b[2J\x9b\u202eda 李") == "A?[2J??da 李"


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "klondike_cli", "--help"]
    imported = {
        line.rpartition("|")[2].strip()
        for line in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    }
    assert "typer" in imported and not imported & {
        "textual",
        "pydantic",
        "websockets",
        "redis",
        "asyncio",
        "rich",
    }


async def test_solo_play_brings_its_own_server():
    # The default port may be in use by whoever runs the tests, so the default is moved to a closed one.
    script = (
        "import klondike_client.address as a; a.DEFAULT_SERVER = '127.0.0.1:1'; import klondike_cli.__main__"
    )
    for moves in (1, 2):
        solo = await Terminal.run("play", "--solo", program=[sys.executable, "-c", script])
        solo.type("d")
        assert f"Moves {moves} " in await solo.end()


async def test_a_bot_races_and_its_game_can_be_saved_and_watched(server, tmp_path):
    code, ada = await server.lobby("Ada", seed="oracle-2", rules={"draw": 3})
    watcher = await Terminal.run("watch", code, "--json")
    await watcher.shows('"lobby"')
    bot = await Terminal.run("bot", code, "--pace", "0", "--games", "1")
    await ada.event("room", lambda event: ("Bot", True) in rows(event, "ready"))
    await deal(ada)
    await ada.ask("resign")
    winner = (await ada.event("race_ended"))["standings"][0]
    assert winner["player"]["bot"] and "Bot [bot]: won" in await bot.end()
    assert "waiting for the host" in bot.screen and "move 10: " in bot.screen
    assert json.loads((await watcher.shows(r'\{"type": "auto_finish".*'))[0])["cards"]
    watcher.process.kill()
    await watcher.process.wait()

    assert "Valid: won" in await klondike("replay", winner["game"], "--save", str(tmp_path / "won.json"))
    async with ReplayApp(replays.read(tmp_path / "won.json"), Look()).run_test(size=(80, 24)) as pilot:
        await pilot.press("plus")
        assert "Bot [bot]" in str(status := pilot.app.query_one("#status").content) and "4x" in str(status)
        await pilot.press("end", "left")
        assert sum(pilot.app.table.board.foundations.values()) == 51


async def test_a_bot_never_spends_its_owners_daily(server):
    await klondike("bot", "daily", "--name", "Ada", "--pace", "0")
    assert json.loads(await klondike("leaderboard", "--bots", "--json"))["total"] == 1
    ada = await Terminal.run("daily", "--name", "Ada")
    ada.type("start", "d", "resign")
    assert "Klondike Race daily 2027-01-06" in await ada.end()
    assert "Place 1 of 1" in ada.screen and "/replay/" in ada.screen
    _, headings, row, legend, *_ = (await klondike("leaderboard")).splitlines()
    assert headings.split() == ["Place", "Player", "Id", "Result", "Replay"]
    assert "1* Ada" in row and row.endswith("not yet") and legend == "* is you."


@pytest.mark.parametrize("rate", ["20", "0"])
async def test_a_load_test_reports_and_leaves_no_game_in_play(server, rate):
    report = json.loads(
        await klondike("loadtest", "--players", "8", "--rate", rate, "--seconds", "0.5", "--json")
    )
    assert report["players"] == 8 and report["moves"] > 0 and report["acknowledgement_p99_ms"] > 0
    await server.jobs_done()
    assert not [info async for info in server.node.store.scan() if "}gate:" in info.key]


@pytest.mark.parametrize("ending", ["", ".", ").", "/", "?fbclid=abc", "#top"])
def test_an_id_is_found_in_a_link_however_it_ends(ending):
    assert link_and_id(f"(https://cards.example/replay/1f00{ending}") == (
        "https://cards.example/replay",
        "1f00",
    )
