"""Telling a player that no useful move is left."""

from functools import lru_cache

from klondike_engine.cards import HOLDS, KING, Card, card_of
from klondike_engine.position import Pile, Position, takes
from klondike_engine.solver.layout import Layout
from klondike_engine.solver.space import Space

#: A search that grows past this says nothing, which is never false.
_MOST_STATES = 400


def is_stuck(position: Position) -> bool:
    """Whether no line of play turns over a card or adds a new one to a foundation.

    It is never true before the player has seen all of the stock, since that would describe it.
    """
    if not position.stock_seen or _has_plain_progress(position) or position.won:
        return False
    return _leads_nowhere(position)


def has_lasting_progress(position: Position) -> bool:
    """Whether there is a useful line that no drawing can take away. The stock must have been seen."""
    rules = position.rules
    if rules.passes is not None:
        return _has_progress_with(position, ())
    talon = position.waste + position.stock[::-1]
    if _has_progress_with(position, talon[rules.draw - 1 :: rules.draw] + talon[-1:]):
        return True
    return not _leads_nowhere(position._replace(stock=talon[::-1], waste=()))


def _leads_nowhere(position: Position) -> bool:
    """The search stops at the first card that would be turned over, so no hidden face can sway it."""
    space = Space(layout := Layout(position))
    start_shown, _, _, start_talon = layout.start
    was_home = ~(start_shown | start_talon | sum(layout.beneath))
    seen, pending = {space.start}, [space.start]
    while pending and len(seen) < _MOST_STATES:
        node = pending.pop()
        for step, following in space.steps(node):
            bit = abs(step)
            turns_over = layout.beneath.get(bit) and bit & node[0][1]
            if turns_over or (step < 0 and not bit & was_home):
                return False
            if following not in seen:
                seen.add(following)
                pending.append(following)
    return not pending


@lru_cache(maxsize=4096)
def _next_up(foundations: tuple[int, ...]) -> frozenset[Card]:
    return frozenset(card_of(height + 1, suit) for suit, height in enumerate(foundations) if height < KING)


def _has_plain_progress(position: Position) -> bool:
    """Settle the usual case without a search."""
    stock, waste, draw = position.stock, position.waste, position.rules.draw
    reachable = waste[-1:] + stock[-draw::-draw] + stock[:1]
    if position.passes_left != 0:
        reachable += (waste + stock[::-1])[draw - 1 :: draw]
    return _has_progress_with(position, reachable)


def _has_progress_with(position: Position, reachable: Pile) -> bool:
    rising = _next_up(position.foundations)
    if not rising.isdisjoint(reachable):
        return True
    for up in position.up:
        if up and up[-1] in rising:
            return True
    landing = frozenset().union(*map(takes, position.up))
    landing = landing.union(*(HOLDS[card] for card in reachable if card in landing))
    return any(down and up[0] in landing for down, up in zip(position.down, position.up, strict=True))
