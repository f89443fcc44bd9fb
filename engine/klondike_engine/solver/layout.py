"""A position in the few bits that a search needs.

A state forgets the order of the columns and which twin holds a run, since a run can move between
twins at will. It has no draws: a step takes a card straight from the talon.
"""

from itertools import pairwise
from typing import TypeAlias

from klondike_engine.position import Position
from klondike_engine.solver.bits import AND_NEXT, BIT, KING_BITS, NEXT_IN_SUIT, mask_of, next_up, uncovered
from klondike_engine.solver.talon import Talon

#: A card's bit to move it to a column, or the negative to move it to its foundation.
Step: TypeAlias = int

#: ``shown``: face-up cards in columns. ``bases``: those of them that head a run, Kings on the table
#: aside. ``wanted``: the foundations' next cards. ``talon``.
State: TypeAlias = tuple[int, int, int, int]


class Layout:
    """What stays the same in all the states that can follow one position."""

    def __init__(self, position: Position, talon: Talon | None = None) -> None:
        self.position = position
        self.talon = talon or Talon(position)
        #: For a card that heads a run or lies face down: the card under it, or 0; and how many lie there.
        self.beneath: dict[int, int] = {}
        self.depth: dict[int, int] = {}
        self.on_table = bases = 0
        for down, up in zip(position.down, position.up, strict=True):
            if up:
                pile = [BIT[card] for card in (*down, up[0])]
                self.beneath.update((upper, lower) for lower, upper in pairwise([0, *pile]))
                self.depth.update((bit, depth) for depth, bit in enumerate(pile))
                self.on_table |= pile[0]
                bases |= pile[-1]
        self._unsettled = ~(self.on_table & KING_BITS)
        shown, wanted = sum(map(mask_of, position.up)), next_up(position.foundations)
        self.start: State = (shown, bases & self._unsettled, wanted, self.talon.start)

    def allows(self, state: State, step: Step) -> bool:
        shown, bases, wanted, talon = state
        bit, free, reachable = abs(step), uncovered(shown, bases), self.talon.reach(talon).cards
        if step < 0:
            return bool(bit & wanted & (shown & free | reachable))
        fits = empty_columns(shown, bases) if bit & KING_BITS else bit & free >> 4
        return bool(fits and (bit & (bases | reachable) or NEXT_IN_SUIT[bit] & wanted))

    def after(self, state: State, step: Step) -> State:
        """Take a step that is allowed."""
        shown, bases, wanted, talon = state
        bit = abs(step)
        if bit & bases:
            under = self.beneath[bit]
            shown, bases = shown | under, bases ^ bit | under & self._unsettled
        elif bit & talon:
            shown, talon = shown | bit, talon ^ bit if self.talon.is_open else self.talon.reach(talon)[1][bit]
        elif step > 0:
            return shown | bit, bases, wanted ^ AND_NEXT[bit], talon
        if step > 0:
            return shown, bases, wanted, talon
        return shown ^ bit, bases, wanted ^ AND_NEXT[bit], talon


def empty_columns(shown: int, bases: int) -> int:
    return 7 - (bases | shown & KING_BITS).bit_count()
