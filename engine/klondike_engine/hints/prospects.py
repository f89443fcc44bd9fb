"""How promising a position is at the moment a card turns over, before anyone sees which.

It is a weighted count of cards, by where they lie and what could be done with them. The weights are
points of winning chance. docs/solver.md says how they were fitted.
"""

from klondike_engine.cards import CARDS, RANK
from klondike_engine.solver.bits import (
    ALL_CARDS,
    KING_BITS,
    at_home,
    mask_of,
    uncovered,
    with_twins,
)
from klondike_engine.solver.layout import Layout, State, empty_columns
from klondike_engine.solver.talon import draws_left

_LOW = mask_of(card for card in CARDS if RANK[card] <= 6)

# Weights come in pairs: where any talon card can be had at will, as in draw 1, and elsewhere.
_EACH_CARD_BENEATH = 3.9, 2.4
_FREEDOM_SPENT = -1.0, -0.56
# With limited passes, drawing past a card outweighs nearly all else.
_EACH_DRAW_LEFT = 8


def worth(layout: Layout, state: State, lifted: int, cost: float, stock_unseen: int) -> float:
    """Value the state that lifting a card has just left, at the end of a plan that cost so much."""
    shown, bases, wanted, talon = state
    has_empty_column = empty_columns(shown, bases)
    face_down = ~layout.beneath[lifted]
    shown, bases = shown & face_down, bases & face_down
    in_talon = talon & ALL_CARDS & ~stock_unseen
    reachable = layout.talon.reach(talon).cards & in_talon
    unseen = ALL_CARDS & ~(shown | in_talon | at_home(wanted))
    on_table, on_face_down, on_others = bases & layout.on_table, bases & ~layout.on_table, shown ^ bases

    with_free_twin = uncovered(shown, bases)
    fit_now = with_free_twin >> 4 | (KING_BITS if has_empty_column else 0)
    fit_after_one = with_twins(reachable & fit_now) >> 4
    fit_on_talon_card = with_twins(in_talon) >> 4

    counted = (
        (unseen & with_free_twin, 5.6, 0),
        (unseen & fit_now, 0, 2.1),
        (unseen & fit_on_talon_card, 7.0, 2.2),
        (on_face_down & fit_now, 8.4, 7.7),
        (on_face_down & fit_after_one, 4.7, 3.4),
        (on_face_down & fit_on_talon_card, 5.0, 0),
        (on_table, 12.5, 5.8),
        (on_table & _LOW, -8.8, 0),
        (on_others, 0, -2.7),
        (on_others & _LOW, -3.2, 0),
        (on_others & fit_after_one, 0, 3.6),
        (on_others & fit_on_talon_card, 0, -2.5),
        (reachable & wanted, 0, 2.1),
        (reachable & fit_now, 0, 2.8),
        (reachable & _LOW, -6.1, 0),
        (reachable & fit_on_talon_card, 4.4, 0),
    )
    which = 0 if layout.talon.is_open else 1
    total = _EACH_CARD_BENEATH[which] * layout.depth[lifted] + _FREEDOM_SPENT[which] * cost
    if layout.position.rules.passes is not None:
        total += _EACH_DRAW_LEFT * draws_left(talon)
    return total + sum(cards.bit_count() * weights[which] for cards, *weights in counted)
