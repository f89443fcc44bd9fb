"""A deal as text, in the forms that people pass around. docs/rules.md describes them."""

import json
import re
import unicodedata
from collections import Counter
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from klondike_engine.cards import CARDS, KING, RANK, SUIT, SUITS, Card, card_of
from klondike_engine.deal import Deck
from klondike_engine.numbered import numbered_deck
from klondike_words import Plural, Sentences, Text, text_in

Form: TypeAlias = Literal["cards", "digits", "pysol"]

#: The column of each card that is dealt to one, in dealing order.
_COLUMN_OF = [column for row in range(7) for column in range(row, 7)]
#: The places in the deck of each column's cards, from the deepest.
_COLUMNS = [[place for place, its in enumerate(_COLUMN_OF) if its == column] for column in range(7)]
_TALON = range(len(_COLUMN_OF), len(CARDS))
_BOARD_ORDER = [*_TALON, *(place for column in _COLUMNS for place in column)]
_FACE_DOWN = {place for column in _COLUMNS for place in column[:-1]}

_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f\ufeff\u200b\x1a")
#: What the stock's line begins with. KSolve spells it backwards where columns begin with their top card.
_FORWARDS, _BACKWARDS = ("TALON", "STOCK"), ("NOLAT", "NALOT")
_PILE_SIZES = [*range(1, 8)]
#: The words of each line.
_Lines: TypeAlias = list[list[str]]
_LABEL = re.compile(r"^\s*(?:PILE|COLUMN)?\s*[1-7]\s*:")
_WORD = re.compile(r"""[^\s,;:"'\u2018\u2019\u201c\u201d`\[\]]+""")


def read_deck(text: str) -> Deck:
    """Read one deal in any form, or raise a ValueError that names what is wrong with it."""
    decks = read_decks(text)
    if len(decks) > 1:
        raise ValueError(
            Plural(
                "This holds {count} deal. Give just one of them here.",
                "This holds {count} deals. Give just one of them here.",
                len(decks),
            )
        )
    return decks[0]


def read_decks(text: str) -> list[Deck]:
    """Read every deal of a text. They may be in different forms."""
    plain = unicodedata.normalize("NFKC", text).translate(_SUIT_SIGNS).upper()
    lines = [line for line in plain.splitlines() if not line.lstrip(' \t"').startswith("#")]
    if any("{" in line for line in lines):
        deals = [_as_board(each) for each in _json_objects("\n".join(lines))]
    else:
        deals = _apart([words for line in lines if (words := _WORD.findall(_LABEL.sub("", line)))])
    if not deals:
        raise ValueError(Text("The deal has no cards."))
    decks = []
    for number, deal in enumerate(deals, 1):
        try:
            decks.append(Deck(" ".join(_read_deal(deal))))
        except ValueError as error:
            numbered = Text("Deal {number}: {fault}", number=number, fault=text_in(error))
            raise ValueError(numbered if len(deals) > 1 else text_in(error)) from None
    return decks


def reads_as_deck(text: str) -> bool:
    """Whether someone who gives this as a seed may have meant its cards, even with a slip in them."""
    plain = unicodedata.normalize("NFKC", text).translate(_SUIT_SIGNS).upper()
    spelled = set(re.findall(r"\b(?:(?:10|[A2-9TJQK])[CDHS]|[CDHS](?:10|[A2-9TJQK]))\b", plain))
    return len(spelled) > 40 or bool(re.fullmatch(r"([01]\d[1-4]\s*){48,}", text.strip()))


def write_deck(cards: tuple[Card, ...], form: Form) -> str:
    if form == "digits":
        return "".join(f"{RANK[card]:02}{SUIT[card] + 1}" for card in cards)
    if form == "cards":
        return " ".join(cards)
    shown = [f"<{card}>" if place in _FACE_DOWN else card for place, card in enumerate(cards)]
    return "Talon: " + "\n".join(" ".join(shown[place] for place in pile) for pile in (_TALON, *_COLUMNS))


def _apart(lines: _Lines) -> list[_Lines]:
    """A deal ends with its last card or, if it lacks some, where the next clearly begins."""
    deals: list[_Lines] = []
    cards: Fraction | int = len(CARDS)
    has_stock = False
    # PySol may list the foundations, which are empty in a deal, and Solvitaire names the game.
    for line in (line for line in lines if line[0] not in ("FOUNDATIONS", "KLONDIKE")):
        own, is_stock = _cards_in(line), line[0] in _FORWARDS + _BACKWARDS
        if cards >= len(CARDS) or (cards and own > len(CARDS) - 4) or (is_stock and has_stock):
            deals.append([])
            cards, has_stock = 0, False
        deals[-1].append(line)
        cards, has_stock = cards + own, has_stock or is_stock
    return deals


def _cards_in(line: list[str]) -> Fraction | int:
    if line[0] in ("GAME", "RAN"):
        return len(CARDS)
    if all(word.isdecimal() for word in line):
        return Fraction(len("".join(line)), 3)
    return sum(word not in _FORWARDS + _BACKWARDS for word in line)


def _json_objects(text: str) -> list[Any]:
    found, rest = [], text.strip()
    while rest:
        try:
            value, end = json.JSONDecoder().raw_decode(rest.replace("NULL", "null"))
        except (ValueError, RecursionError):
            raise ValueError(Text("This looks like JSON, but it is cut off or damaged.")) from None
        found += value if isinstance(value, list) else [value]
        rest = rest[end:].lstrip(", \t\n")
    return found


def _as_board(deal: Any) -> _Lines:
    """Solvitaire and lonelybot list a column from its deepest card, and draw from the end of the stock."""
    match deal:
        case {"DECK": list(cards)}:  # as `klondike deal --json` writes it
            return [list(map(str, cards))]
        case {"TABLEAU PILES": list(columns), "STOCK": list(stock)}:
            return [
                ["TALON", *map(str, stock[::-1])],
                *(_WORD.findall(str(each)) for each in columns if each),
            ]
    raise ValueError(Text('A deal in JSON needs "tableau piles" and "stock".'))


def _read_deal(lines: _Lines) -> list[Card]:
    words, sizes = [word for line in lines for word in line], list(map(len, lines))
    if words[0] in ("GAME", "RAN"):
        return _read_number(words)
    if any(line[0] in _FORWARDS + _BACKWARDS for line in lines):
        return _read_board(lines)
    if all(word.isdecimal() for word in words):
        return _read_digits("".join(words))
    # Only piles make lines of these lengths.
    if len(lines) > 7 and sizes[:7] == _PILE_SIZES:
        return _read_board([["TALON", *words[sum(_PILE_SIZES) :]], *lines[:7]])
    if len(lines) > 7 and sizes[-7:] == _PILE_SIZES:
        return _read_board([["TALON", *words[: -sum(_PILE_SIZES)]], *lines[-7:]])
    if any(word.startswith("<") for word in words):
        raise ValueError(Text("A PySol board needs a line that begins with Talon:"))
    cards = _each_once([_read_card(word) for word in words])
    has_stock_apart = len(sizes) == len(_PILE_SIZES) + 1 and max(sizes) >= len(_TALON) - 1
    if has_stock_apart and sizes[:7] != _PILE_SIZES[::-1]:  # those are its rows
        raise ValueError(Text("These lines look like piles. Put the columns in order, from 1 card to 7."))
    return cards


def _read_number(words: list[str]) -> list[Card]:
    if words[0] == "RAN":
        raise ValueError(
            Text("A number of KSolve's ran program gives other cards on other systems. Give the cards.")
        )
    if not re.fullmatch("[0-9]{1,10}", number := " ".join(words[1:])) or int(number) >= 2**31:
        raise ValueError(Text("A numbered game is written like this: Game: 1234"))
    return numbered_deck(int(number))


def _read_card(word: str) -> Card:
    card = word.replace("10", "T")
    if card in RANK:
        return card
    if card[::-1] in RANK:  # with its suit first
        return card[::-1]
    raise ValueError(Text("{word} is not a card. Write cards such as AS, 7D and TH.", word=repr(word[:16])))


def _read_digits(digits: str) -> list[Card]:
    if len(digits) % 3:
        raise ValueError(Text("A deal in digits has 156 of them, and this has {number}.", number=len(digits)))
    cards = []
    for number, (rank, suit) in enumerate(re.findall("(..)(.)", digits), 1):
        if not (1 <= int(rank) <= KING and 1 <= int(suit) <= len(SUITS)):
            raise ValueError(
                Text(
                    "Card {number} is {digits}, but ranks are 01 to 13 and suits 1 to 4.",
                    number=number,
                    digits=rank + suit,
                )
            )
        cards.append(card_of(int(rank), int(suit) - 1))
    return _each_once(cards)


def _read_board(lines: _Lines) -> list[Card]:
    at = next(index for index, line in enumerate(lines) if line[0] in _FORWARDS + _BACKWARDS)
    columns = [*lines[:at], *lines[at + 1 :]]
    piles = [lines[at][1:], *(column[::-1] if lines[at][0] in _BACKWARDS else column for column in columns)]
    words = [word for pile in piles for word in pile]
    cards = _each_once([_read_card(word.strip("<>")) for word in words])
    hidden = {place for place, word in zip(_BOARD_ORDER, words, strict=True) if word.startswith("<")}
    # The brackets show where columns end even if the lines were joined or wrapped on the way.
    if hidden.difference(_TALON) != _FACE_DOWN and (hidden or list(map(len, piles[1:])) != _PILE_SIZES):
        raise ValueError(
            Text("A board has 24 cards in the talon, then columns of 1 to 7 with only the last card face up.")
        )
    return [card for _, card in sorted(zip(_BOARD_ORDER, cards, strict=True))]


def _each_once(cards: list[Card]) -> list[Card]:
    counts = Counter(cards)
    missing = " ".join(card for card in CARDS if not counts[card])
    repeated = " ".join(card for card in CARDS if counts[card] > 1)
    if missing or repeated:
        raise ValueError(
            Sentences(
                Text("A deal has each of the 52 cards once."),
                Text("Missing: {cards}.", cards=missing) if missing else None,
                Text("More than once: {cards}.", cards=repeated) if repeated else None,
            )
        )
    return cards
