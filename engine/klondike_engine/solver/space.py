"""The game as a search sees it: few states, and only the steps that can matter.

A state forgets the order of the columns and which twin holds a run, since a run can move between
twins at will. It has no draws: a step takes a card straight from the talon.

Every pruning rule here is sound, which is what lets an exhausted search say "unwinnable":

* A card that no column can need goes up at once, and never comes back. That is forced on a talon
  card only when the talon is open, because otherwise taking it shifts the others.
* A column is emptied only when a King is waiting and no other is empty.
* A card leaves an open talon for a column only if the very next step needs it there.
"""

from itertools import pairwise
from typing import TypeAlias

from klondike_engine.position import Position
from klondike_engine.solver.bits import (
    ALL_CARDS,
    BIT,
    KING_BITS,
    NEXT_IN_SUIT,
    mask_of,
    next_up,
    safe_and_returnable,
    uncovered,
    with_twins,
)
from klondike_engine.solver.talon import Talon

#: A card's bit to move it to a column, or the negative to move it to its foundation.
Step: TypeAlias = int

#: ``shown``: face-up cards in columns. ``bases``: those of them that head a run, Kings on the table
#: aside. ``wanted``: the foundations' next cards. ``talon``. ``holder``: the card just laid from an
#: open talon, which the next step must use, or 0.
State: TypeAlias = tuple[int, int, int, int, int]

_AND_NEXT = {bit: bit | following for bit, following in NEXT_IN_SUIT.items()}


class Space:
    """The states that can follow one position. ``usable`` limits which talon cards may be taken."""

    def __init__(self, position: Position, usable: int = ALL_CARDS) -> None:
        self.position = position
        self.talon = Talon(position)
        self._usable = usable
        #: For a card that heads a run or lies face down: the card under it, or 0.
        self.beneath: dict[int, int] = {}
        self._on_table = 0
        bases = 0
        for down, up in zip(position.down, position.up, strict=True):
            if up:
                pile = [BIT[card] for card in (*down, up[0])]
                self.beneath.update((upper, lower) for lower, upper in pairwise([0, *pile]))
                self._on_table |= pile[0]
                bases |= pile[-1]
        self._settled_kings = self._on_table & KING_BITS
        shown = sum(map(mask_of, position.up))
        wanted = next_up(position.foundations)
        self.start: State = (shown, bases & ~self._settled_kings, wanted, self.talon.start, 0)

    def steps(self, state: State) -> list[tuple[Step, State]]:
        """List the steps worth trying, each with the state that it leads to."""
        shown, bases, wanted, talon, holder = state
        free = uncovered(shown, bases)
        safe, returnable = safe_and_returnable(wanted)
        after: dict[int, int] | None = None
        if self.talon.is_open:
            reachable = talon & self._usable
            forced = (shown & free | reachable) & safe
        else:
            reachable, after = self.talon.reach(talon)
            reachable &= self._usable
            forced = shown & free & safe

        if forced and not holder:
            rising, landing = forced & -forced, 0
        else:
            rising = (shown & free | reachable) & wanted
            fitting = free >> 4
            movers = bases | returnable
            if (bases | shown & KING_BITS).bit_count() < 7:
                fitting |= KING_BITS
                movers &= ~(bases & self._on_table)
            elif not (movers | reachable) & KING_BITS:
                movers &= ~(bases & self._on_table)
            if after is None and reachable & fitting:
                needy = with_twins(movers) << 4 | with_twins(shown & wanted)
                reachable = _holders_for(needy, reachable & ~free) | reachable & KING_BITS
            landing = (movers | reachable) & fitting
            if holder:
                pair = with_twins(holder)
                rising &= pair ^ holder
                landing &= pair >> 4
        return self._follow(state, rising, landing, after)

    def _follow(
        self, state: State, rising: int, landing: int, after: dict[int, int] | None
    ) -> list[tuple[Step, State]]:
        shown, bases, wanted, talon, _ = state
        steps = []
        while rising:
            bit = rising & -rising
            rising ^= bit
            now_wanted = wanted ^ _AND_NEXT[bit]
            if bit & bases:
                under = self.beneath[bit]
                now_bases = bases ^ bit | under & ~self._settled_kings
                steps.append((-bit, (shown ^ bit | under, now_bases, now_wanted, talon, 0)))
            elif bit & shown:
                steps.append((-bit, (shown ^ bit, bases, now_wanted, talon, 0)))
            else:
                steps.append((-bit, (shown, bases, now_wanted, after[bit] if after else talon ^ bit, 0)))
        while landing:
            bit = landing & -landing
            landing ^= bit
            if bit & bases:
                under = self.beneath[bit]
                now_bases = bases ^ bit | under & ~self._settled_kings
                steps.append((bit, (shown | under, now_bases, wanted, talon, 0)))
            elif not bit & talon:
                steps.append((bit, (shown | bit, bases, wanted ^ _AND_NEXT[bit], talon, 0)))
            elif after:
                steps.append((bit, (shown | bit, bases, wanted, after[bit], 0)))
            else:
                steps.append((bit, (shown | bit, bases, wanted, talon ^ bit, bit & ~KING_BITS)))
        return steps


def _holders_for(needy: int, candidates: int) -> int:
    """Return the candidates that fill a need, or hold a chain of candidates that does."""
    holders = found = candidates & needy
    while found:
        found = candidates & with_twins(found) << 4 & ~holders
        holders |= found
    return holders
