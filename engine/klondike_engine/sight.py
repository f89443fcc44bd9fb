"""Which cards a player has seen. Undo takes a move back, but not the sight of a card."""

from collections.abc import Iterable

from klondike_engine.cards import Card
from klondike_engine.game import Game
from klondike_engine.moves import Move
from klondike_engine.position import Position


class Sight:
    """It starts with all that was seen on the straight way to a position."""

    __slots__ = ("_down", "_in_columns", "_in_stock")

    def __init__(self, position: Position) -> None:
        self._down = position.down
        #: How many cards are still unseen there.
        self._in_columns = tuple(map(len, position.down))
        self._in_stock = 0 if position.recycles else len(position.stock)

    @staticmethod
    def after(game: Game, moves: Iterable[Move]) -> "Sight":
        """Play moves on a game, for as long as a card is unseen."""
        sight = Sight(game.position)
        for move in moves:
            if not (sight._in_stock or any(sight._in_columns)):
                break
            game.play(move)
            sight.look(game.position)
        return sight

    def look(self, position: Position) -> tuple[Card, ...]:
        """Take in the position after one more move, and return the cards that it shows for the first time."""
        if (drawn := self._in_stock - len(position.stock)) > 0:
            self._in_stock -= drawn
            return position.waste[-drawn:]
        if position.down is self._down:
            return ()
        self._down, before = position.down, self._in_columns
        self._in_columns = tuple(map(min, before, map(len, position.down)))
        columns = zip(position.up, before, self._in_columns, strict=True)
        return tuple(up[0] for up, was, now in columns if now < was)
