"""Working with the server's view of a board, which has no hidden cards in it."""

from itertools import islice

from klondike_engine import Position, Rules
from klondike_engine.cards import CARDS, RANK, SUITS
from klondike_protocol.shapes import Board


def as_position(board: Board, draw: int, stock_order: list[str] | None = None) -> Position:
    """Fill a view's hidden places with the cards it lacks. ``stock_order`` is an earlier pass's waste."""
    shown = {*board.waste, *(card for column in board.tableau for card in column.up)}
    lacking = [card for card in CARDS if card not in shown and RANK[card] > board.foundations[card[1]]]
    stock = [card for card in reversed(stock_order or ()) if card in lacking]
    unseen = iter(card for card in lacking if card not in stock)
    recycles = 1 if stock else 0
    return Position(
        Rules(draw, None if board.passes_left is None else board.passes_left + 1 + recycles),
        down=tuple(tuple(islice(unseen, column.down)) for column in board.tableau),
        up=tuple(tuple(column.up) for column in board.tableau),
        foundations=tuple(board.foundations[suit] for suit in SUITS),
        stock=(*stock, *unseen),
        waste=tuple(board.waste),
        recycles=recycles,
    )


def as_board(position: Position) -> Board:
    return Board.model_validate(position.view())


def finale(board: Board, draw: int, line: list[str]) -> list[Board]:
    """Return the board after each move of a Finish."""
    start = as_position(board, draw)
    # The line names each stock card only as it plays it. Guess the order, and mend it where that shows.
    while True:
        position, boards = start, []
        for move in line:
            card, top = move[:2], position.waste[-1:]
            if move != "draw" and card in position.stock + position.waste[:-1]:
                swap = {card: top[0], top[0]: card}
                start = start._replace(stock=tuple(swap.get(each, each) for each in start.stock))
                break
            position = position.play(move)
            boards.append(as_board(position))
        else:
            return boards
