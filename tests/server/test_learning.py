"""Par, lessons, and trying a game again from the middle."""

import json

import pytest

from klondike_cli import replays
from klondike_engine import shuffled_deck
from klondike_server.races import retries
from tests.engine.test_review import casual_game
from tests.support.deals import ENDGAMES, played, rules_of
from tests.support.world import KNOWN_DEAL, KNOWN_LINE, deal, rows

KNOWN_PAR = {"seed": KNOWN_DEAL["seed"], **KNOWN_DEAL["rules"]}


async def par_of(player, **deal):
    await player.ask("par", **deal)
    return await player.event("par")


async def resigned(world, line, **deal):
    _, player = await world.race("Ada", **deal)
    last = await player.play(line)
    await player.ask("resign")
    return player, last


async def test_par_is_a_short_win_and_the_same_on_every_node_by_seed_or_by_deck(world):
    _, ada = await world.race("Ada", **KNOWN_DEAL)
    bob = await world.player("Bob", await world.far_node())
    await bob.ask("par", deck=" ".join(shuffled_deck(KNOWN_DEAL["seed"])), **KNOWN_DEAL["rules"])
    par = await par_of(ada, **KNOWN_PAR)
    assert (await bob.event("par"))["line"] == par["line"]
    won = await ada.play(par["line"])
    assert won["status"] == "won" and won["moves"] < len(KNOWN_LINE)
    assert par["message"] == f"Par is {won['moves']} moves, the shortest we found."
    async with world.node.services.workers.pars.turns.take("someone"):
        assert await par_of(ada, **KNOWN_PAR) == par


async def test_a_dead_deal_has_no_par_and_a_bad_one_is_named(one_world):
    ada = await one_world.player()
    par = await par_of(ada, seed="Oracle-1", draw=3)
    assert (par["seed"], par["verdict"], par["line"]) == ("oracle-1", "unwinnable", None)
    assert (await ada.attempt("par"))["message"] == "Give a seed or a deck."
    assert "Missing: " in (await ada.attempt("par", deck=" ".join(shuffled_deck("42")[1:])))["message"]


async def test_only_a_players_latest_par_is_searched(one_world):
    ada, node = await one_world.player(), one_world.node
    async with node.services.workers.pars.turns.take("someone"):
        await ada.ask("par", seed="42")
        await ada.ask("par", seed="oracle-1", draw=3)
    assert (await ada.event("par"))["seed"] == "oracle-1"


async def test_a_review_tells_a_mistake_from_bad_luck(one_world):
    lessons = []
    for game in (casual_game(7, 1), casual_game(15, 1)):
        ada, _ = await resigned(one_world, [move.text for move in game.history], seed=game.seed)
        await ada.ask("review", game=ada.game["id"])
        lessons.append((await ada.event("review"))["lesson"])
    mistake, luck = lessons
    assert (mistake["cause"], mistake["decision"], mistake["wiser"]) == (
        "mistake",
        "chase",
        ["7S t2", "6H t2"],
    )
    assert mistake["message"].startswith("A mistake in which card to chase.")
    assert (luck["cause"], luck["wiser"]) == ("luck", None)


async def test_a_retry_starts_at_its_position_unranked_and_lasts_like_any_game(world):
    ada, there = await resigned(world, ["draw", "undo", *KNOWN_LINE[:30]], **KNOWN_DEAL)
    code, bob, cy = await world.race("Bob", "Cy", retry={"game": ada.game["id"], "index": 32})
    assert bob.game["board"] == cy.game["board"] == there["board"]
    assert (bob.game["moves"], bob.game["score"]) == (30, there["score"])
    await bob.play(["undo", *KNOWN_LINE[29:40]])
    await world.restart()
    bob, cy = await world.again(bob), await world.again(cy)
    rejoined = await cy.ask("join", code=code)
    assert (rejoined["game"]["board"], rejoined["room"]["ranked"]) == (there["board"], False)
    assert "middle of another game" in rejoined["room"]["ranked_note"]
    await cy.ask("resign")
    await bob.ask("join", code=code)
    won = await bob.play(KNOWN_LINE[40:])
    assert rows(await bob.event("race_ended"), "status", "held") == [
        ("Bob", "won", False),
        ("Cy", "resigned", False),
    ]
    replay = json.dumps(await bob.ask("replay", game=won["id"]))
    assert replays.verify(replays.SavedReplay.model_validate_json(replay)).startswith("Valid: won")

    _, dee = await world.race("Dee", ghost=won["id"])
    assert dee.game["board"] == there["board"]
    await deal(bob)
    assert bob.game["moves"] == 0


async def test_a_retry_of_an_endgame_can_be_finished_at_once_and_a_computer_starts_there_too(one_world):
    endgame = next(each for each in ENDGAMES if each["verdict"] == "won_not_greedy")
    ada, _ = await resigned(one_world, endgame["line"], seed=endgame["seed"], rules=rules_of(endgame))
    _, bob = await one_world.lobby("Bob", retry={"game": ada.game["id"], "index": len(endgame["line"])})
    await bob.ask("add_computer", level="hard")
    await deal(bob)
    assert (await bob.play(["finish"]))["status"] == "won"
    (run,) = (await bob.ask("pacer_runs"))["runs"].values()
    assert [0, played(endgame).position.foundation_cards, 0] in run


async def test_another_deal_or_other_rules_start_from_the_beginning(one_world):
    ada, _ = await resigned(one_world, KNOWN_LINE[:9], **KNOWN_DEAL)
    for change, moves in (({"hints": True}, 9), ({"rules": {"passes": 1}}, 0), ({"seed": "42"}, 0)):
        _, bob = await one_world.lobby("Bob", retry={"game": ada.game["id"], "index": 9})
        await bob.ask("configure", **change)
        await deal(bob)
        assert bob.game["moves"] == moves


@pytest.mark.parametrize(
    ("index", "more", "said"),
    [
        (len(KNOWN_LINE) + 1, {}, f"only {len(KNOWN_LINE)} moves"),
        (len(KNOWN_LINE), {}, "is won there"),
        (21, {}, "up to move 20"),
        (1, {"seed": "42"}, "its own seed"),
    ],
)
async def test_a_retry_that_cannot_be_says_why(one_world, monkeypatch, index, more, said):
    monkeypatch.setattr(retries, "MOVES_BEFORE_RETRY", 20)
    _, ada = await one_world.race("Ada", **KNOWN_DEAL)
    retry = {"game": (await ada.play(KNOWN_LINE))["id"], "index": index}
    assert said in (await ada.attempt("create_room", retry=retry, **more))["message"]


async def test_a_live_deal_cannot_be_retried(one_world):
    _, ada, _bob = await one_world.race("Ada", "Bob")
    await ada.ask("resign")
    assert await ada.refusal("create_room", retry={"game": ada.game["id"], "index": 0}) == "wrong_phase"
