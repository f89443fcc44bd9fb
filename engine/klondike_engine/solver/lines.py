"""From a search's steps to moves that a player can make."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import TypeAlias

from klondike_engine.cards import Card
from klondike_engine.moves import DRAW, FOUNDATION, Move, card_move
from klondike_engine.position import Position
from klondike_engine.solver.bits import ALL_HOME, BIT, CARD, at_home
from klondike_engine.solver.layout import Layout, State, Step

Line: TypeAlias = tuple[Move, ...]


def first_move(position: Position, steps: Sequence[Step]) -> Move:
    """Return the next move towards the first step: a draw, a run out of the way, or the step itself."""
    card = CARD[abs(steps[0])]
    if card in position.stock or card in position.waste[:-1]:
        return DRAW
    if steps[0] > 0:
        return card_move(card, _column_for(position, card, steps))
    if (covering := _card_on(position, card)) is not None:
        return card_move(covering, position.columns_for(covering)[0])
    return card_move(card, FOUNDATION)


def _column_for(position: Position, card: Card, steps: Sequence[Step]) -> int:
    """Of two twins, cover the one that goes up later."""
    first, *others = position.columns_for(card)
    if not others or not position.up[first]:
        return first
    rises = {-BIT[position.up[column][-1]]: column for column in (first, *others)}
    sooner = next((rises[step] for step in steps if step in rises), None)
    return others[0] if sooner == first else first


def _card_on(position: Position, card: Card) -> Card | None:
    return next((run[run.index(card) + 1] for run in position.up if card in run[:-1]), None)


def spell_out(position: Position, steps: list[Step]) -> Iterator[Move]:
    for index, step in enumerate(steps):
        rest = steps[index:]
        while True:
            move = first_move(position, rest)
            position = position.play(move)
            yield move
            if move.card == CARD[abs(step)]:
                break


def carried_over(line: Line, position: Position) -> Line | None:
    """Try another position's win here, leaving out the moves that have been made or cannot be."""
    layout = Layout(position)
    state, taken = layout.start, []
    for step in (BIT[move.card] * (-1 if move.target == FOUNDATION else 1) for move in line if move.card):
        if layout.allows(state, step):
            state = layout.after(state, step)
            taken.append(step)
    return tuple(spell_out(position, taken)) if state[2] == ALL_HOME else None


def tidy(layout: Layout, steps: list[Step], *, keep_landings: bool = False) -> list[Step]:
    """Drop each step that the win does not need, with the steps that only undo it."""
    states = list(accumulate(steps, layout.after, initial=layout.start))
    for index in reversed(range(len(steps))):
        state, step, rest = states[index], steps[index], steps[index + 1 :]
        if step < 0:
            may_be_detour = -step in rest
        else:
            may_be_detour = not keep_landings and not (step & state[1] and layout.beneath[step])
        if may_be_detour and (shorter := _replay(layout, state, rest)) is not None:
            steps = steps[:index] + shorter
    return steps


def _replay(layout: Layout, state: State, plan: list[Step]) -> list[Step] | None:
    """Return the steps of a plan that are still needed, or None if one has become impossible."""
    taken = []
    for step in plan:
        if layout.allows(state, step):
            taken.append(step)
            state = layout.after(state, step)
        elif not _already_done(state, step):
            return None
    return taken


def _already_done(state: State, step: Step) -> bool:
    shown, bases, wanted, _ = state
    return bool(step & shown & ~bases if step > 0 else -step & at_home(wanted))
