"""What the parts share: seeds that nothing was tuned on, and a clock."""

import time
from collections.abc import Callable

from klondike_engine import Game, Rules


def deal(number: int, rules: Rules) -> Game:
    return Game(f"benchmark-{number}", rules)


def name_of(rules: Rules) -> str:
    return f"draw {rules.draw}, passes {rules.passes or 'unlimited'}"


def after(seconds: float) -> Callable[[], bool]:
    deadline = time.process_time() + seconds
    return lambda: time.process_time() > deadline
