"""Why a hinted move is worth making, in one line that names only face-up cards."""

from klondike_engine.cards import RANK
from klondike_engine.moves import FOUNDATION, Move
from klondike_engine.position import Position
from klondike_engine.solver.bits import CARD
from klondike_engine.solver.layout import Step
from klondike_words import Text


def reason_for(position: Position, move: Move, plan: list[Step]) -> Text:
    first, last = CARD[abs(plan[0])], CARD[abs(plan[-1])]
    column = next((number for number, run in enumerate(position.up) if run[:1] == (last,)), None)
    goal = None if column is None or not position.down[column] else column + 1
    if move.card is None and goal:
        return Text(
            "A card that you have seen, further on in the stock, "
            "helps to turn over a card in column {column}.",
            column=goal,
        )
    if move.card is None:
        return Text("A card that you have seen, further on in the stock, can be played.")
    if move.card != first:
        return Text("This frees {card} for its foundation.", card=first)
    if goal and len(plan) == 1:
        return Text("This turns over a card in column {column}.", column=goal)
    if move.target == FOUNDATION and RANK[first] <= 2:
        return Text("Aces and twos are of no use below.")
    return _on_the_way(position, move, goal) if goal else _with_nothing_to_turn(position, move, plan)


def _on_the_way(position: Position, move: Move, column: int) -> Text:
    if move.target == FOUNDATION:
        return Text(
            "This builds a foundation, on the way to turning over a card in column {column}.", column=column
        )
    if any(run[:1] == (move.card,) for run in position.up):
        return Text(
            "This empties a column for a King, on the way to turning over a card in column {column}.",
            column=column,
        )
    return Text(
        "This makes a place for a lower card, on the way to turning over a card in column {column}.",
        column=column,
    )


def _with_nothing_to_turn(position: Position, move: Move, plan: list[Step]) -> Text:
    if move.target == FOUNDATION:
        return Text("No card can be turned over just now, so build a foundation.")
    if len(plan) == 1 and move.card in position.waste:
        return Text("This gets a card out of the stock.")
    return Text("This makes way for a card to go to its foundation.")
