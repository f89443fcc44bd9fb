"""How many deals are decided, and how soon."""

import resource
import statistics
import time
from collections import Counter
from multiprocessing.pool import Pool

from benchmarks.solver.sample import after, deal, name_of
from klondike_engine import Rules, Verdict
from klondike_engine.solver import any_win

SECONDS = 5


def timed_verdict(number: int, rules: Rules) -> tuple[Verdict, float, int]:
    started = time.process_time()
    found = any_win(deal(number, rules).position, None, stop=after(SECONDS))
    return found.verdict, time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def report(pool: Pool, deals: int) -> None:
    for rules in (Rules(1), Rules(3)):
        results = pool.starmap(timed_verdict, [(number, rules) for number in range(deals)], chunksize=5)
        shares = Counter(verdict for verdict, _, _ in results)
        print(f"{name_of(rules)}:", ", ".join(f"{each} {shares[each] / deals:.2%}" for each in Verdict))
        times = [seconds for verdict, seconds, _ in results if verdict is Verdict.WINNABLE]
        within = (
            f"{sum(t <= limit for t in times) / len(times):.1%} in {limit} s," for limit in (0.05, 0.25)
        )
        print("  wins proved:", *within, f"median {statistics.median(times) * 1000:.1f} ms")
        print(f"  peak memory of a process: {max(peak for _, _, peak in results) // 1024} MB")
