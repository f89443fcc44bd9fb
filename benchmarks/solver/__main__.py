"""Run the parts that are named, or all that need no file."""

import argparse
from multiprocessing import Pool
from pathlib import Path

from benchmarks.solver import hints, published, reviews, verdicts

PARTS = {"verdicts": (verdicts.report, 2000), "hints": (hints.report, 2000), "reviews": (reviews.report, 200)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--published", type=Path, help="compare with this file of solved deals instead")
    parser.add_argument("--deals", type=int, help="for each set of rules")
    parser.add_argument("--processes", type=int)
    chosen = parser.parse_args()
    with Pool(chosen.processes) as pool:
        if chosen.published:
            published.report(pool, chosen.deals or 500, chosen.published)
            return
        for report, deals in [PARTS[chosen.only]] if chosen.only else PARTS.values():
            report(pool, chosen.deals or deals)


if __name__ == "__main__":
    main()
