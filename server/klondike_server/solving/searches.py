"""Work for the worker processes. This imports little, so that they start fast."""

import secrets
import time

from klondike_engine import Game, Move, Position, Rules, Verdict
from klondike_engine.grading import Difficulty, grade
from klondike_engine.review import Review, review
from klondike_engine.solver import judge

# Another deal costs less than a longer search. This passes over the few that are hardest to prove.
_POSITIONS_A_DEAL = 20_000
_POSITIONS_WITH_LIMITED_PASSES = 2_000
_SLICE_S = 0.2
_LEAST_REVIEW_S = 1


def secret_seed() -> str:
    return secrets.token_hex(16)


def find_deals(rules: Rules, difficulty: Difficulty | None, wanted: int) -> list[str]:
    """Try fresh seeds for a moment, and return those proven winnable. Then others get a turn."""
    found: list[str] = []
    budget = _POSITIONS_A_DEAL if rules.passes is None else _POSITIONS_WITH_LIMITED_PASSES
    until = time.monotonic() + _SLICE_S
    while len(found) < wanted and time.monotonic() < until:
        seed = secret_seed()
        position = Position.deal(seed, rules)
        if judge(position, budget) is Verdict.WINNABLE and (not difficulty or grade(position) == difficulty):
            found.append(seed)
    return found


def review_by(seed: str, rules: Rules, history: list[Move], deadline: float) -> tuple[Review, float]:
    """Review a game by a time on the monotonic clock; also return the seconds that this left it."""
    game = Game(seed, rules)
    for move in history:
        game.play(move)
    started = time.monotonic()
    deadline = max(deadline, started + _LEAST_REVIEW_S)
    return review(game, stop=lambda: time.monotonic() > deadline), deadline - started
