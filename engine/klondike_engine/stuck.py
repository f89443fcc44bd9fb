"""Telling a player that no useful move is left."""

from functools import lru_cache

from klondike_engine.cards import KING, Card, card_of
from klondike_engine.position import Pile, Position, takes
from klondike_engine.solver.space import Space

_MOST_STATES = 200


def is_stuck(position: Position) -> bool:
    """Whether no play, over a whole pass, turns over a card, uses the stock or builds a foundation.

    It is never true before the player has seen all of the stock, since that would describe it.
    """
    if not position.stock_seen or _has_plain_progress(position) or position.won:
        return False
    space = Space(position)
    start_shown, _, _, start_talon, _ = space.start
    was_home = ~(start_shown | start_talon | sum(space.beneath))
    seen, pending = {space.start}, [space.start]
    while pending and len(seen) < _MOST_STATES:
        state = pending.pop()
        for step, following in space.steps(state):
            bit = abs(step)
            turns_over = bit & state[1] and space.beneath[bit]
            if turns_over or bit & start_talon or (step < 0 and not bit & was_home):
                return False
            if following not in seen:
                seen.add(following)
                pending.append(following)
    return not pending


@lru_cache(maxsize=4096)
def _next_up(foundations: tuple[int, ...]) -> frozenset[Card]:
    return frozenset(card_of(height + 1, suit) for suit, height in enumerate(foundations) if height < KING)


def has_lasting_progress(position: Position) -> bool:
    """Whether there is a plainly useful move that no drawing can take away."""
    rules = position.rules
    if rules.passes is not None:
        return _has_progress_with(position, ())
    talon = position.waste + position.stock[::-1]
    return _has_progress_with(position, talon[rules.draw - 1 :: rules.draw] + talon[-1:])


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
        if (up and up[-1] in rising) or not takes(up).isdisjoint(reachable):
            return True
    landing = frozenset().union(*map(takes, position.up))
    return any(down and up[0] in landing for down, up in zip(position.down, position.up, strict=True))
