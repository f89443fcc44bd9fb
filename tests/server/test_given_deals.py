"""A deal given by its cards, in a room and at the command line."""

import json
import re

from klondike_cli import replays
from klondike_engine import commitment, shuffled_deck
from klondike_engine.decks import write_deck
from tests.support import commands
from tests.support.world import KNOWN_DEAL, KNOWN_LINE

CARDS = shuffled_deck(KNOWN_DEAL["seed"])
LIST, BOARD = write_deck(CARDS, "cards"), write_deck(CARDS, "pysol")


async def test_it_has_a_replay_a_review_and_a_ghost_even_after_a_restart(world):
    code, ada, bob = await world.race("Ada", "Bob", deck=BOARD, rules=KNOWN_DEAL["rules"])
    won, lost = ada.game["id"], bob.game["id"]
    await ada.play(KNOWN_LINE[:9])
    await world.restart()
    ada, bob = await world.again(ada), await world.again(bob)
    room = (await ada.ask("join", code=code))["room"]
    assert (room["deck"], room["ranked"], room["commitment"]) == (LIST, False, commitment(room["seed"]))
    await ada.play(KNOWN_LINE[9:])
    await bob.ask("join", code=code)
    await bob.ask("resign")
    replay = await ada.ask("replay", game=won)
    assert replays.verify(replays.SavedReplay.model_validate_json(json.dumps(replay))).startswith(
        "Valid: won"
    )
    await bob.ask("review", game=lost)
    line = (await bob.event("review"))["line"]
    _, cy = await world.race("Cy", ghost=won)
    assert (await cy.play(line))["status"] == "won"


async def test_a_host_is_told_what_is_wrong_and_can_change_their_mind(one_world):
    _, ada = await one_world.lobby("Ada")

    async def chosen(**fields):
        settings = (await ada.ask("configure", **fields))["room"]["settings"]
        return settings["deck"], settings["ranked"]

    for kind in ("configure", "create_room", "par"):
        refusal = await ada.attempt(kind, seed=LIST)
        assert (refusal["field"], "as the deck" in refusal["message"]) == ("seed", True)
    assert await chosen(deck=LIST) == await chosen(hints=False) == (LIST, False)
    assert "Missing: AS." in (await ada.attempt("configure", deck=LIST.replace("AS", "")))["message"]
    assert await ada.refusal("configure", deck=LIST, seed="42") == "bad_request"
    assert await chosen(deck=None) == (None, True)


def test_the_commands_read_a_file_and_take_no_deal_for_a_seed(tmp_path):
    file = tmp_path / "deal.txt"
    file.write_text(f"# Ådå's\r\n{BOARD}\r\n", "utf-16")
    assert commands.run("deal", "--deck", file, "--form", "cards").stdout == f"{LIST}\n"
    assert json.loads(commands.run("solve", "--deck", BOARD, "--json").stdout)["verdict"] == "winnable"
    for words in (["deal", LIST], ["solve", file], ["solve", *LIST.split()], ["play", "--seed", LIST]):
        refused = commands.run(*words)
        assert (refused.returncode, refused.stdout, "--deck" in refused.stderr) == (1, "", True)

    file.write_text(f"{BOARD}\n\n# another\nGame: 6330\n")
    verdicts = commands.run("solve", "--deck", file, "--draw", "3", "--seconds", "0").stdout
    assert re.findall(r"(?m)^Deal \d", verdicts) == ["Deal 1", "Deal 2"]
    assert "holds 2 deals" in commands.run("deal", "--deck", file).stderr
    assert "--form cards" in commands.run("deal", "--deck", commands.run("deal", "42").stdout).stderr
    assert "There is no file" in commands.run("deal", "--deck", tmp_path / "other.txt").stderr
