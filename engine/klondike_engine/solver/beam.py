"""Short wins: a beam search that counts every draw.

It keeps only the most promising states after each number of leaps, so it proves nothing and may find
no win. It is deterministic.
"""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from heapq import nsmallest
from operator import itemgetter

from klondike_engine.cards import RANK, SUIT
from klondike_engine.position import Position
from klondike_engine.solver.bits import ALL_CARDS, ALL_HOME, BIT, at_home, each
from klondike_engine.solver.layout import Layout, State
from klondike_engine.solver.leaps import Leaps, Trail, steps_of
from klondike_engine.solver.lines import Line, spell_out, tidy
from klondike_engine.solver.talon import CountedTalon

# Estimates, in moves, of what is still to pay. Each card's trip to its foundation is left out.
_IN_TALON = 1.0
_OVER_LOWER_OF_ITS_SUIT = 0.8
_OVER_LOWER = 0.3
_OVER_ANY = 0.25
_AT_HOME = -0.15
#: A leap sends up all that it can. Often a card that comes down again need not have gone.
_TAKE_DOWN = 0.5
_WINS_SPELLED = 4
_SETTINGS_OUT = 6


def short_win(position: Position, width: int, stop: Callable[[], bool] | None = None) -> Line | None:
    layout = Layout(position, talon := CountedTalon(position))
    leaps, burden = Leaps(layout), _burdens(position)
    steps, state = leaps.first
    beam: list[tuple[float, float, State, Trail]] = [(0, 0, state, (steps, None))]
    paid: dict[State, float] = {}
    wins: list[tuple[float, Trail]] = []
    while beam and not (stop and stop()):
        found: dict[State, tuple[float, float, State, Trail]] = {}
        for _, cost, state, trail in beam:
            _, _, wanted, row = state
            if wanted == ALL_HOME:
                wins.append((cost, trail))
                continue
            home = at_home(wanted)
            for steps, reached in leaps.following(state):
                _, now_bases, now_wanted, now_row = reached
                total = cost + talon.draws(row, now_row)
                for step in steps:
                    if step > 0:
                        total += _TAKE_DOWN if step & home else 1
                if total < paid.get(reached, total + 1):
                    paid[reached] = total
                    ahead = burden(now_bases) + _IN_TALON * (now_row & ALL_CARDS).bit_count()
                    ahead += _AT_HOME * at_home(now_wanted).bit_count()
                    found[reached] = total + ahead, total, reached, (steps, trail)
        beam = nsmallest(width, found.values(), key=itemgetter(0))
    best = nsmallest(_WINS_SPELLED, wins, key=itemgetter(0))
    lines = (spell_out(position, tidy(layout, steps_of(trail), keep_landings=True)) for _, trail in best)
    return min(map(tuple, lines), key=len, default=None)


def _burdens(position: Position) -> Callable[[int], float]:
    """Return a function of a state's bases: about how many moves the cards that lie in the way will take."""
    of_pile: dict[int, float] = {}
    for down, up in zip(position.down, position.up, strict=True):
        pile, burden = down + up[:1], 0.0
        for depth, card in enumerate(pile):
            lower = {SUIT[under] for under in pile[:depth] if RANK[under] < RANK[card]}
            if SUIT[card] in lower:
                burden += _OVER_LOWER_OF_ITS_SUIT + _OVER_LOWER
            elif lower:
                burden += _OVER_LOWER
            of_pile[BIT[card]] = burden = burden + _OVER_ANY * depth
    return cache(lambda bases: sum(of_pile[bit] for bit in each(bases)))


def shorten(
    position: Position, line: Line, widths: Sequence[int], stop: Callable[[], bool] | None = None
) -> Line:
    """Return the shortest of a winning line and what beams of these widths find.

    On a hard deal a beam loses its way early. It then follows the known line further before it sets out.
    """
    for width in widths:
        for kept in range(0, len(line), len(line) // _SETTINGS_OUT + 1):
            rest = short_win(reduce(Position.play, line[:kept], position), width, stop)
            if rest is not None:
                line = min(line, line[:kept] + rest, key=len)
                break
    return line
