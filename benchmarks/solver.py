"""The solver, the hints and the grades, over many deals."""

import argparse
import resource
import statistics
import time
from collections import Counter
from itertools import product
from multiprocessing import Pool
from random import Random

from klondike_engine import Game, Position, Rules, Verdict, hint, solve
from klondike_engine.grading import casual_player_wins, grade
from klondike_engine.solver import judge

PUBLISHED = {1: 90.48, 3: 81.945}
SECONDS = 5


def deal(number: int, draw: int) -> Game:
    return Game(f"benchmark-{number}", Rules(draw))


def timed_verdict(number: int, draw: int) -> tuple[Verdict, float, int]:
    started = time.process_time()
    found = solve(deal(number, draw).position, None, stop=lambda: time.process_time() - started > SECONDS)
    return found.verdict, time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def follow_hints(number: int, draw: int) -> tuple[bool, float, int, str | None, float]:
    """Return whether hints win, their seconds and count, a winnable deal's grade and the casual wins."""
    game = deal(number, draw)
    position: Position = game.position
    started, hints = time.process_time(), 1
    while move := hint(game.position).move:
        game.play(move)
        hints += 1
    seconds = time.process_time() - started
    graded = grade(position) if judge(position, 20_000) is Verdict.WINNABLE else None
    casual = statistics.fmean(casual_player_wins(position, Random(f"fresh-{n}")) for n in range(5))
    return game.won, seconds, hints, graded, casual


def report_solver(draw: int, results: list[tuple[Verdict, float, int]]) -> None:
    shares = Counter(verdict for verdict, _, _ in results)
    print(
        f"draw {draw}:",
        *(f"{v} {shares[v] / len(results):.2%}," for v in Verdict),
        f"published {PUBLISHED[draw]}%",
    )
    times = [seconds for verdict, seconds, _ in results if verdict is Verdict.WINNABLE]
    within = (f"{sum(t <= limit for t in times) / len(times):.1%} in {limit} s," for limit in (0.05, 0.25))
    print("  wins proved:", *within, f"median {statistics.median(times) * 1000:.1f} ms")
    print(f"  peak memory of a process: {max(peak for _, _, peak in results) // 1024} MB")


def report_hints(draw: int, results: list[tuple[bool, float, int, str | None, float]]) -> None:
    won, seconds, hints, _, _ = zip(*results, strict=True)
    print(
        f"draw {draw}: hints win {statistics.fmean(won):.1%}, {sum(seconds) / sum(hints) * 1e3:.2f} ms each"
    )
    winnable = sum(result[3] is not None for result in results)
    for difficulty in ("easy", "medium", "hard"):
        group = [result for result in results if result[3] == difficulty]
        casual, hinted = (statistics.fmean(float(result[field] or 0) for result in group) for field in (4, 0))
        print(
            f"  {difficulty}: {len(group) / winnable:.0%} of deals; casual {casual:.0%}, hints {hinted:.0%}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="for each draw")
    numbers = range(parser.parse_args().deals)
    with Pool() as pool:
        for draw in (1, 3):
            report_solver(draw, pool.starmap(timed_verdict, product(numbers, [draw]), chunksize=5))
            report_hints(draw, pool.starmap(follow_hints, product(numbers, [draw]), chunksize=5))


if __name__ == "__main__":
    main()
