"""How hard a deal feels: how often a casual player, who sees only face-up cards, wins it."""

from collections.abc import Iterator
from random import Random
from typing import Literal, TypeAlias

from klondike_engine.cards import KINGS, RANK, SUIT
from klondike_engine.moves import DRAW, FOUNDATION, Move, card_move
from klondike_engine.position import Position

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]

_TRIES = 20
# Draw 3 is harder throughout: only one winnable deal in fifty is won in half of the tries.
_WINS_IF_EASY = {1: 10, 3: 5}
_OVERLOOKS = 0.2
_IDLE_PASSES = 3


def grade(position: Position) -> Difficulty:
    """Easy: many of twenty tries win. Hard: none does. The same deal always gets the same grade."""
    wins, enough = 0, _WINS_IF_EASY[position.rules.draw]
    for attempt in range(_TRIES):
        wins += casual_player_wins(position, Random(attempt))
        if wins >= enough:
            return "easy"
        if wins and wins + _TRIES - 1 - attempt < enough:
            break
    return "medium" if wins else "hard"


def casual_player_wins(position: Position, random: Random) -> bool:
    return any(reached.won for _, reached in _casual_play(position, random))


def casual_moves(position: Position, random: Random) -> Iterator[Move]:
    return (move for move, _ in _casual_play(position, random))


def _casual_play(position: Position, random: Random) -> Iterator[tuple[Move, Position]]:
    """Play any move that looks like progress, with no plan, memory or undo, and miss one now and then."""
    idle_since = position.recycles
    while not position.won and position.recycles - idle_since <= _IDLE_PASSES:
        moves = _progress(position)
        if moves and not (position.stock and random.random() < _OVERLOOKS):
            move, idle_since = random.choice(moves), position.recycles
        elif position.can_draw:
            move = DRAW
        else:
            return
        position = position.play(move)
        yield move, position


def _progress(position: Position) -> list[Move]:
    tops = [pile[-1] for pile in (*position.up, position.waste) if pile]
    moves = [
        card_move(card, FOUNDATION) for card in tops if RANK[card] == position.foundations[SUIT[card]] + 1
    ]
    heads = [
        up[0]
        for down, up in zip(position.down, position.up, strict=True)
        if up and (down or up[0] not in KINGS)
    ]
    for card in (*heads, *position.waste[-1:]):
        moves.extend(card_move(card, column) for column in position.columns_for(card)[:1])
    return moves
