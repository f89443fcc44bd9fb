"""Acknowledgements that hold only what has changed since the last one on their connection."""

from typing import TypeAlias

from klondike_engine import Position
from klondike_protocol import dicts
from klondike_server.games.cached import CachedGame

Acknowledgement: TypeAlias = dicts.Moved | dicts.MovedLean

_COLUMNS = tuple(enumerate("0123456"))


class LeanAcknowledgements:
    """One for each connection that asked. Every acknowledgement must pass through it."""

    __slots__ = ("_clock", "_position", "_steady")

    _position: Position
    _clock: tuple[int, int | None]

    def __init__(self) -> None:
        self._steady: object = None

    def next(self, game: CachedGame, played: list[str], with_legal: bool) -> dicts.MovedLean | None:
        """Return None if the whole game must be sent, because something that seldom changes has."""
        position, progress, steady = game.position, game.progress, game.steady_state()
        clock = progress.credit_ms, game.deadline()
        if steady is None or steady != self._steady:
            self._steady, self._position, self._clock = steady, position, clock
            return None
        before, self._position = self._position, position
        numbers: dicts.GameChange = {"seq": progress.seq, "moves": progress.moves, "score": progress.score}
        board: dicts.BoardChange = {}
        reply: dicts.MovedLean = {"type": "moved_lean", "played": played, "game": numbers, "board": board}
        if clock != self._clock:
            numbers["credit_ms"], numbers["ends_at"] = self._clock = clock
        if with_legal:
            numbers["legal"] = [move.text for move in position.legal_moves()]
        # The engine shares whatever a move leaves alone, so most of these need no comparing.
        if position.waste is not before.waste or position.stock is not before.stock:
            board["stock"], board["waste"] = len(position.stock), position.waste
        if position.recycles != before.recycles:
            board["passes_left"] = position.passes_left
        if position.foundations is not before.foundations:
            clubs, diamonds, hearts, spades = position.foundations
            board["foundations"] = {"C": clubs, "D": diamonds, "H": hearts, "S": spades}
        if position.up is not before.up:
            up, down = position.up, position.down
            reply["columns"] = {
                name: {"down": len(down[index]), "up": up[index]}
                for index, name in _COLUMNS
                if up[index] is not before.up[index] or down[index] is not before.down[index]
            }
        return reply
