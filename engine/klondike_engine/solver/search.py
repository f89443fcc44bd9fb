"""Two searches that take turns: one finds wins fast, the other can exhaust a large space.

Both are deterministic, and neither looks at the budget, so a verdict reached with a small budget is
the one that any larger budget gives, on any machine.
"""

from collections.abc import Generator, Iterator
from heapq import heappop, heappush
from itertools import count
from math import sqrt
from random import Random
from typing import TypeAlias

from klondike_engine.position import Position
from klondike_engine.rules import Rules
from klondike_engine.solver.bits import ALL_CARDS, ALL_HOME, CARD, at_home
from klondike_engine.solver.layout import Layout, State, Step
from klondike_engine.solver.leaps import Leap, Leaps, Trail, steps_of
from klondike_engine.solver.talon import draws_left

#: A search yields after every STRIDE positions. It returns a win's steps, or None if there is none.
Search: TypeAlias = Generator[None, None, list[Step] | None]
STRIDE = 50

_FIRST_TURN, _LONGEST_TURN = 6, 1200  # strides
_MOST_REMEMBERED = 700_000  # states; with the longest turn, this keeps a search under 200 MB
_CROWDING = 5
_THRIFT = 5  # what it costs to draw past a card when passes are limited


def search(layout: Layout) -> Search:
    """Restart the eager search with new tastes and more patience, between turns of the exhaustive one."""
    leaps = Leaps(layout)
    exhaustive = _exhaustive(leaps)
    turn = _FIRST_TURN
    try:
        for attempt in count():
            patience = 0 if attempt < 2 else turn * min(attempt - 1, 4)
            for searcher, strides in ((_eager(leaps, attempt), turn), (exhaustive, patience)):
                for _ in range(strides):
                    next(searcher)
                    yield
            turn = min(turn * 2, _LONGEST_TURN)
    except StopIteration as done:
        steps: list[Step] | None = done.value
    return steps


def _exhaustive(leaps: Leaps) -> Search:
    """What is lost under kinder rules is lost under these, and there it is easier to prove."""
    for position in _kinder_games(leaps.layout):
        easier = _eager(Leaps(Layout(position)), attempt=1)
        try:
            for _ in range(_LONGEST_TURN):
                next(easier)
                yield
        except StopIteration as done:
            if done.value is None:
                return None
        easier.close()
    return (yield from depth_first(leaps))


def _kinder_games(layout: Layout) -> Iterator[Position]:
    position = layout.position
    if not layout.talon.is_open:
        yield position._replace(rules=Rules())
    if position.rules.draw > 1 and position.passes_left:
        yield position._replace(rules=Rules(position.rules.draw))


class _Novelty:
    """Tells which leaps lead somewhere new. With the same cards, a talon is new if it offers a new choice."""

    def __init__(self, leaps: Leaps) -> None:
        self._following, self._reach = leaps.following, leaps.layout.talon.reach
        self.choices: dict[int, int] = {}

    def leaps_from(self, state: State) -> list[Leap]:
        new, tried = [], self.choices
        for leap in self._following(state):
            _, bases, wanted, talon = leap[1]
            cards = bases | wanted << 52 | (talon & ALL_CARDS) << 108
            choices, before = self._reach(talon)[3], tried.get(cards)
            if before is None or choices & ~before:
                tried[cards] = choices | before if before else choices
                new.append(leap)
        return new


def _tastes(layout: Layout, attempt: int) -> tuple[dict[int, float], float]:
    """Say what it is worth to move each card from where it lies, and to have any card at home."""
    chance = Random(attempt).random

    def noise() -> float:
        return chance() - 0.5 if attempt else 0.0

    lifting = {bit: (6 + depth if depth else 1) * (1 + 1.5 * noise()) for bit, depth in layout.depth.items()}
    taking = 0 if layout.talon.is_open else 3 + 3 * noise()
    return {0: 0.0} | {bit: taking + 2 * noise() for bit in CARD} | lifting, 1.25 + 2 * noise()


def _eager(leaps: Leaps, attempt: int) -> Search:
    """Search best first. The first attempt does no more, and wins most deals.

    A plain best-first search drowns in the dead ends behind an early mistake. So later attempts keep
    a frontier for each number of leaps, visit those in turn, and shun states that are much like many
    found already.
    """
    moving, rising = _tastes(leaps.layout, attempt)
    leaps_from, climbs = _Novelty(leaps).leaps_from, attempt > 0
    levels = len(CARD) + 1 if climbs else 1
    frontiers: list[list[tuple[float, int, float, State, Trail]]] = [[] for _ in range(levels)]
    frontiers[0].append((0.0, 0, 0.0, leaps.first[1], (leaps.first[0], None)))
    thrift = 0 if leaps.layout.position.rules.passes is None else _THRIFT
    crowds: dict[int, int] = {}
    alike_by_foundations = attempt % 2 == 1
    level, visited, found = 0, 0, 1
    while visited < found:
        while not frontiers[level]:
            level = (level + 1) % len(frontiers)
        _, _, worth, state, trail = heappop(frontiers[level])
        _, bases, wanted, talon = state
        if wanted == ALL_HOME:
            return steps_of(trail)
        new = leaps_from(state)
        for steps, reached in new:
            _, now_bases, now_wanted, now_talon = reached
            moved = bases & ~now_bases or talon & ~now_talon & ALL_CARDS
            gained = worth + moving[moved & -moved]
            if thrift:
                gained -= thrift * (draws_left(talon) - draws_left(now_talon))
            likeness = now_bases | now_wanted << 52 if alike_by_foundations else now_bases
            crowd = crowds[likeness] = crowds.get(likeness, 0) + 1
            crowding = _CROWDING * sqrt(crowd) if climbs else 0.0
            priority = crowding - gained - rising * at_home(now_wanted).bit_count()
            found += 1
            frontier = frontiers[level + 1 if climbs and moved else level]
            heappush(frontier, (priority, -found, gained, reached, (steps, trail)))
        if len(new) != 1 or not frontiers[level]:
            level = (level + 1) % len(frontiers)
        visited += 1
        if not visited % STRIDE:
            yield
    return None


def depth_first(leaps: Leaps) -> Search:
    novelty = _Novelty(leaps)
    pending: list[tuple[Leap, Trail | None]] = [(leaps.first, None)]
    visited = 0
    while pending:
        (steps, state), before = pending.pop()
        trail = steps, before
        if state[2] == ALL_HOME:
            return steps_of(trail)
        for leap in novelty.leaps_from(state):
            pending.append((leap, trail))
        visited += 1
        if not visited % STRIDE:
            yield
            if len(novelty.choices) > _MOST_REMEMBERED:
                novelty.choices.clear()
                pending.clear()
                while True:  # out of room, which proves nothing
                    yield
    return None
