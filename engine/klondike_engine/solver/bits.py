"""Sets of cards as integers.

A rank takes four bits. *Twins* (one rank, one colour) are neighbours, and the colours swap places
from rank to rank, so the cards that can hold a card always lie exactly four bits above it.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from klondike_engine.cards import CARDS, KING, RANK, RED, SUIT, SUITS, Card, card_of

_SUIT_IS_RED = [card_of(1, suit) in RED for suit in range(4)]
_TWIN_SUIT = [SUITS.index(twin) for twin in "SHDC"]


def _bit(rank: int, suit: int) -> int:
    pair = (rank + 1) % 2 if _SUIT_IS_RED[suit] else rank % 2
    twin = 1 if suit > _TWIN_SUIT[suit] else 0
    return 1 << ((rank - 1) * 4 + pair * 2 + twin)


BIT = {card: _bit(RANK[card], SUIT[card]) for card in CARDS}
CARD = {bit: card for card, bit in BIT.items()}

#: Bits above the Kings stand for "this foundation is complete".
NEXT_IN_SUIT = {BIT[card]: _bit(RANK[card] + 1, SUIT[card]) for card in CARDS}
AND_NEXT = {bit: bit | following for bit, following in NEXT_IN_SUIT.items()}
ALL_CARDS = (1 << 52) - 1
KING_BITS = 0xF << 48
ALL_HOME = 0xF << 52
FIRST_TWINS = ALL_CARDS // 3


def mask_of(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


def each(mask: int) -> Iterator[int]:
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


def with_twins(mask: int) -> int:
    return ((mask | mask >> 1) & FIRST_TWINS) * 3


def uncovered(shown: int, bases: int) -> int:
    """Return the pairs of twins that have more cards shown than cards lying on them."""
    lying = (shown ^ bases) << 4
    differ_in_number = shown ^ shown >> 1 ^ lying ^ lying >> 1
    return ((differ_in_number | ~(lying | lying >> 1)) & (shown | shown >> 1) & FIRST_TWINS) * 3


def next_up(foundations: Iterable[int]) -> int:
    """Return the cards that foundations of these heights want next."""
    return sum(_bit(height + 1, suit) for suit, height in enumerate(foundations))


@cache
def at_home(wanted: int) -> int:
    """Return the cards that lie on the foundations."""
    home = 0
    for suit in range(4):
        for rank in range(1, KING + 1):
            if wanted & _bit(rank, suit):
                break
            home |= _bit(rank, suit)
    return home


@cache
def safe_and_returnable(wanted: int) -> tuple[int, int]:
    """Return the wanted cards that no column can need, and the foundation tops that one might."""
    heights = [next(h for h in range(KING + 1) if wanted & _bit(h + 1, suit)) for suit in range(4)]
    safe = returnable = 0
    for suit, height in enumerate(heights):
        other_colour = min(h for s, h in enumerate(heights) if _SUIT_IS_RED[s] != _SUIT_IS_RED[suit])
        highest_safe = min(other_colour + 2, heights[_TWIN_SUIT[suit]] + 3, KING)
        if height < highest_safe:
            safe |= _bit(height + 1, suit)
        elif height > highest_safe:
            returnable |= _bit(height, suit)
    return safe, returnable
