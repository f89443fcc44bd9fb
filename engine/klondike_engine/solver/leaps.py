"""The game as a proof sees it: from one step that cannot be taken back to the next.

A card that lies on another can go up and come down again at will. So here it is always up, and comes
down only inside a *leap*, as the holder of a card that needs it. A card of an open talon likewise
waits there until it is needed.

Every rule is sound, which is what lets an exhausted search say "unwinnable":

* A card that no column can need goes up at once. That is forced on a talon card only if taking it
  changes nothing for the others.
* A card that could go up does not go to a column, since it can come down later.
* A column is emptied only when the Kings at hand outnumber the empty ones.
"""

from typing import TypeAlias

from klondike_engine.solver.bits import (
    ALL_CARDS,
    AND_NEXT,
    KING_BITS,
    NEXT_IN_SUIT,
    at_home,
    each,
    safe_and_returnable,
    uncovered,
    with_twins,
)
from klondike_engine.solver.layout import Layout, State, Step, empty_columns

Leap: TypeAlias = tuple[tuple[Step, ...], State]
#: The steps of the last leap, and the trail before it.
Trail: TypeAlias = tuple[tuple[Step, ...], "Trail | None"]


class Leaps:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._reach, self._after = layout.talon.reach, layout.after
        self._open = ALL_CARDS if layout.talon.is_open else 0
        self.first = _climb((), layout.start)

    def following(self, state: State) -> list[Leap]:
        shown, bases, wanted, talon = state
        free = uncovered(shown, bases)
        safe, _ = safe_and_returnable(wanted)
        reachable, _, spare, _ = self._reach(talon)
        here: Leap = (), state
        if forced := (bases & free | spare) & safe:
            return self._end([here], -(forced & -forced))

        empty = empty_columns(shown, bases)
        layable = at_home(wanted) | talon & self._open
        fitting = free >> 4 | (KING_BITS if empty else 0)
        while (wider := fitting | with_twins(layable & fitting) >> 4) != fitting:
            fitting = wider

        leaps = []
        for bit in each(wanted & reachable):
            leaps += self._chain_from(bit, state) if self._open else self._end([here], -bit)
        for bit in each(wanted & shown & (free | with_twins(layable & fitting))):
            leaps += self._end(self._room_on(with_twins(bit), here), -bit)

        movers = bases & ~(wanted & free) | reachable & ~wanted & ~layable
        kings = (layable & KING_BITS).bit_count()
        if (bases | reachable) & ~layable & KING_BITS:
            kings += 1
        if empty >= kings:
            movers &= ~self.layout.on_table
        for bit in each(movers & fitting):
            leaps += self._end(self._places_for(bit, here), bit)
        return leaps

    def _end(self, beginnings: list[Leap], step: Step) -> list[Leap]:
        return [_climb((*steps, step), self._after(state, step)) for steps, state in beginnings]

    def _chain_from(self, bit: int, state: State) -> list[Leap]:
        """Send up an open talon's cards of one suit, if a card in a column can then follow them."""
        steps: tuple[Step, ...] = ()
        shown, bases, wanted, talon = state
        while bit & talon:
            steps += (-bit,)
            wanted ^= AND_NEXT[bit]
            talon ^= bit
            bit = NEXT_IN_SUIT[bit]
        if not bit & shown:
            return []
        return self._end(self._room_on(with_twins(bit), (steps, (shown, bases, wanted, talon))), -bit)

    def _places_for(self, bit: int, leap: Leap) -> list[Leap]:
        """List the least that must be laid down for a column to take a card."""
        if bit & KING_BITS:
            return [leap] if empty_columns(*leap[1][:2]) else []
        return self._room_on(with_twins(bit) << 4, leap)

    def _room_on(self, twins: int, leap: Leap) -> list[Leap]:
        shown, bases, wanted, talon = leap[1]
        if uncovered(shown, bases) & twins:
            return [leap]
        layable = at_home(wanted) | talon & self._open
        return [laid for bit in each(twins & layable) for laid in self._lay(bit, leap)]

    def _lay(self, bit: int, leap: Leap) -> list[Leap]:
        """List the ways to bring a card to a column from an open talon, or from its foundation."""
        _, _, wanted, talon = leap[1]
        is_buried = not (bit & talon or NEXT_IN_SUIT[bit] & wanted)
        return [
            ((*steps, bit), self._after(state, bit))
            for bared in (self._lay(NEXT_IN_SUIT[bit], leap) if is_buried else [leap])
            for steps, state in self._places_for(bit, bared)
        ]


def _climb(steps: tuple[Step, ...], state: State) -> Leap:
    """Send up every card that could come down again."""
    shown, bases, wanted, talon = state
    while (loose := wanted & (shown ^ bases)) and (rising := loose & uncovered(shown, bases)):
        bit = rising & -rising
        steps += (-bit,)
        shown ^= bit
        wanted ^= AND_NEXT[bit]
    return steps, (shown, bases, wanted, talon)


def steps_of(trail: Trail | None) -> list[Step]:
    steps: list[Step] = []
    while trail:
        last, trail = trail
        steps[:0] = last
    return steps
