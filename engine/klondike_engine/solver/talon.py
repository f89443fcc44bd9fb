"""The stock and the waste as one row of cards, from which any that drawing reaches can be taken.

A talon is one integer: its cards, then how many lie in the waste, then the recycles left.
"""

from klondike_engine.position import Position
from klondike_engine.solver.bits import ALL_CARDS, BIT

_WASTE_SHIFT = 52
_RECYCLES_SHIFT = 57
_UNLIMITED = 31
_CACHE_SIZE = 20_000


def recycles_left(talon: int) -> int:
    return talon >> _RECYCLES_SHIFT


def draws_left(talon: int) -> int:
    """Roughly how many more cards a talon with limited passes will show."""
    return min(recycles_left(talon), 3) * 12 - (talon >> _WASTE_SHIFT & 31)


class Talon:
    def __init__(self, position: Position) -> None:
        self._row = [BIT[card] for card in position.waste + position.stock[::-1]]
        self._draw = position.rules.draw
        self._cache: dict[int, tuple[int, dict[int, int]]] = {}
        recycles = position.passes_left
        self.start = self._pack(
            sum(self._row), len(position.waste), _UNLIMITED if recycles is None else recycles
        )
        #: Every card can be had at any time, so taking one changes nothing for the others.
        self.is_open = self._draw == 1 and (recycles is None or recycles >= len(self._row))

    def reach(self, talon: int) -> tuple[int, dict[int, int]]:
        """Return the cards that drawing can reach, and for each the talon after taking it."""
        if (known := self._cache.get(talon)) is not None:
            return known
        cards = talon & ALL_CARDS
        waste, recycles = talon >> _WASTE_SHIFT & 31, recycles_left(talon)
        row = [bit for bit in self._row if bit & cards]
        after: dict[int, int] = {}
        # This pass comes first, since reaching a card in it saves a recycle.
        passes = [(waste, recycles), (0, recycles - 1)] if waste and recycles else [(waste, recycles)]
        for first, left in passes if row else ():
            for size in (*range(first or self._draw, len(row), self._draw), len(row)):
                bit = row[size - 1]
                if bit not in after:
                    after[bit] = self._pack(cards ^ bit, size - 1, left)
        if len(self._cache) >= _CACHE_SIZE:
            self._cache.clear()
        known = self._cache[talon] = sum(after), after
        return known

    def _pack(self, cards: int, waste: int, recycles: int) -> int:
        size = cards.bit_count()
        # No card takes more than one recycle to reach, so one for each card is as good as any number.
        if recycles >= size:
            recycles = _UNLIMITED
            if waste % self._draw == 0 or waste == size:
                waste = 0
        return cards | waste << _WASTE_SHIFT | recycles << _RECYCLES_SHIFT
