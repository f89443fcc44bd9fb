"""Moves and their notation."""

from dataclasses import dataclass

from klondike_engine.cards import CARDS, Card
from klondike_engine.errors import MalformedMoveError
from klondike_words import Text

COLUMNS = range(7)
FOUNDATION = 7


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A move; ``str(move)`` is its notation. Get one from :meth:`parse`.

    ``target`` is a column from 0 to 6, 7 for the foundation, or ``None`` to let the engine choose.
    """

    text: str
    card: Card | None = None
    target: int | None = None

    @staticmethod
    def parse(text: "str | Move") -> "Move":
        """Read a move. Letter case and extra spaces do not matter, and ``10H`` is ``TH``."""
        if isinstance(text, Move):
            return text
        move = _BY_TEXT.get(text) or _BY_LOOSE_TEXT.get(" ".join(text.lower().split()))
        if move is None:
            raise MalformedMoveError(
                Text(
                    "Cannot read the move {move}. Write draw, 7H t3, AS f, 7H, undo, restart or finish.",
                    move=repr(text[:24]),
                )
            )
        return move

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Move.parse({self.text!r})"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return Move.parse, (self.text,)


DRAW, UNDO, RESTART, FINISH = Move("draw"), Move("undo"), Move("restart"), Move("finish")

_SUFFIXES = {None: "", FOUNDATION: " f"} | {column: f" t{column + 1}" for column in COLUMNS}

# Each of the few hundred moves exists once, so a game's history costs a pointer a move.
_CARD_MOVES = {
    (card, target): Move(card + suffix, card, target)
    for card in CARDS
    for target, suffix in _SUFFIXES.items()
}
_BY_TEXT = {move.text: move for move in (DRAW, UNDO, RESTART, FINISH, *_CARD_MOVES.values())}
_BY_LOOSE_TEXT = {text.lower(): move for text, move in _BY_TEXT.items()} | {
    "10" + text[1:].lower(): move for text, move in _BY_TEXT.items() if text[0] == "T"
}


def card_move(card: Card, target: int | None) -> Move:
    return _CARD_MOVES[card, target]
