"""From a search's steps to moves that a player can make."""

from collections.abc import Iterator

from klondike_engine.cards import Card
from klondike_engine.moves import DRAW, FOUNDATION, Move, card_move
from klondike_engine.position import Position
from klondike_engine.solver.bits import ALL_HOME, CARD
from klondike_engine.solver.space import Space, State, Step


def first_move(position: Position, step: Step) -> Move:
    """Return the next move towards a step: a draw, a run out of the way, or the step itself."""
    card = CARD[abs(step)]
    if card in position.stock or card in position.waste[:-1]:
        return DRAW
    if step > 0:
        return card_move(card, position.columns_for(card)[0])
    if (covering := _card_on(position, card)) is not None:
        return card_move(covering, position.columns_for(covering)[0])
    return card_move(card, FOUNDATION)


def _card_on(position: Position, card: Card) -> Card | None:
    return next((run[run.index(card) + 1] for run in position.up if card in run[:-1]), None)


def spell_out(position: Position, steps: list[Step]) -> Iterator[Move]:
    for step in steps:
        while True:
            move = first_move(position, step)
            position = position.play(move)
            yield move
            if move.card == CARD[abs(step)]:
                break


def tidy(space: Space, steps: list[Step]) -> list[Step]:
    """Drop each move to a column that the win does not need, with the moves that only undo it."""
    state = space.start
    index = 0
    while index < len(steps):
        step = steps[index]
        options = dict(space.steps(state))
        may_be_detour = (
            len(options) > 1 and not options[step][4] and _may_be_detour(space, state, steps, index)
        )
        if may_be_detour and (shorter := _replay(space, state, steps[index + 1 :])) is not None:
            steps = steps[:index] + shorter
        else:
            state = options[step]
            index += 1
    return steps


def _may_be_detour(space: Space, state: State, steps: list[Step], index: int) -> bool:
    step = steps[index]
    if step < 0:
        return -step in steps[index:]
    return not (step & state[1] and space.beneath[step])


def _replay(space: Space, state: State, plan: list[Step]) -> list[Step] | None:
    """Follow a plan as far as it is still possible; return the steps taken if they win."""
    taken = []
    for step in plan:
        following = dict(space.steps(state)).get(step)
        if following is not None:
            taken.append(step)
            state = following
        elif not _already_done(state, step):
            return None
    return taken if state[2] == ALL_HOME else None


def _already_done(state: State, step: Step) -> bool:
    shown, bases, _, talon, _ = state
    return bool(step & shown & ~bases) if step > 0 else not -step & (shown | talon)
