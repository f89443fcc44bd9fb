"""A recorded run, to be played back by the clock. Ghosts and computer opponents are both this."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from random import Random

from klondike_engine import Game, Rules
from klondike_engine.grading import Difficulty, casual_moves
from klondike_engine.hints import hinted_moves
from klondike_engine.moves import FINISH
from klondike_server.games.log import LoggedMove
from klondike_server.games.progress import Progress

_MOST_FRAMES = 120
_MS_A_CARD_MOVE = {"easy": 3500, "medium": 2400, "hard": 1300}
_DRAW_SHARE = 0.35


@dataclass(frozen=True)
class Timeline:
    #: The time of each step, and the progress after it. The last has the run's outcome.
    frames: list[tuple[int, Progress]]

    @staticmethod
    def of(seed: str, rules: Rules, log: Iterable[LoggedMove], most_frames: int = _MOST_FRAMES) -> "Timeline":
        game, progress, at_ms = Game(seed, rules), Progress.at_deal(rules), 0
        frames = [(0, progress)]
        for at_ms, asked, played, _ in log:
            for move in played:
                game.play(move)
            progress = progress.after_move(game, asked, at_ms)
            if progress[1:4] != frames[-1][1][1:4]:
                frames.append((at_ms, progress))
        if not game.won:
            frames.append((at_ms, progress._replace(status="resigned")))
        return Timeline([*frames[: -1 : len(frames) // most_frames + 1], frames[-1]])

    def stretched(self, factor: float) -> "Timeline":
        def slowed(at_ms: int, step: Progress) -> tuple[int, Progress]:
            at_ms = round(at_ms * factor)
            return at_ms, step if step.time_ms is None else step._replace(time_ms=at_ms)

        return Timeline([slowed(*frame) for frame in self.frames])

    def at(self, elapsed_ms: int) -> Progress:
        return self.frames[max(self._frames_by(elapsed_ms) - 1, 0)][1]

    def next_change(self, elapsed_ms: int) -> int | None:
        index = self._frames_by(elapsed_ms)
        return self.frames[index][0] if index < len(self.frames) else None

    def _frames_by(self, elapsed_ms: int) -> int:
        return bisect_right(self.frames, elapsed_ms, key=itemgetter(0))


def computer_run(
    seed: str, rules: Rules, level: Difficulty, name: str, made: Sequence[LoggedMove] = ()
) -> Timeline:
    """Play a deal as a person would: at their pace, without undo, and from the cards that they could see."""
    random, game = Random(f"{seed} {name}"), Game(seed, rules)
    game.replay([move for logged in made for move in logged.played])
    moves = casual_moves(game.position, random) if level == "easy" else hinted_moves(game.position)
    log, at_ms = list(made), 2000
    for move in moves:
        at_ms += int(_MS_A_CARD_MOVE[level] * (1 if move.card else _DRAW_SHARE) * random.uniform(0.5, 1.5))
        log.append(LoggedMove(at_ms, move, game.play(move)))
        if game.can_finish:
            break
    if not game.won and game.can_finish:
        log.append(LoggedMove(at_ms + 1000, FINISH, game.play(FINISH)))
    return Timeline.of(seed, rules, log)
