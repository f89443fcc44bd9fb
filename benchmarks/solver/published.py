"""Verdicts and lines, against deals that another solver has solved."""

import json
import time
from multiprocessing.pool import Pool
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.solver.sample import after
from benchmarks.solver.verdicts import SECONDS
from klondike_engine import Position, Rules, Verdict, read_deck, solve
from klondike_engine.solver import par

PAR_SECONDS = 2


class Published(NamedTuple):
    deck: str
    draw: int
    verdict: str
    #: Theirs counts no recycle. Ours does, so a ratio errs against us.
    fewest_moves: int | None


class Ours(NamedTuple):
    verdict: Verdict
    quick_moves: int
    par_moves: int
    par_seconds: float


def solve_ours(deal: Published) -> Ours:
    position = Position.deal(read_deck(deal.deck), Rules(deal.draw))
    quick = solve(position, None, stop=after(SECONDS))
    started = time.process_time()
    line = par(position, stop=after(PAR_SECONDS)).line if deal.fewest_moves else None
    return Ours(quick.verdict, len(quick.line or ()), len(line or ()), time.process_time() - started)


def report(pool: Pool, deals: int, file: Path) -> None:
    published = [Published(**json.loads(row)) for row in file.read_text("utf-8").splitlines()]
    for draw in (1, 3):
        theirs = [deal for deal in published if deal.draw == draw][:deals]
        pairs = list(zip(theirs, pool.map(solve_ours, theirs, chunksize=5), strict=True))
        unknown = sum(ours.verdict is Verdict.UNKNOWN for _, ours in pairs)
        contradicted = sum({deal.verdict, ours.verdict} == {"winnable", "unwinnable"} for deal, ours in pairs)
        print(f"draw {draw}, {len(pairs)} published deals: {unknown} unknown, {contradicted} contradicted")
        solved = [(deal.fewest_moves, ours) for deal, ours in pairs if deal.fewest_moves and ours.par_moves]
        ratios = [ours.par_moves / fewest for fewest, ours in solved]
        print(
            f"  par for {len(solved)} of {sum(bool(deal.fewest_moves) for deal in theirs)} with a fewest: "
            f"median {median(ratios):.3f} times it, p90 {quantiles(ratios, n=10)[-1]:.3f}, "
            f"in a median of {median(ours.par_seconds for _, ours in solved):.2f} s; "
            f"solve: median {median(ours.quick_moves / fewest for fewest, ours in solved):.3f}"
        )
