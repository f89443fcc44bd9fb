"""The cheapest way to turn over the next face-down card.

A plan's cost is a sum over its steps, so after its first step the rest is still the cheapest plan.
That is why hints do not circle, although each is worked out afresh.
"""

from heapq import heappop, heappush

from klondike_engine.hints.knowledge import draws_to_reach
from klondike_engine.position import Position
from klondike_engine.solver.bits import BIT, KING_BITS, mask_of, safe_and_returnable, with_twins
from klondike_engine.solver.search import path_to
from klondike_engine.solver.space import Space, State, Step
from klondike_engine.solver.talon import recycles_left

_BUDGET = 700

# What a step costs: about how much freedom it gives up.
_ANY_STEP = _DRAW = 0.01
_TAKE_FROM_TALON = _EMPTY_A_COLUMN = _SPEND_A_PASS = _COLUMN_ONE_SHORTER = 1.0
_KING_WITHOUT_QUEEN = 1.5
_FILL_A_COLUMN = 2.0
_SEND_UP_EARLY = _TAKE_BACK = 3.0


class Planner:
    """Plans end where a card turns over, so they never depend on which card that is."""

    def __init__(self, position: Position, usable: int) -> None:
        self.space = Space(position, usable)
        self._draws = {BIT[card]: count for card, count in draws_to_reach(position).items()}
        self._hidden_under = {
            BIT[up[0]]: len(down) for down, up in zip(position.down, position.up, strict=True) if up
        }
        self._seen = mask_of(position.waste + position.stock * position.stock_seen)

    def plan(self) -> list[Step] | None:
        came_from: dict[State, tuple[Step, State] | None] = {}
        frontier: list[tuple[float, State, bool, tuple[Step, State] | None]] = [
            (0, self.space.start, False, None)
        ]
        while frontier and len(came_from) < _BUDGET:
            cost, state, turned_over, link = heappop(frontier)
            if state in came_from:
                continue
            came_from[state] = link
            if turned_over:
                return path_to(state, came_from)
            for step, following in self.space.steps(state):
                if following not in came_from:
                    hidden = self._hidden_under[abs(step)] if abs(step) & state[1] else 0
                    total = cost + self._cost(state, step, following)
                    total += _COLUMN_ONE_SHORTER * (6 - hidden) if hidden else 0
                    heappush(frontier, (total, following, hidden > 0, (step, state)))
        return None

    def cheapest_lasting_step(self) -> Step | None:
        """With no plan in sight, choose among the steps that cannot be reversed, and so cannot circle."""
        start = self.space.start
        _, _, wanted, talon, _ = start
        safe, _ = safe_and_returnable(wanted)
        costs = [
            (self._cost(start, step, following), step)
            for step, following in self.space.steps(start)
            if abs(step) & talon or (step < 0 and -step & safe)
        ]
        return min(costs)[1] if costs else None

    def _cost(self, state: State, step: Step, following: State) -> float:
        shown, bases, wanted, talon, _ = state
        bit, cost = abs(step), _ANY_STEP
        is_harmless = step < 0 and bit & safe_and_returnable(wanted)[0]
        if bit & talon:
            cost += _DRAW * self._draws[bit] if state is self.space.start else 0
            cost += _SPEND_A_PASS * (recycles_left(following[3]) < recycles_left(talon))
            cost += 0 if is_harmless else _TAKE_FROM_TALON
        elif step < 0:
            cost += 0 if is_harmless else _SEND_UP_EARLY
        elif not bit & shown:
            cost += _TAKE_BACK
        elif not self._hidden_under[bit]:
            cost += _EMPTY_A_COLUMN
        if step > 0 and bit & KING_BITS:
            queens = with_twins(bit) >> 4
            lack = 0 if queens & bases else 0.5 if queens & talon & self._seen else 1
            cost += _FILL_A_COLUMN + _KING_WITHOUT_QUEEN * lack
        return cost
