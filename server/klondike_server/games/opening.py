"""The moves that are already made when a game starts in the middle of another."""

from dataclasses import dataclass

from klondike_engine import Game, Move, Verdict
from klondike_engine.moves import RESTART
from klondike_server.games.log import LoggedMove
from klondike_server.games.progress import Progress


@dataclass(frozen=True)
class Opening:
    """They are the first entry of the new game's log, so its replay checks as any other."""

    moves: list[str]
    progress: Progress
    endgame: Verdict | None

    @staticmethod
    def of(game: Game, endgame: Verdict | None) -> "Opening":
        """What was taken back is left out."""
        progress = Progress().after_move(game, RESTART, 0)._replace(moves=len(game.line))
        return Opening([move.text for move in game.line], progress, endgame)

    @property
    def logged(self) -> LoggedMove:
        """Nobody asked for them. Like Finish, this restart stands for many moves."""
        return LoggedMove(0, RESTART, tuple(map(Move.parse, self.moves)))
