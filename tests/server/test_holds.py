"""Scripts are held, and simulated fast people are not."""

from functools import cache
from itertools import accumulate
from random import Random

import pytest

from klondike_engine import Game, Move, Position, Rules, solve
from klondike_server.games.holds import judge
from tests.support.deals import until_finish
from tests.support.world import deal


@cache
def wins():
    """Winning lines of both draws, each played out by hand and ended by Finish."""
    found = []
    for seed in map(str, range(24)):
        position = Position.deal(seed, Rules(draw=1 + 2 * (int(seed) % 2)))
        if line := solve(position, 20_000).line:
            short = [*until_finish(seed, position.rules, line), "finish"]
            for moves in (line, short):
                game = Game(seed, position.rules)
                found.append(
                    (position, [game.play(move)[0] for move in moves[:-1]] + [Move.parse(moves[-1])])
                )
    assert len(found) > 30
    return found


def verdicts(timing, rounds=1):
    random = Random(0)
    return {
        judge(position, line, [round(at) for at in timing(position, line, random)])
        for position, line in wins() * rounds
    }


def script(card_ms, *, jitter=0.02, waits_after=False, first_wait_ms=0):
    def timing(position, line, random):
        waits = [card_ms * random.uniform(1 - jitter, 1 + jitter) if move.card else 1 for move in line]
        return accumulate([first_wait_ms, *(waits[:-1] if waits_after else waits[1:])])

    return timing


@pytest.mark.parametrize(
    ("timing", "reasons"),
    [
        (script(110), {"pace"}),
        (script(150, jitter=0.5), {"pace"}),
        (script(110, jitter=0.5, first_wait_ms=60_000), {"pace"}),
        (script(400), {"rhythm"}),
        (script(1500), {"rhythm"}),
        (script(600, waits_after=True), {"rhythm"}),
    ],
)
def test_a_script_is_held(timing, reasons):
    assert verdicts(timing) == reasons


def test_a_slow_uneven_script_is_held_if_it_plays_ten_cards_before_they_could_be_seen():
    random, outcomes = Random(0), set()
    for position, line in wins():
        seen, fresh, waits, now = _showing(position), set(), [], position
        for move in line:
            waits.append(2 if move.card in fresh else random.randrange(300, 1500))
            now = now.play(move) if move.text != "finish" else now
            fresh = _showing(now) - seen
            seen |= fresh
        if position.rules.draw == 1 and waits.count(2) != 10:  # the tenth may come too late to count
            outcomes.add((waits.count(2) > 10, judge(position, line, list(accumulate(waits)))))
    assert (True, "reaction") in outcomes <= {(True, "reaction"), (False, False)}


def person(card_ms, *, holds_draw=False, blind_share=0.0, lag_share=0.0, batches_ms=0):
    """Someone who never makes a wasted move, which is faster than anyone is."""

    def timing(position, line, random):
        now, arrived, lag_until, before = 600, 0, 0, None
        for move in line:
            fresh = set() if before is None else _showing(position) - _showing(before)
            if move.card in fresh:  # it cannot be named until the server has shown it
                now = max(now, arrived)
            if not move.card:
                now += 30 if holds_draw else random.uniform(110, 220)
            elif not position.face_down_cards:
                now += random.uniform(100, 160)
            elif move.card in fresh and random.random() < blind_share:
                now += random.uniform(1, 120)
            else:
                now += card_ms * random.lognormvariate(0, 0.3)
            if random.random() < lag_share:
                lag_until = now + random.uniform(500, 4000)
            arrived = max(now, lag_until, arrived)
            arrived += -arrived % batches_ms if batches_ms else 0
            yield arrived
            if move.text != "finish":
                before, position = position, position.play(move)

    return timing


def _showing(position):
    return {*position.waste[-1:], *(column[-1] for column in position.up if column)}


@pytest.mark.parametrize(
    "habits",
    [
        {"card_ms": 280, "holds_draw": True},
        {"card_ms": 450, "holds_draw": True, "blind_share": 1},
        {"card_ms": 350, "holds_draw": True, "blind_share": 0.3, "lag_share": 0.1},
        {"card_ms": 400, "batches_ms": 250},
        {"card_ms": 2000},
    ],
    ids=str,
)
def test_a_fast_person_is_not_held(habits):
    assert verdicts(person(**habits), rounds=10) == {False}


async def test_the_script_of_110_ms_a_card_is_held_with_a_reason_even_across_a_restart(world):
    ada = await world.player("Ada")
    code = (await ada.ask("create_room", max_players=1, countdown_s=0))["code"]
    await deal(ada)
    line = [Move.parse(move) for move in await world.winning_line(ada)]
    instants = list(accumulate((110 if move.card else 0 for move in line), initial=world.clock.now()))[1:]
    texts = [move.text for move in line]
    await ada.play(["draw", "undo"])
    await world.play_at(ada, texts[:20], instants[:20])
    await world.restart()
    ada = await world.again(ada)
    await ada.ask("join", code=code)
    game = await world.play_at(ada, texts[20:], instants[20:])
    assert game["held"] and "faster than we expect" in game["held_reason"]
    await world.jobs_done()
    assert (await ada.ask("leaderboard", board="fastest"))["total"] == 0
    assert (await ada.ask("replay", game=game["id"]))["result"]["held_reason"] == game["held_reason"]
