"""What a player knows."""

from itertools import chain, islice

from klondike_engine.position import Position


def as_known(position: Position) -> Position:
    """Put the cards that the player has not seen in a fixed order, so that nothing can depend on theirs."""
    unseen_stock = () if position.stock_seen else position.stock
    unseen = iter(sorted(chain(unseen_stock, *position.down)))
    down = tuple(tuple(islice(unseen, len(pile))) for pile in position.down)
    return position._replace(down=down, stock=tuple(unseen) or position.stock)


def draws_to_reach(position: Position) -> dict[str, int]:
    """Count the draws that bring each card of the stock and waste to the top, within one recycle."""
    draws: dict[str, int] = {}
    last_recycle = position.recycles + 1
    count = 0
    while position.recycles <= last_recycle:
        if position.waste:
            draws.setdefault(position.waste[-1], count)
        if not position.can_draw:
            break
        position, count = position.play("draw"), count + 1
    return draws
