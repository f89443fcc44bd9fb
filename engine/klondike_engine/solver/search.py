"""Two searches that take turns: one finds wins fast, the other can exhaust a large space.

Both are deterministic, and neither looks at the budget, so a verdict reached with a small budget is
the one that any larger budget gives, on any machine.
"""

from collections.abc import Generator
from heapq import heappop, heappush
from itertools import count
from random import Random
from typing import TypeAlias

from klondike_engine.rules import Rules
from klondike_engine.solver.bits import ALL_HOME, CARD
from klondike_engine.solver.space import Space, State, Step
from klondike_engine.solver.talon import draws_left

#: A search yields after every STRIDE positions. It returns a win's steps, or None if there is none.
Search: TypeAlias = Generator[None, None, list[Step] | None]
STRIDE = 50

_FIRST_TURN, _LONGEST_TURN = 6, 1200  # strides
_MOST_REMEMBERED = 900_000  # states; with the longest turn, this keeps a search under 200 MB
_CROWDING = 5
_THRIFT = 5  # what it costs to draw past a card when passes are limited


def search(space: Space) -> Search:
    """Restart the eager search with new tastes and more patience, between turns of the exhaustive one."""
    exhaustive = _exhaustive(space)
    turn = _FIRST_TURN
    try:
        for attempt in count():
            patience = 0 if attempt < 4 else turn if turn == _LONGEST_TURN else turn // 2
            for searcher, strides in ((_eager(space, attempt), turn), (exhaustive, patience)):
                for _ in range(strides):
                    next(searcher)
                    yield
            turn = min(turn * 5 // 2, _LONGEST_TURN)
    except StopIteration as done:
        steps: list[Step] | None = done.value
    return steps


def _exhaustive(space: Space) -> Search:
    """What cannot be won with every talon card in reach cannot be won at all, and is easier to prove lost."""
    if not space.talon.is_open:
        easier = _eager(Space(space.position._replace(rules=Rules())), attempt=1)
        try:
            for _ in range(_LONGEST_TURN):
                next(easier)
                yield
        except StopIteration as done:
            if done.value is None:
                return None
        easier.close()
    return (yield from _depth_first(space))


def _tastes(space: Space, attempt: int) -> tuple[dict[int, float], ...]:
    """Say what it is worth to lift each card off a face-down one, to send it up, and to take it."""
    chance = Random(attempt).random

    def noise() -> float:
        return chance() - 0.5 if attempt else 0.0

    lifting, depth = {}, {0: -1}
    for bit, under in space.beneath.items():
        depth[bit] = depth[under] + 1
        lifting[bit] = (6 + depth[bit] if under else 1) * (1 + 1.5 * noise())
    rising = 1.25 + 3 * noise()
    taking = 0 if space.talon.is_open else 3 + 3 * noise()
    return lifting, {bit: rising + 2 * noise() for bit in CARD}, {bit: taking + 2 * noise() for bit in CARD}


def _eager(space: Space, attempt: int) -> Search:
    """Search best first. The first attempt does no more, and wins most deals.

    A plain best-first search drowns in the dead ends behind an early mistake. So later attempts keep
    a frontier for each number of irreversible steps, visit those in turn, and shun states that are
    much like many found already.
    """
    lifting, rising, taking = _tastes(space, attempt)
    steps_from, climb = space.steps, int(attempt > 0)
    came_from: dict[State, tuple[Step, State] | None] = {space.start: None}
    frontiers: list[list[tuple[float, int, float, State]]] = [[] for _ in range((len(CARD) + 1) * climb + 1)]
    frontiers[0].append((0.0, 0, 0.0, space.start))
    thrift = 0 if space.position.rules.passes is None else _THRIFT
    crowds: dict[int, int] = {}
    alike_by_foundations = attempt % 2
    level = visited = 0
    while visited < len(came_from):
        while not frontiers[level]:
            level = (level + 1) % len(frontiers)
        _, _, worth, state = heappop(frontiers[level])
        shown, bases, wanted, talon, _ = state
        if wanted == ALL_HOME:
            return path_to(state, came_from)
        steps = steps_from(state)
        for step, following in steps:
            if following in came_from:
                continue
            came_from[following] = step, state
            bit = abs(step)
            gained, to_level = worth + rising[bit] if step < 0 else worth, level
            if bit & (bases | talon):
                gained += lifting[bit] if bit & bases else taking[bit]
                if thrift and bit & talon:
                    gained -= thrift * (draws_left(talon) - draws_left(following[3]))
                to_level += climb
            elif not bit & shown:
                gained -= rising[bit] + 1
            likeness = following[1] | following[2] * alike_by_foundations << 52
            crowd = crowds[likeness] = crowds.get(likeness, 0) + 1
            priority = _CROWDING * climb * crowd**0.5 - gained
            heappush(frontiers[to_level], (priority, -len(came_from), gained, following))
        if len(steps) != 1 or not frontiers[level]:
            level = (level + 1) % len(frontiers)
        visited += 1
        if not visited % STRIDE:
            yield
    return None


def path_to(state: State, came_from: dict[State, tuple[Step, State] | None]) -> list[Step]:
    path = []
    while (link := came_from[state]) is not None:
        step, state = link
        path.append(step)
    return path[::-1]


def _depth_first(space: Space) -> Search:
    seen: set[int] = set()
    path: list[Step] = []
    pending = [(0, 0, space.start)]
    visited = 0
    while pending:
        depth, step, state = pending.pop()
        path[depth:] = [step]
        if state[2] == ALL_HOME:
            return path[1:]
        for step, following in space.steps(state):
            _, bases, wanted, talon, holder = following
            key = (bases | wanted << 52 | talon << 108) << 6 | holder.bit_length()
            if key not in seen:
                seen.add(key)
                pending.append((depth + 1, step, following))
        visited += 1
        if not visited % STRIDE:
            yield
        if len(seen) > _MOST_REMEMBERED:
            seen.clear()
            pending.clear()
            while True:  # out of room, which proves nothing
                yield
    return None
