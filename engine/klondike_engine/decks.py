"""A deal as text, in the forms that people pass around. docs/rules.md describes them."""

import re
import unicodedata
from collections import Counter
from typing import Literal, TypeAlias

from klondike_engine.cards import CARDS, KING, RANK, SUIT, SUITS, Card, card_of
from klondike_engine.deal import Deck

Form: TypeAlias = Literal["cards", "digits", "pysol"]

#: The column of each card that is dealt to one, in dealing order.
_COLUMN_OF = [column for row in range(7) for column in range(row, 7)]
#: The places in the deck of each column's cards, from the deepest.
_COLUMNS = [[place for place, its in enumerate(_COLUMN_OF) if its == column] for column in range(7)]
_TALON = range(len(_COLUMN_OF), len(CARDS))
_BOARD_ORDER = [*_TALON, *(place for column in _COLUMNS for place in column)]
_FACE_DOWN = {place for column in _COLUMNS for place in column[:-1]}

_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f\ufeff\u200b\x1a")
_WORD = re.compile(r"""[^\s,;:"'\u2018\u2019\u201c\u201d`\[\]]+""")


def read_deck(text: str) -> Deck:
    """Read a deal in any form, or raise a ValueError that names what is wrong with it."""
    plain = unicodedata.normalize("NFKC", text).translate(_SUIT_SIGNS).upper()
    lines = [_WORD.findall(line) for line in plain.splitlines() if not line.lstrip(' \t"').startswith("#")]
    lines = [words for words in lines if words]
    words = [word for line in lines for word in line]
    if not words:
        raise ValueError("The deal has no cards.")
    if any(line[0] == "TALON" for line in lines):
        return _read_board(lines)
    if all(word.isdecimal() for word in words):
        return _read_digits("".join(words))
    if any(word.startswith("<") for word in words):
        raise ValueError("A PySol board needs a line that begins with Talon:")
    return Deck(" ".join(_each_once([_read_card(word) for word in words])))


def reads_as_deck(text: str) -> bool:
    """Whether someone who gives this as a seed may have meant its cards, even with a slip in them."""
    spelled = set(re.findall(r"\b(?:10|[A2-9TJQK])[CDHS]\b", text.translate(_SUIT_SIGNS).upper()))
    return len(spelled) > 40 or bool(re.fullmatch(r"([01]\d[1-4]\s*){48,}", text.strip()))


def write_deck(cards: tuple[Card, ...], form: Form) -> str:
    if form == "digits":
        return "".join(f"{RANK[card]:02}{SUIT[card] + 1}" for card in cards)
    if form == "cards":
        return " ".join(cards)
    shown = [f"<{card}>" if place in _FACE_DOWN else card for place, card in enumerate(cards)]
    return "Talon: " + "\n".join(" ".join(shown[place] for place in pile) for pile in (_TALON, *_COLUMNS))


def _read_card(word: str) -> Card:
    card = word.replace("10", "T")
    if card not in RANK:
        raise ValueError(f"{word[:16]!r} is not a card. Write cards such as AS, 7D and TH.")
    return card


def _read_digits(digits: str) -> Deck:
    if len(digits) % 3:
        raise ValueError(f"A deal in digits has 156 of them, and this has {len(digits)}.")
    cards = []
    for number, (rank, suit) in enumerate(re.findall("(..)(.)", digits), 1):
        if not (1 <= int(rank) <= KING and 1 <= int(suit) <= len(SUITS)):
            raise ValueError(f"Card {number} is {rank}{suit}, but ranks are 01 to 13 and suits 1 to 4.")
        cards.append(card_of(int(rank), int(suit) - 1))
    return Deck(" ".join(_each_once(cards)))


def _read_board(lines: list[list[str]]) -> Deck:
    # PySol may list the foundations, which are empty in a deal.
    lines = [line for line in lines if line[0] != "FOUNDATIONS"]
    at = next(index for index, line in enumerate(lines) if line[0] == "TALON")
    piles = [lines[at][1:], *lines[:at], *lines[at + 1 :]]
    words = [word for pile in piles for word in pile]
    cards = _each_once([_read_card(word.strip("<>")) for word in words])
    hidden = {place for place, word in zip(_BOARD_ORDER, words, strict=True) if word.startswith("<")}
    # The brackets show where columns end even if the lines were joined or wrapped on the way.
    if hidden.difference(_TALON) != _FACE_DOWN and (hidden or list(map(len, piles[1:])) != [*range(1, 8)]):
        raise ValueError(
            "A PySol board has 24 cards in the talon, then columns of 1 to 7 with only the last card face up."
        )
    return Deck(" ".join(card for _, card in sorted(zip(_BOARD_ORDER, cards, strict=True))))


def _each_once(cards: list[Card]) -> list[Card]:
    counts = Counter(cards)
    faults = {
        "Missing": [card for card in CARDS if not counts[card]],
        "More than once": [card for card in CARDS if counts[card] > 1],
    }
    if named := [f"{fault}: {' '.join(which)}." for fault, which in faults.items() if which]:
        raise ValueError(" ".join(["A deal has each of the 52 cards once.", *named]))
    return cards
