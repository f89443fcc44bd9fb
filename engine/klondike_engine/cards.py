"""Cards. A card is its two-letter name, such as ``TH``; these tables answer questions about it."""

from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = 13

CARDS: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
RANK = {card: RANKS.index(card[0]) + 1 for card in CARDS}
SUIT = {card: SUITS.index(card[1]) for card in CARDS}
RED = frozenset(card for card in CARDS if card[1] in "DH")
KINGS = frozenset(card for card in CARDS if RANK[card] == KING)

#: For each card, those that may lie on it in a column.
HOLDS = {
    card: frozenset(
        other for other in CARDS if RANK[other] == RANK[card] - 1 and (other in RED) != (card in RED)
    )
    for card in CARDS
}


def card_of(rank: int, suit: int) -> Card:
    return CARDS[suit * KING + rank - 1]
