"""What is left to do when the planner sees nothing, though the game is not stuck.

Each hint is worked out afresh, so the goal must be one that the next hint finds again: the nearest card to
turn over or, with every line known, the fullest foundations. Either way, hints cannot circle.
"""

from klondike_engine.position import Position
from klondike_engine.solver.bits import at_home
from klondike_engine.solver.layout import Layout, Step
from klondike_engine.solver.space import Node, Space

_MOST_STATES = 2000


def way_on(position: Position) -> list[Step]:
    """The stock must have been seen. The search stops where a card turns over, so no hidden face sways it."""
    space = Space(layout := Layout(position))
    ways: dict[Node, list[Step]] = {space.start: []}
    level = [space.start]
    while level and len(ways) < _MOST_STATES:
        reached = []
        for node in level:
            for step, following in space.steps(node):
                if layout.beneath.get(abs(step)) and abs(step) & node[0][1]:
                    return [*ways[node], step]
                if following not in ways:
                    ways[following] = [*ways[node], step]
                    reached.append(following)
        level = reached
    if not level:
        return ways[max(ways, key=lambda node: at_home(node[0][2]).bit_count())]
    # There are too many lines to know the best, so take the nearest that brings no card back down.
    home = at_home(layout.start[2])
    return next(
        (
            way
            for way in ways.values()
            if way and way[-1] < 0 and not any(step > 0 and step & home for step in way)
        ),
        [],
    )
