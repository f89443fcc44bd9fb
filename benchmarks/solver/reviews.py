"""How many lost games a review decides, in the server's own stages."""

import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from multiprocessing.pool import Pool
from random import Random
from statistics import median

from benchmarks.solver.sample import deal, name_of
from klondike_engine import Game, Rules
from klondike_engine.grading import casual_moves
from klondike_engine.hints import hinted_moves
from klondike_server.coaching.reviews import GLANCE_S, LOOK_S, STUDY_S
from klondike_server.solving.searches import review_within

RULES = (Rules(1), Rules(3), Rules(1, 1), Rules(1, 3), Rules(3, 1), Rules(3, 3))


def lost_games(rules: Rules) -> Iterator[Game]:
    """The casual player and the hints take turns, and give up where they see nothing more."""
    for number in count():
        game = deal(number, rules)
        moves = casual_moves(game.position, Random(number)) if number % 2 else hinted_moves(game.position)
        game.replay(list(moves))
        if game.position.face_down_cards:
            yield game


def timed_review(game: Game) -> tuple[str, float]:
    started = time.process_time()
    for seconds in (GLANCE_S, LOOK_S, STUDY_S):
        found, lesson = review_within(game.seed, game.position.rules, game.history, seconds)
        if found.verdict != "unknown":
            break
    outcome = found.verdict if lesson is None else "mistake" if lesson.wiser else "luck"
    return outcome, time.process_time() - started


def report(pool: Pool, games: int) -> None:
    for rules in RULES:
        results = pool.map(timed_review, islice(lost_games(rules), games), chunksize=1)
        outcomes, times = Counter(outcome for outcome, _ in results), [seconds for _, seconds in results]
        print(
            f"{name_of(rules)}: {1 - outcomes['unknown'] / games:.1%} of {games} reviews decided, "
            f"{sum(seconds < 5 for seconds in times) / games:.0%} in 5 s, median {median(times):.2f} s:",
            dict(sorted(outcomes.items())),
        )
