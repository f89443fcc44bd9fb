"""Two searches that take turns: one finds wins fast, the other can exhaust a large space.

Both are deterministic, and neither looks at the budget, so a verdict reached with a small budget is
the one that any larger budget gives, on any machine.
"""

from collections.abc import Generator
from heapq import heappop, heappush
from itertools import count
from random import Random
from typing import TypeAlias

from klondike_engine.solver.bits import ALL_HOME, CARD
from klondike_engine.solver.space import Space, State, Step

#: A search yields after every STRIDE positions. It returns a win's steps, or None if there is none.
Search: TypeAlias = Generator[None, None, list[Step] | None]
STRIDE = 50

_FIRST_TURN = 8  # strides
_LONGEST_TURN = 600
_MOST_REMEMBERED = 1_200_000  # states; this keeps a search under 200 MB


def search(space: Space) -> Search:
    """Restart a best-first search with new tastes and more patience, between turns of the other."""
    exhaustive = _depth_first(space)
    turn = float(_FIRST_TURN)
    try:
        for attempt in count():
            eager = _best_first(space, _Taste(space, attempt))
            for searcher, strides in (
                (eager, int(turn)),
                (exhaustive, int(turn * 0.5) if attempt > 5 else 0),
            ):
                for _ in range(strides):
                    next(searcher)
                    yield
            turn = min(turn * 1.15, _LONGEST_TURN)
    except StopIteration as done:
        steps: list[Step] | None = done.value
    return steps


class _Taste:
    """What one attempt thinks that each step is worth."""

    def __init__(self, space: Space, attempt: int) -> None:
        noise = Random(attempt).random
        spread = 1.0 if attempt else 0.0
        self.lifting: dict[int, float] = {}
        depth = {0: -1}
        for bit, under in space.beneath.items():
            depth[bit] = depth[under] + 1
            self.lifting[bit] = (6 + depth[bit] if under else 1) * (1 + spread * (noise() - 0.5) * 1.5)
        rising, taking = (
            1 + spread * (noise() * 3 - 1),
            0 if space.talon.is_open else 2 + spread * noise() * 3,
        )
        self.rising = {bit: rising + spread * (noise() - 0.5) * 2 for bit in CARD}
        self.taking = {bit: taking + spread * (noise() - 0.5) * 2 for bit in CARD}


def _best_first(space: Space, taste: _Taste) -> Search:
    lifting, rising, taking, steps_from = taste.lifting, taste.rising, taste.taking, space.steps
    came_from: dict[State, tuple[Step, State] | None] = {space.start: None}
    frontier = [(0.0, 0, space.start)]
    visited = 0
    while frontier:
        cost, _, state = heappop(frontier)
        shown, bases, wanted, talon, _ = state
        if wanted == ALL_HOME:
            return path_to(state, came_from)
        for step, following in steps_from(state):
            if following in came_from:
                continue
            came_from[following] = step, state
            bit = abs(step)
            gain = rising[bit] if step < 0 else 0.0
            if bit & bases:
                gain += lifting[bit]
            elif bit & talon:
                gain += taking[bit]
            elif not bit & shown:
                gain -= rising[bit] + 1
            heappush(frontier, (cost - gain, -len(came_from), following))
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
            while True:
                yield
    return None
