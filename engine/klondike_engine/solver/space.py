"""The game one step at a time, as a player would make them, without the steps that cannot matter.

* A card that no column can need goes up at once, and never comes back. That is forced on a talon
  card only when the talon is open, because otherwise taking it shifts the others.
* A column is emptied only when a King is waiting and no other is empty.
* A card leaves an open talon for a column only if the very next step needs it there.
"""

from typing import TypeAlias

from klondike_engine.solver.bits import ALL_CARDS, KING_BITS, each, safe_and_returnable, uncovered, with_twins
from klondike_engine.solver.layout import Layout, State, Step, empty_columns

#: A state, and the card just laid from an open talon, which the next step must use, or 0.
Node: TypeAlias = tuple[State, int]


class Space:
    """``usable`` limits which talon cards may be taken."""

    def __init__(self, layout: Layout, usable: int = ALL_CARDS) -> None:
        self.layout = layout
        self._usable = usable
        self.start: Node = layout.start, 0

    def steps(self, node: Node) -> list[tuple[Step, Node]]:
        """List the steps worth trying, each with where it leads."""
        layout = self.layout
        state, holder = node
        shown, bases, wanted, talon = state
        free = uncovered(shown, bases)
        safe, returnable = safe_and_returnable(wanted)
        reachable = layout.talon.reach(talon).cards & self._usable
        at_will = reachable if layout.talon.is_open else 0

        if not holder and (forced := (shown & free | at_will) & safe):
            rising, landing = forced & -forced, 0
        else:
            rising = (shown & free | reachable) & wanted
            empty = empty_columns(shown, bases)
            fitting = free >> 4 | (KING_BITS if empty else 0)
            movers = bases | returnable
            if empty or not (movers | reachable) & KING_BITS:
                movers &= ~(bases & layout.on_table)
            if at_will & fitting:
                needy = with_twins(movers) << 4 | with_twins(shown & wanted)
                reachable = _holders_for(needy, reachable & ~free) | reachable & KING_BITS
            landing = (movers | reachable) & fitting
            if holder:
                pair = with_twins(holder)
                rising &= pair ^ holder
                landing &= pair >> 4
        return [(-bit, (layout.after(state, -bit), 0)) for bit in each(rising)] + [
            (bit, (layout.after(state, bit), bit & at_will & ~KING_BITS)) for bit in each(landing)
        ]


def _holders_for(needy: int, candidates: int) -> int:
    """Return the candidates that fill a need, or hold a chain of candidates that does."""
    holders = found = candidates & needy
    while found:
        found = candidates & with_twins(found) << 4 & ~holders
        holders |= found
    return holders
