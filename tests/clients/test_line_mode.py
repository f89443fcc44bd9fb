import json
import re
import signal
import stat

from klondike_engine import shuffled_deck
from tests.support import commands
from tests.support.processes import free_port
from tests.support.terminal import Terminal
from tests.support.world import KNOWN_DEAL, KNOWN_LINE


async def test_two_terminals_race_to_a_winner(one_world, tmp_path):
    server = f"127.0.0.1:{one_world.node.port}"
    deal = ["--seed", KNOWN_DEAL["seed"], "--draw", str(KNOWN_DEAL["rules"]["draw"]), "--countdown", "0"]
    ada = await Terminal.run("play", "--server", server, "--name", "Ada", *deal)
    bob = await Terminal.run("play", (await ada.shows(r"http://\S+"))[0], "--name", "Bob")
    await bob.shows("Ada is the host")
    bob.type("ready")
    await ada.shows("Bob: ready")
    ada.type("start", "fly", *KNOWN_LINE)
    await ada.shows("(?s)Cannot read the move 'fly'.*You won")
    await bob.shows("Ada finished in place 1")
    bob.type("resign")
    for terminal in (ada, bob):
        assert (
            "(ahead for winning)\n  2. Bob: 0/52, resigned"
            in (await terminal.shows(r"(?s)Race 1 is over.*which matches"))[0]
        )
        await terminal.end()
    assert stat.S_IMODE((tmp_path / "home/klondike-race/identities.json").stat().st_mode) == 0o600


async def test_a_solo_game_is_resumed_by_the_next_run(one_world):
    for moves in (1, 2):
        solo = await Terminal.run("play", "--solo", "--server", f"127.0.0.1:{one_world.node.port}")
        solo.type("d")
        assert f"Moves {moves} " in await solo.end()


def test_an_absent_server_gets_one_line():
    ended = commands.run("play", "--server", f"127.0.0.1:{free_port()}")
    assert ended.returncode == 1
    assert re.fullmatch(r"Cannot reach a server at http://127.0.0.1:\d+: connection refused.\n", ended.stderr)


def test_deal_prints_the_deck():
    printed = commands.run("deal", " Friday", "--json").stdout
    assert json.loads(printed) == {"seed": "friday", "deck": list(shuffled_deck("friday"))}


async def test_ctrl_c_ends_a_game_quietly(one_world):
    solo = await Terminal.run("play", "--solo", "--server", f"127.0.0.1:{one_world.node.port}")
    solo.type("d")
    await solo.shows("Played draw")
    solo.process.send_signal(signal.SIGINT)
    await solo.process.wait()
    assert "Traceback" not in await solo.end()


async def test_a_script_gets_its_review_and_never_waits_for_its_own_start(one_world):
    server = f"127.0.0.1:{one_world.node.port}"
    host = await Terminal.run("play", "--seed", "oracle-2", "--countdown", "0", "--server", server)
    host.type("draw", "start", "resign", "review")
    screen = await host.end()
    assert "nothing is dealt yet" in screen and "could still have been won" in screen


async def test_a_script_sees_par_and_tries_again(one_world):
    server = f"127.0.0.1:{one_world.node.port}"
    solo = await Terminal.run("play", "--solo", "--seed", "42", "--server", server)
    solo.type("par", "d", "d", "d", "resign", "par", "review", "retry", "retry 2", "AC f")
    screen = await solo.end()
    assert "once its race is over" in screen and "the shortest we found. " in screen and ", KC f" in screen
    assert "type: retry 3" in screen and "how many of its moves to keep" in screen
    assert "middle of another game" in screen and "Played AC f." in screen


def test_the_version_is_that_of_the_changelog(request):
    newest = re.search(r"^## (\S+)", (request.config.rootpath / "CHANGELOG.md").read_text(), re.MULTILINE)[1]
    assert commands.run("--version").stdout == f"klondike {newest}\n"
