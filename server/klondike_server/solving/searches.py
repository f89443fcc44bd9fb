"""Work for the worker processes. This imports little, so that they start fast."""

import secrets
import time
from collections.abc import Sequence

from klondike_engine import Game, Move, Position, Rules, Verdict
from klondike_engine.grading import Difficulty, grade
from klondike_engine.lesson import Lesson, lesson
from klondike_engine.review import Review, review
from klondike_engine.solver import judge

# Another deal costs less than a longer search. This passes over the few that are hardest to prove.
_POSITIONS_A_DEAL = 8_000
_POSITIONS_WITH_LIMITED_PASSES = 1_000
_SLICE_S = 0.05


def secret_seed() -> str:
    return secrets.token_hex(16)


def find_deals(
    rules: Rules, difficulty: Difficulty | None
) -> tuple[list[tuple[str, Difficulty | None]], float]:
    """Try fresh seeds until one will do, but only for a moment, so that others get a turn.

    Return the winnable ones, graded if a grade was asked for, and the processor's seconds that it took.
    """
    found: list[tuple[str, Difficulty | None]] = []
    budget = _POSITIONS_A_DEAL if rules.passes is None else _POSITIONS_WITH_LIMITED_PASSES
    began, until = time.process_time(), time.monotonic() + _SLICE_S
    while time.monotonic() < until and not (found and found[-1][1] == difficulty):
        seed = secret_seed()
        position = Position.deal(seed, rules)
        if judge(position, budget) is Verdict.WINNABLE:
            found.append((seed, difficulty and grade(position)))
    return found, time.process_time() - began


def review_within(
    seed: str, rules: Rules, history: Sequence[Move], seconds: float
) -> tuple[Review, Lesson | None]:
    """The seconds are the processor's, so a busy machine makes a review later, and no worse."""
    game = Game(seed, rules)
    game.replay(history)
    deadline = time.process_time() + seconds
    found = review(game, stop=lambda: time.process_time() > deadline)
    if found.verdict == "lost" and found.index is not None and found.line:
        return found, lesson(game, found.index, found.line)
    return found, None
