"""A game: a deal, and the moves made on it."""

from collections.abc import Sequence
from functools import reduce

from klondike_engine.deal import normalize_seed
from klondike_engine.errors import IllegalMoveError
from klondike_engine.finish import endgame_verdict, finish_line
from klondike_engine.moves import RESTART, UNDO, Move
from klondike_engine.position import Position
from klondike_engine.rules import DEFAULT_RULES, Rules
from klondike_engine.solver import Verdict
from klondike_engine.stuck import is_stuck
from klondike_words import Text

# Undo replays from a checkpoint. That is exact, and far smaller than a position for every move.
_CHECKPOINT_EVERY = 64
_MOST_REDONE = 200


class Game:
    """One player's game. A refused move raises an error and changes nothing."""

    __slots__ = ("_checkpoints", "_history", "_line", "_undone", "position", "seed")

    def __init__(self, seed: str | int, rules: Rules = DEFAULT_RULES) -> None:
        self.seed = normalize_seed(seed)
        self.position = Position.deal(self.seed, rules)
        self._checkpoints = [self.position]
        self._history: list[Move] = []
        self._line: list[Move] = []
        #: What was taken back and can be made again, the next one last.
        self._undone: tuple[Move, ...] = ()

    def __copy__(self) -> "Game":
        twin = Game.__new__(Game)
        twin.seed, twin.position, twin._undone = self.seed, self.position, self._undone
        twin._checkpoints, twin._history, twin._line = self._checkpoints[:], self._history[:], self._line[:]
        return twin

    @property
    def history(self) -> tuple[Move, ...]:
        """Every move made, in full notation, with ``undo`` and ``restart`` but Finish spelled out."""
        return tuple(self._history)

    @property
    def line(self) -> tuple[Move, ...]:
        """The moves that lead from the deal to the position: the history less what was taken back."""
        return tuple(self._line)

    @property
    def moves(self) -> int:
        """The length of the history."""
        return len(self._history)

    @property
    def won(self) -> bool:
        return self.position.won

    @property
    def can_undo(self) -> bool:
        return bool(self._line) and self.position.rules.undo and not self.position.won

    @property
    def redo(self) -> Move | None:
        """The move that the last undo took back, unless another has been made in its place."""
        return self._undone[-1] if self._undone else None

    @property
    def can_finish(self) -> bool:
        """Whether every tableau card is face up and a win is proven."""
        return endgame_verdict(self.position) is Verdict.WINNABLE

    @property
    def stuck(self) -> bool:
        """Whether the player can know that no useful move is left."""
        return is_stuck(self.position)

    def play(self, move: Move | str) -> tuple[Move, ...]:
        """Make a move, and return what was played in full: one move, or all of Finish's."""
        move = Move.parse(move)
        if self.position.won:
            raise IllegalMoveError(Text("The game is already won."))
        if move.text == "finish":
            return self._finish()
        if move.text in ("undo", "restart"):
            self._take_back(move)
        else:
            if move.card and move.target is None:
                move = self.position.resolve(move)
            self.position = self.position.play(move)
            self._extend(move)
            if not len(self._line) % _CHECKPOINT_EVERY:
                self._checkpoints.append(self.position)
        self._history.append(move)
        return (move,)

    def replay(self, history: Sequence[Move]) -> None:
        """Go on with more of a game's ``history``. What it takes back is never played, nor checked."""
        kept, line = len(self._line), self._line
        for move in history:
            if move is UNDO or move is RESTART:
                self._shorten(move)
                kept = min(kept, len(line))
            else:
                self._extend(move)
        self._history += history
        self._play_from(kept)

    def return_to(self, line: Sequence[Move]) -> tuple[Move, ...]:
        """Reach the end of an earlier ``line`` by undos and its own moves, and return those."""
        differing = (
            index for index, pair in enumerate(zip(line, self._line, strict=False)) if pair[0] != pair[1]
        )
        shared = next(differing, min(len(line), len(self._line)))
        moves = (*[UNDO] * (len(self._line) - shared), *line[shared:])
        self._require_something_to_take_back(moves)
        self.replay(moves)
        return moves

    def _extend(self, move: Move) -> None:
        self._line.append(move)
        if self._undone:
            self._undone = self._undone[:-1] if self._undone[-1] is move else ()

    def _shorten(self, move: Move) -> None:
        self._undone = (*self._undone[-_MOST_REDONE + 1 :], *self._line[-1:]) if move is UNDO else ()
        del self._line[-1 if move is UNDO else 0 :]

    def _play_from(self, kept: int) -> None:
        """Find the position at the line's end. Its first ``kept`` moves are those behind the checkpoints."""
        checkpoint = kept // _CHECKPOINT_EVERY
        del self._checkpoints[checkpoint + 1 :]
        position = self._checkpoints[checkpoint]
        for start in range(checkpoint * _CHECKPOINT_EVERY, len(self._line), _CHECKPOINT_EVERY):
            moves = self._line[start : start + _CHECKPOINT_EVERY]
            position = reduce(Position.play, moves, position)
            if len(moves) == _CHECKPOINT_EVERY:
                self._checkpoints.append(position)
        self.position = position

    def _finish(self) -> tuple[Move, ...]:
        line = finish_line(self.position)
        if line is None:
            raise IllegalMoveError(Text("Finish needs every tableau card face up and a proven win."))
        for move in line:
            self.play(move)
        return line

    def _take_back(self, move: Move) -> None:
        self._require_something_to_take_back(self._line)
        self._shorten(move)
        self._play_from(len(self._line))

    def _require_something_to_take_back(self, moves: Sequence[Move]) -> None:
        if not self.position.rules.undo:
            raise IllegalMoveError(Text("Undo and restart are switched off in this game."))
        if not moves:
            raise IllegalMoveError(Text("There is no move to take back."))
