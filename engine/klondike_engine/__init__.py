"""Klondike solitaire, with no I/O, clock or dependency. The names in ``__all__`` are public."""

from klondike_engine.deal import commitment, normalize_seed, shuffled_deck
from klondike_engine.decks import read_deck
from klondike_engine.errors import IllegalMoveError, MalformedMoveError
from klondike_engine.game import Game
from klondike_engine.hints import Hint, hint
from klondike_engine.moves import Move
from klondike_engine.position import Position
from klondike_engine.rules import Rules
from klondike_engine.solver import Solution, Verdict, solve

__all__ = [
    "Game",
    "Hint",
    "IllegalMoveError",
    "MalformedMoveError",
    "Move",
    "Position",
    "Rules",
    "Solution",
    "Verdict",
    "commitment",
    "hint",
    "normalize_seed",
    "read_deck",
    "shuffled_deck",
    "solve",
]
