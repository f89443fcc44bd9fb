"""One good move, from only what the player has seen."""

from dataclasses import dataclass

from klondike_engine.finish import endgame_verdict, is_endgame, is_sure_win
from klondike_engine.hints.knowledge import as_known
from klondike_engine.hints.planner import Planner
from klondike_engine.hints.reasons import reason_for
from klondike_engine.moves import DRAW, FINISH, Move
from klondike_engine.position import Position
from klondike_engine.solver import Verdict
from klondike_engine.solver.bits import ALL_CARDS, mask_of, safe_and_returnable
from klondike_engine.solver.lines import first_move
from klondike_engine.solver.space import Step


@dataclass(frozen=True, slots=True)
class Hint:
    """``move`` is ``None`` when there is nothing worth suggesting."""

    move: Move | None
    reason: str


def hint(position: Position) -> Hint:
    """Suggest a move. Following hints never leads back to an earlier position of the same pass."""
    position = as_known(position)
    if position.won:
        return Hint(None, "The game is won.")
    if is_endgame(position) and (position.stock_seen or is_sure_win(position)):
        if endgame_verdict(position) is Verdict.WINNABLE:
            return Hint(FINISH, "Every card is known, and the win is proven.")
        return Hint(None, "Every card is known, and no win was found from here.")
    if plan := _plan_in_hand(position) or _plan_with_draws(position):
        move = first_move(position, plan[0])
        return Hint(move, reason_for(position, move, plan))
    if not position.stock_seen:
        return Hint(DRAW, "Nothing in sight helps yet, so see more of the stock.")
    return Hint(None, "No way to turn over another card is in sight.")


def _plan_in_hand(position: Position) -> list[Step] | None:
    """Find what is worth doing without a draw."""
    top = mask_of(position.waste[-1:])
    planner = Planner(position, usable=top)
    space = planner.space
    steps = [step for step, _ in space.steps(space.start)]
    safe, _ = safe_and_returnable(space.start[2])
    harmless = [step for step in steps if step < 0 and -step & safe]
    if position.stock_seen and not space.talon.is_open:
        # Taking a card shifts the ones behind it, which only a plan over the whole pass can weigh.
        return [step for step in harmless if step != -top][:1]
    if harmless and steps == harmless:
        return harmless[:1]
    last_chance = [step for step in steps if abs(step) == top and position.passes_left == 0]
    return planner.plan() or (harmless + last_chance)[:1]


def _plan_with_draws(position: Position) -> list[Step] | None:
    if not position.stock_seen:
        return None
    planner = Planner(position, usable=ALL_CARDS)
    return planner.plan() or ([step] if (step := planner.cheapest_lasting_step()) else None)
