"""The stock and the waste as one row of cards, from which any that drawing reaches can be taken.

A talon is one integer: its cards, then how many lie in the waste, then the recycles left.
"""

from math import ceil
from typing import NamedTuple

from klondike_engine.position import Position
from klondike_engine.solver.bits import ALL_CARDS, BIT

_WASTE_SHIFT = 52
_RECYCLES_SHIFT = 57
_UNLIMITED = 31
_CACHE_SIZE = 20_000
_LADDERS = [sum(1 << 52 * rung for rung in range(top + 1)) for top in range(24)]
_new = tuple.__new__


def _in_waste(talon: int) -> int:
    return talon >> _WASTE_SHIFT & 31


def recycles_left(talon: int) -> int:
    return talon >> _RECYCLES_SHIFT


def draws_left(talon: int) -> int:
    """Roughly how many more cards a talon with limited passes will show."""
    return min(recycles_left(talon), 3) * 12 - _in_waste(talon)


class Reach(NamedTuple):
    """What drawing can do with a talon."""

    cards: int
    #: For each of those cards, the talon after taking it. Empty if the talon is open.
    after: dict[int, int]
    #: Those of them whose taking puts no other out of reach, now or later.
    spare: int
    #: A bit for each card and each number of recycles that taking it can leave. Of two talons with the
    #: same cards, one whose choices the other has too is no better.
    choices: int


class Talon:
    def __init__(self, position: Position) -> None:
        self.row = [BIT[card] for card in position.waste + position.stock[::-1]]
        self.draw = position.rules.draw
        self._cache: dict[int, Reach] = {}
        recycles = position.passes_left
        self._is_limited = recycles is not None
        self.start = self._pack(
            sum(self.row), len(position.waste), _UNLIMITED if recycles is None else recycles
        )
        #: Every card can be had at any time, so taking one changes nothing for the others.
        self.is_open = self.draw == 1 and (recycles is None or recycles >= len(self.row))
        if self.is_open:
            self.start &= ALL_CARDS

    def reach(self, talon: int) -> Reach:
        if self.is_open:
            return _new(Reach, (talon, {}, talon, 0))
        if (known := self._cache.get(talon)) is None:
            if len(self._cache) >= _CACHE_SIZE:
                self._cache.clear()
            known = self._cache[talon] = self._work_out_reach(talon)
        return known

    def _work_out_reach(self, talon: int) -> Reach:
        cards = talon & ALL_CARDS
        waste, recycles = _in_waste(talon), recycles_left(talon)
        row = [bit for bit in self.row if bit & cards]
        after: dict[int, int] = {}
        choices = 0
        # This pass comes first, since reaching a card in it saves a recycle.
        passes = [(waste, recycles), (0, recycles - 1)] if waste and recycles else [(waste, recycles)]
        for first, left in passes if row else ():
            ladder = _LADDERS[min(left, len(row) - 1) if self._is_limited else 0]
            for size in (*range(first or self.draw, len(row), self.draw), len(row)):
                bit = row[size - 1]
                if bit not in after:
                    after[bit] = self._pack(cards ^ bit, size - 1, left)
                    choices |= bit * ladder
        if self.draw == 1:
            spare = sum(row[max(waste - 1, 0) : waste + 1])
        else:
            spare = sum(row[-1:]) if recycles == _UNLIMITED and not waste else 0
        return Reach(sum(after), after, spare, choices)

    def _pack(self, cards: int, waste: int, recycles: int) -> int:
        size = cards.bit_count()
        # No card takes more than one recycle to reach, so one for each card is as good as any number.
        if recycles >= size:
            recycles = _UNLIMITED
            if waste % self.draw == 0 or waste == size:
                waste = 0
        return cards | waste << _WASTE_SHIFT | recycles << _RECYCLES_SHIFT


class CountedTalon(Talon):
    """A talon for those who count draws: it never forgets how far the stock has been drawn."""

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self.is_open = False
        self.start = self._pack(sum(self.row), len(position.waste), position.passes_left or 0)

    def draws(self, before: int, after: int) -> int:
        """Count the draws, a recycle among them, that taking a card took."""
        if before == after:
            return 0
        start, end, size = _in_waste(before), _in_waste(after) + 1, (before & ALL_CARDS).bit_count()
        if end == size or (end >= start and not (end - start) % self.draw):
            return ceil((end - start) / self.draw)
        return ceil((size - start) / self.draw) + 1 + end // self.draw

    def _work_out_reach(self, talon: int) -> Reach:
        return super()._work_out_reach(talon)._replace(spare=0)

    def _pack(self, cards: int, waste: int, recycles: int) -> int:
        left = min(recycles, _UNLIMITED) if self._is_limited else _UNLIMITED
        return cards | waste << _WASTE_SHIFT | left << _RECYCLES_SHIFT
