import json
import pickle
import subprocess
import sys
from subprocess import PIPE

import psutil
import pytest

from klondike_client import Client
from klondike_engine import Position, Rules, Verdict, solve
from klondike_engine.grading import grade
from klondike_server.games import keys as game_keys
from klondike_server.solving import dealer
from tests.support.deals import ENDGAMES, rules_of
from tests.support.processes import KLONDIKE, NodeProcess, wait_for
from tests.support.wire import eventually
from tests.support.world import deal

pytestmark = pytest.mark.real_dealing


async def dealt_position(player, rules):
    await player.ask("resign")
    return Position.deal((await player.event("race_ended"))["seed"], Rules(**rules))


async def test_a_picked_deal_is_winnable_under_the_rooms_own_rules(one_world):
    rules = {"draw": 1, "passes": 1}
    _, ada = await one_world.lobby("Ada", rules=rules)
    for _ in range(4):
        await deal(ada)
        assert solve(await dealt_position(ada, rules)).verdict == Verdict.WINNABLE


async def test_a_room_gets_the_difficulty_it_asks_for(one_world):
    _, ada = await one_world.lobby("Ada")
    for difficulty in ("easy", "medium", "hard"):
        await ada.ask("configure", difficulty=difficulty)
        await deal(ada)
        assert grade(await dealt_position(ada, {})) == difficulty
    assert await ada.refusal("configure", winnable=False) == "bad_request"


async def test_a_fruitless_search_is_a_clear_error(one_world, monkeypatch):
    monkeypatch.setattr(dealer, "PATIENCE_S", 0)
    _, ada = await one_world.lobby("Ada", rules={"draw": 3, "passes": 1}, difficulty="easy")
    assert await ada.refusal("start") == "no_deal"
    await ada.ask("configure", difficulty=None, winnable=False)
    await deal(ada)


async def test_hints_are_on_when_solo_and_off_in_races(one_world):
    _, solo = await one_world.race("Ada", max_players=1, seed="42")
    await solo.play([(await solo.ask("hint"))["move"]])
    _, racer = await one_world.race("Bob")
    assert await racer.refusal("hint") == "not_allowed"
    _, allowed = await one_world.race("Cy", hints=True)
    assert (await allowed.ask("hint"))["reason"]


async def test_a_review_waits_for_the_reveal(one_world):
    _, ada, _bob = await one_world.race("Ada", "Bob")
    await ada.ask("resign")
    assert await ada.refusal("review", game=ada.game["id"]) == "wrong_phase"
    assert await ada.refusal("review", game="nonsense") == "not_found"


async def test_a_review_is_acknowledged_answered_and_cached(world):
    lost = next(endgame for endgame in ENDGAMES if endgame["seed"] == "end-25")
    _, ada = await world.race("Ada", seed=lost["seed"], rules=rules_of(lost))
    await ada.play(lost["line"])
    await ada.ask("resign")
    await ada.ask("review", game=ada.game["id"])
    review = await ada.event("review")
    assert (review["verdict"], review["move"]) == ("lost", lost["line"][review["index"]])
    assert review["better"] == review["line"][0] != review["move"]

    await eventually(lambda: world.node.store.get(game_keys.review(ada.game["id"])))
    await world.restart()
    other = await world.player()
    await other.ask("review", game=ada.game["id"])
    assert await other.event("review") == review
    assert world.node.services.workers.reviews._process is None


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_a_dead_worker_is_replaced_and_workers_end_with_their_node(tmp_path):
    with NodeProcess(tmp_path) as node:
        async with Client(node.url) as client:
            await client.create_room(max_players=1, countdown_s=0)
            await client.start()
            first = await client.request("hint")
            for worker in psutil.Process(node.popen.pid).children():
                worker.kill()
            assert (await client.request("hint")).move == first.move
        workers = psutil.Process(node.popen.pid).children()
    assert workers
    wait_for(lambda: all(map(has_ended, workers)), "the workers to end")


def test_solve_prints_a_line_for_each_seed():
    printed = subprocess.check_output([*KLONDIKE, "solve", "Oracle-2", "oracle-1", "--draw", "3", "--json"])
    winnable, dead = map(json.loads, printed.splitlines())
    assert dead == {"seed": "oracle-1", "verdict": "unwinnable", "line": None}
    position = Position.deal(winnable["seed"], Rules(3))
    for move in winnable["line"]:
        position = position.play(move)
    assert position.won


def test_a_worker_whose_node_is_gone_ends_without_a_word():
    worker = subprocess.Popen(
        [sys.executable, "-m", "klondike_server.solving.worker_main", "0"],
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
    )
    with worker:
        worker.stdout.close()
        call = pickle.dumps((abs, (1,)))
        worker.stdin.write(len(call).to_bytes(4) + call)
        worker.stdin.flush()
        assert worker.stderr.read() == b""
