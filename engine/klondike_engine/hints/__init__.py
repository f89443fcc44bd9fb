"""One good move, from only what the player has seen."""

from collections.abc import Iterator
from dataclasses import dataclass

from klondike_engine.finish import endgame_verdict, is_endgame, is_sure_win
from klondike_engine.hints.knowledge import as_known
from klondike_engine.hints.last_resort import way_on
from klondike_engine.hints.planner import Planner
from klondike_engine.hints.reasons import reason_for
from klondike_engine.moves import DRAW, FINISH, Move
from klondike_engine.position import Position
from klondike_engine.solver import Verdict
from klondike_engine.solver.bits import ALL_CARDS, each, mask_of, safe_and_returnable, uncovered
from klondike_engine.solver.layout import Layout, Step
from klondike_engine.solver.lines import first_move, spell_out
from klondike_engine.stuck import is_stuck
from klondike_words import Text


@dataclass(frozen=True, slots=True)
class Hint:
    """``move`` is ``None`` when there is nothing worth suggesting."""

    move: Move | None
    reason: Text


def hint(position: Position) -> Hint:
    """Suggest a move, unless the game is stuck. Following hints never leads back to an earlier position of
    the same pass.
    """
    position = as_known(position)
    if position.won:
        return Hint(None, Text("The game is won."))
    is_open_endgame = is_endgame(position) and (position.stock_seen or is_sure_win(position))
    if is_open_endgame and endgame_verdict(position) is Verdict.WINNABLE:
        return Hint(FINISH, Text("Every card is known, and the win is proven."))
    if is_stuck(position):
        return Hint(None, Text("No useful move is left."))
    if plan := _plan(position) or (way_on(position) if position.stock_seen else []):
        move = first_move(position, plan)
        return Hint(move, reason_for(position, move, plan))
    if position.stock_seen:
        return Hint(None, Text("No way to turn over another card is in sight."))
    if position.rules.passes is None:
        return Hint(
            DRAW, Text("See the whole stock before you choose from it. Every card comes round again.")
        )
    return Hint(DRAW, Text("Nothing in sight helps yet, so see more of the stock."))


def hinted_moves(position: Position) -> Iterator[Move]:
    """Play out each plan of the hints without thinking again, which is faster, until no card is face down."""
    while any(position.down):
        plan = _plan(as_known(position))
        if not plan and position.stock_seen:
            return
        for move in list(spell_out(position, plan)) if plan else [DRAW]:
            position = position.play(move)
            yield move


def _plan(position: Position) -> list[Step]:
    top = mask_of(position.waste[-1:])
    planner = Planner(position, usable=ALL_CARDS if position.stock_seen else top)
    shown, bases, wanted, _ = planner.layout.start
    # Taking a card shifts the ones behind it, which a plan can weigh once they have been seen.
    at_hand = shown & uncovered(shown, bases) | (
        top if planner.layout.talon.is_open or not position.stock_seen else 0
    )
    if harmless := at_hand & safe_and_returnable(wanted)[0]:
        return [-next(each(harmless))]
    if position.stock_seen:
        return planner.plan() or planner.cheapest_lasting_step()
    if position.rules.passes is None:
        return _plain_turn_over(planner.layout)
    steps = (step for step, _ in planner.space.steps(planner.space.start))
    return planner.plan() or [step for step in steps if abs(step) == top and position.passes_left == 0][:1]


def _plain_turn_over(layout: Layout) -> list[Step]:
    """Before the stock has been seen, do only what no card in it could make one regret."""
    shown, bases, _, _ = layout.start
    movable = bases & ~layout.on_table & uncovered(shown, bases) >> 4
    return sorted(each(movable), key=layout.depth.__getitem__)[-1:]
