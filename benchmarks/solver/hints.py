"""How often hints win, what they cost, and whether the grades hold for other players."""

import time
from multiprocessing.pool import Pool
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.solver.sample import deal, name_of
from klondike_engine import Rules, Verdict, hint
from klondike_engine.grading import Difficulty, casual_player_wins, grade
from klondike_engine.solver import judge

MOST_MOVES = 2000


class Followed(NamedTuple):
    won: bool
    seconds_of_hints: list[float]
    #: None unless the deal can be won.
    difficulty: Difficulty | None
    casual_wins: float


def follow_hints(number: int, rules: Rules) -> Followed:
    game, seconds = deal(number, rules), []
    position = game.position
    for _ in range(MOST_MOVES):
        started = time.process_time()
        move = hint(game.position).move
        seconds.append(time.process_time() - started)
        if move is None:
            break
        game.play(move)
    else:
        raise RuntimeError(f"The hints circle on {game.seed}, {name_of(rules)}.")
    difficulty = grade(position) if judge(position, 20_000) is Verdict.WINNABLE else None
    casual = fmean(casual_player_wins(position, Random(f"fresh-{n}")) for n in range(5))
    return Followed(game.won, seconds, difficulty, casual)


def report(pool: Pool, deals: int) -> None:
    for rules in (Rules(1), Rules(3)):
        games = pool.starmap(follow_hints, [(number, rules) for number in range(deals)], chunksize=5)
        ms = sorted(seconds * 1000 for game in games for seconds in game.seconds_of_hints)
        print(
            f"{name_of(rules)}: hints win {fmean(game.won for game in games):.1%}; a hint takes "
            f"{fmean(ms):.1f} ms, {ms[len(ms) * 999 // 1000]:.1f} at p99.9, {ms[-1]:.1f} at most"
        )
        winnable = [game for game in games if game.difficulty]
        for difficulty in ("easy", "medium", "hard"):
            if group := [game for game in winnable if game.difficulty == difficulty]:
                casual, hinted = fmean(game.casual_wins for game in group), fmean(game.won for game in group)
                share = len(group) / len(winnable)
                print(f"  {difficulty}: {share:.0%}; casual {casual:.0%}, hints {hinted:.0%}")
