"""Moves in two key presses: from a pile, to a pile."""

from klondike_engine.cards import HOLDS, KINGS, RANK
from klondike_protocol.shapes import Board


def cards_in(board: Board, pile: str) -> list[str]:
    """Return the cards that can be picked up from ``waste`` or ``t1`` to ``t7``."""
    return board.waste[-1:] if pile == "waste" else board.tableau[int(pile[1]) - 1].up


def move_between(board: Board, source: str, target: str) -> str | None:
    """Name the move meant. The same pile twice is an auto-move; ``f`` is the foundation."""
    cards = cards_in(board, source)
    if not cards:
        return None
    if target == "f":
        return f"{cards[-1]} f"
    if target != source:
        return f"{next((card for card in cards if card in _taken_by(board, target)), cards[-1])} {target}"
    if RANK[cards[-1]] == board.foundations[cards[-1][1]] + 1:
        return cards[-1]
    playable = frozenset().union(*(_taken_by(board, f"t{number}") for number in range(1, 8)))
    return next((card for card in cards if card in playable), cards[-1])


def _taken_by(board: Board, pile: str) -> frozenset[str]:
    run = cards_in(board, pile)
    return HOLDS[run[-1]] if run else KINGS
