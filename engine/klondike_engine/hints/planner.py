"""The best way to turn over the next face-down card.

A plan is worth what its end is worth, less a cost for each step. So after its first step the rest is
worth more still, which is why hints do not circle, although each is worked out afresh.
"""

from heapq import heappop, heappush
from typing import TypeAlias

from klondike_engine.hints.knowledge import draws_to_reach
from klondike_engine.hints.prospects import worth
from klondike_engine.position import Position
from klondike_engine.solver.bits import BIT, KING_BITS, mask_of, safe_and_returnable, with_twins
from klondike_engine.solver.layout import Layout, State, Step
from klondike_engine.solver.space import Node, Space

# In states: the most to look at, and how many more once some plan is known.
_BUDGET, _SECOND_THOUGHTS = 350, 100

# What a step costs: about how much freedom it gives up.
_ANY_STEP = 0.01
_DRAW = 0.0001
_TAKE_FROM_TALON = _EMPTY_A_COLUMN = _KING_WITHOUT_QUEEN = 1.0
_FILL_A_COLUMN = 0.5
_SEND_UP_EARLY = _TAKE_BACK = 3.0

#: Its cost, its steps, where it ends, and the card that it lifts last.
_Plan: TypeAlias = tuple[float, tuple[Step, ...], State, int]


class Planner:
    """Plans end where a card turns over, so they never depend on which card that is."""

    def __init__(self, position: Position, usable: int) -> None:
        self.layout = Layout(position)
        self.space = Space(self.layout, usable)
        self._draws = {BIT[card]: count for card, count in draws_to_reach(position).items()}
        self._stock_unseen = 0 if position.stock_seen else mask_of(position.stock)

    def plan(self) -> list[Step]:
        """Return the plan that is worth most."""
        plans = [
            (worth(self.layout, state, lifted, cost, self._stock_unseen), steps)
            for cost, steps, state, lifted in self._cheapest_plans()
        ]
        return list(max(plans)[1]) if plans else []

    def _cheapest_plans(self) -> list[_Plan]:
        """Return every plan up to some cost, not counting draws.

        Draws reorder the plans of one cost. If only some of those were returned, a plan could come and go
        as the stock turns, and two plans could each draw past the other's card for ever.
        """
        frontier: list[tuple[float, tuple[Step, ...], Node, int]] = [(0, (), self.space.start, 0)]
        visited: set[Node] = set()
        plans: list[_Plan] = []
        budget, next_cost, complete = _BUDGET, 0.0, 0
        while frontier:
            cost, steps, node, lifted = heappop(frontier)
            if node in visited:
                continue
            if cost >= next_cost:
                next_cost, complete = round(cost, 2) + _ANY_STEP / 2, len(plans)
                budget = min(budget, len(visited) + _SECOND_THOUGHTS) if plans else budget
            if len(visited) >= budget:
                return plans[:complete]
            visited.add(node)
            state = node[0]
            if lifted:
                plans.append((cost, steps, state, lifted))
                continue
            for step, following in self.space.steps(node):
                if following not in visited:
                    bit = abs(step)
                    lifts = bit if bit & state[1] and self.layout.depth[bit] else 0
                    total = cost + self._cost(state, step)
                    heappush(frontier, (total, (*steps, step), following, lifts))
        return plans

    def cheapest_lasting_step(self) -> list[Step]:
        """With no plan in sight, choose among the steps that cannot be reversed, and so cannot circle."""
        _, _, wanted, talon = start = self.layout.start
        safe, _ = safe_and_returnable(wanted)
        costs = [
            (self._cost(start, step), step)
            for step, _ in self.space.steps(self.space.start)
            if abs(step) & talon or (step < 0 and -step & safe)
        ]
        return [min(costs)[1]] if costs else []

    def _cost(self, state: State, step: Step) -> float:
        shown, bases, wanted, talon = state
        bit, cost = abs(step), _ANY_STEP
        is_harmless = step < 0 and bit & safe_and_returnable(wanted)[0]
        if bit & talon:
            cost += _DRAW * self._draws[bit] if state is self.layout.start else 0
            cost += 0 if is_harmless else _TAKE_FROM_TALON
        elif step < 0:
            cost += 0 if is_harmless else _SEND_UP_EARLY
        elif not bit & shown:
            cost += _TAKE_BACK
        elif not self.layout.depth[bit]:
            cost += _EMPTY_A_COLUMN
        if step > 0 and bit & KING_BITS:
            queens = with_twins(bit) >> 4
            lack = 0 if queens & bases else 0.5 if queens & talon & ~self._stock_unseen else 1
            cost += _FILL_A_COLUMN + _KING_WITHOUT_QUEEN * lack
        return cost
