"""Why a hinted move is worth making, in one line that names only face-up cards."""

from klondike_engine.cards import RANK
from klondike_engine.moves import FOUNDATION, Move
from klondike_engine.position import Position
from klondike_engine.solver.bits import CARD
from klondike_engine.solver.layout import Step


def reason_for(position: Position, move: Move, plan: list[Step]) -> str:
    first, last = CARD[abs(plan[0])], CARD[abs(plan[-1])]
    column = next((number for number, run in enumerate(position.up) if run[:1] == (last,)), None)
    goal = None if column is None or not position.down[column] else f"column {column + 1}"
    if move.card is None:
        use = f"helps to turn over a card in {goal}" if goal else "can be played"
        return f"A card that you have seen, further on in the stock, {use}."
    if move.card != first:
        return f"This frees {first} for its foundation."
    if goal and len(plan) == 1:
        return f"This turns over a card in {goal}."
    if move.target == FOUNDATION and RANK[first] <= 2:
        return "Aces and twos are of no use below."
    if goal:
        return f"This {_purpose(position, move)}, on the way to turning over a card in {goal}."
    return (
        "Nothing below needs this card."
        if move.target == FOUNDATION
        else "This gets a card out of the stock."
    )


def _purpose(position: Position, move: Move) -> str:
    if move.target == FOUNDATION:
        return "builds a foundation"
    if any(run[:1] == (move.card,) for run in position.up):
        return "empties a column for a King"
    return "makes a place for a lower card"
