import pytest

from klondike_engine import Verdict, solve
from klondike_server.solving import prover
from tests.support.deals import ENDGAMES, played, rules_of
from tests.support.world import KNOWN_DEAL, KNOWN_LINE


async def test_a_repeated_request_changes_nothing_even_after_the_game(world):
    code, ada = await world.race("Ada", **KNOWN_DEAL)
    game = await ada.play(KNOWN_LINE)
    back = await world.again(ada, await world.far_node())
    await back.ask("join", code=code)
    for seq in (0, len(KNOWN_LINE) - 1):
        again = await back.ask("move", move=KNOWN_LINE[seq].lower(), seq=seq, game=game["id"])
        assert (again["played"], again["game"]) == ([], game)


@pytest.mark.parametrize("fields", [{"seq": 0}, {"seq": 2}, {"game": "another"}])
async def test_any_other_wrong_seq_or_game_is_out_of_sync(world, fields):
    _, ada = await world.race("Ada")
    game = await ada.play(["draw"])
    reply = await ada.attempt("move", move="undo", **fields)
    assert (reply["code"], reply["game"]) == ("out_of_sync", game)


async def test_an_auto_move_is_answered_in_full_and_recognised_as_asked(world):
    _, ada = await world.race("Ada", seed="42")
    assert (await ada.ask("move", move="3s", seq=0))["played"] == ["3S t2"]
    assert (await ada.ask("move", move="3S", seq=0))["played"] == []


async def test_an_illegal_move_carries_the_unchanged_game(world):
    _, ada = await world.race("Ada", seed="42")
    for move in ("4S f", "undo", "finish"):
        reply = await ada.attempt("move", move=move)
        assert (reply["code"], reply["game"]) == ("illegal_move", ada.game)
    assert await ada.refusal("move", move="fly") == "bad_request"


async def test_legal_moves_are_listed_for_those_who_ask(one_world):
    code, ada = await one_world.race("Ada", seed="42")
    bob = await one_world.player("Bob", legal_moves=True)
    assert "legal" not in ada.game
    assert (await bob.ask("join", code=code))["game"]["legal"] == ["draw", "4H t3", "3S t2"]


@pytest.mark.parametrize("verdict", ["lost", "won_not_greedy"])
async def test_a_hard_endgame_is_judged_alike_in_a_worker(one_world, monkeypatch, verdict):
    monkeypatch.setattr(prover, "_INLINE_BUDGET", 0)
    endgame = next(endgame for endgame in ENDGAMES if endgame["verdict"] == verdict)
    _, ada = await one_world.race("Ada", seed=endgame["seed"], rules=rules_of(endgame))
    game = await ada.play(endgame["line"])
    assert game["can_finish"] == played(endgame).can_finish
    if verdict == "lost":
        assert game["endgame"] == Verdict.UNWINNABLE
        assert await ada.refusal("move", move="finish") == "illegal_move"
    else:
        assert (await ada.play(["finish"]))["status"] == "won"


async def test_a_finish_that_outlasts_the_race_does_not_rewrite_it(one_world, monkeypatch):
    endgame = next(endgame for endgame in ENDGAMES if endgame["verdict"] == "won_not_greedy")
    code, ada = await one_world.race("Ada", seed=endgame["seed"], rules=rules_of(endgame))
    await ada.play(endgame["line"])

    async def slow_line(_, who, position):
        one_world.clock.advance(1800)
        await ada.event("race_ended")
        return solve(position).line

    monkeypatch.setattr(prover.Prover, "line", slow_line)
    assert await ada.refusal("move", move="finish") == "wrong_phase"
    assert (await ada.ask("join", code=code))["game"]["status"] == "timed_out"


async def test_a_long_game_is_the_same_whether_it_is_copied_or_folded(world):
    code, ada = await world.race("Ada", seed="42")
    await ada.play(["draw"] * 510)
    far = await world.far_node()
    for node in (world.node, world.node, far, world.node, world.node):
        last = await ada.play(["draw", "draw", "undo"])
        ada = await world.again(ada, node)
        assert (await ada.ask("join", code=code))["game"] == last
        assert (await ada.ask("move", move="undo", seq=last["seq"] - 1))["played"] == []
    await world.restart()
    assert (await (await world.again(ada)).ask("join", code=code))["game"] == last
