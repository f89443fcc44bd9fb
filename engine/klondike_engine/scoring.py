"""What each kind of move is worth."""

from typing import NamedTuple

from klondike_engine.rules import Rules


class Tariff(NamedTuple):
    opening: int
    to_foundation: int
    off_foundation: int
    waste_to_column: int
    turn_over: int


TARIFFS = {
    "standard": Tariff(opening=0, to_foundation=10, off_foundation=-15, waste_to_column=5, turn_over=5),
    "vegas": Tariff(opening=-52, to_foundation=5, off_foundation=-5, waste_to_column=0, turn_over=0),
}


def after_recycle(points: int, rules: Rules, recycles: int) -> int:
    """Charge for the ``recycles``-th recycle, which never takes a player into debt."""
    if rules.scoring == "vegas":
        return points
    penalty = 100 if rules.draw == 1 else 20 if recycles >= 3 else 0
    return max(points - penalty, min(points, 0))


def shown(points: int, rules: Rules) -> int:
    """Standard scores stop at 0, but a take-back's debt is kept: else down and up again would pay."""
    return points if points > 0 or rules.scoring == "vegas" else 0
