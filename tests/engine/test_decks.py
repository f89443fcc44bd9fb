import json
import re

import pytest

from klondike_engine import Game, Position, read_deck, shuffled_deck
from klondike_engine.deal import restore_seed
from klondike_engine.decks import read_decks, reads_as_deck, write_deck

CARDS = shuffled_deck("42")
LIST, DIGITS, BOARD = (write_deck(CARDS, form) for form in ("cards", "digits", "pysol"))
TALON, *COLUMNS = BOARD.splitlines()
STOCK, PILES = TALON.split()[1:], [re.findall(r"\w+", column) for column in COLUMNS]
BY_PILE = [" ".join(pile) for pile in (*PILES, STOCK)]
BY_ROW = [" ".join(pile[row] for pile in PILES[row:]) for row in range(7)]
TOP_FIRST = "\n".join(" ".join(pile) for pile in (STOCK, *(pile[::-1] for pile in PILES)))
SOLVITAIRE = json.dumps(
    {
        "tableau piles": [[*map(str.lower, pile[:-1]), pile[-1]] for pile in PILES],
        "stock": [card.replace("T", "10") for card in reversed(STOCK)],
        "foundation": [[], [], [], []],
    },
    indent=1,
)


def suit_first(text):
    return re.sub(r"\b([A2-9TJQK])([CDHS])\b", r"\2\1", text)


def test_each_form_is_written_as_other_programs_read_it():
    position = Position.deal("42")
    assert TALON.split() == ["Talon:", *reversed(position.stock)]
    assert COLUMNS[2] == "<{}> <{}> {}".format(*position.down[2], *position.up[2])
    assert write_deck(("AC", "TD", "QH", "KS"), "digits") == "011102123134"


@pytest.mark.parametrize(
    "text",
    [
        LIST,
        DIGITS,
        BOARD,
        "\ufeff# from a friend: AS KS\r\n" + LIST.lower().replace(" ", ",\r\n") + "\r\n\x1a",
        LIST.replace("T", "10").replace(" ", "\u00a0"),
        LIST.translate({ord("S"): "♠\ufe0f", ord("H"): "♥"}),
        str(list(CARDS)),
        "\n".join(BY_PILE),
        "\n\n".join([BY_PILE[-1], *BY_PILE[:-1]]),
        "\n".join([*BY_PILE[:-1], " ".join(STOCK[:12]), " ".join(STOCK[12:])]),
        "\n".join(["Klondike,1", *BY_ROW, BY_PILE[-1]]),
        suit_first(BOARD),
        suit_first(LIST).replace("T", "10"),
        "# 100 moves\nnaloT: " + suit_first(TOP_FIRST).lower(),
        "nolaT: " + TOP_FIRST,
        SOLVITAIRE,
        json.dumps({"seed": None, "deck": CARDS}),
        f"{DIGITS[:80]}\n{DIGITS[80:]}\n",
        BOARD.replace("\n", " "),
        BOARD.replace("<", "").replace(">", ""),
        "\n".join(["Foundations: H-0 C-0 D-0 S-0", *(f": {column}" for column in COLUMNS), TALON]),
    ],
)
def test_a_deal_is_read_as_people_write_it(text):
    assert Game(read_deck(text)).position == Position.deal("42")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LIST.replace("AS", "KD"), "Missing: AS. More than once: KD."),
        (BOARD.replace("7H", "7D"), "Missing: 7H. More than once: 7D."),
        (LIST + " 2C", "More than once: 2C."),
        (DIGITS[:-3], f"Missing: {CARDS[-1]}."),
        (DIGITS[1:], "this has 155"),
        ("145" + DIGITS[3:], "Card 1 is 145"),
        (LIST.replace("AS", "1S"), "'1S' is not a card"),
        ("\n".join([TALON, *reversed(COLUMNS)]), "columns of 1 to 7"),
        ("\n".join(COLUMNS), "Talon"),
        ("# nothing", "no cards"),
        ("\n".join([BY_PILE[1], BY_PILE[0], *BY_PILE[2:]]), "look like piles"),
        (f"{LIST}\n{DIGITS}", "holds 2 deals"),
        (f"{DIGITS[3:]}\n{DIGITS}", "Deal 1: .* Missing"),
        (f"{BOARD}\n{BOARD[:-3]}\n{BOARD}", "Deal 2: .* Missing"),
        (SOLVITAIRE[:-9], "cut off"),
        ('{"cells": []}', "tableau piles"),
        ("Game: soon", "Game: 1234"),
        ("Ran: 7", "ran program"),
    ],
)
def test_what_is_wrong_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_deck(text)


def test_a_file_holds_several_deals_in_any_forms():
    numbered = "AH 7D 2H 9S 2S JH 4S 4H AC 8C AD 9H 5D QH 6D KS QC JS JC 7S 6C QD 6H 3S 3H 6S 9C 7C 3D 5H"
    text = f"#One\n{DIGITS}\nGame: 37547\n# Two\n{BOARD}\n{BOARD}\n\nnolaT: {TOP_FIRST}"
    first, second, *others = read_decks(text)
    assert (first, others) == (LIST, [LIST] * 3) and second.startswith(numbered)
    assert read_decks(SOLVITAIRE * 2) == read_decks(f"[{SOLVITAIRE}, {SOLVITAIRE}]") == [LIST] * 2


def test_cards_that_were_stored_as_a_seed_are_still_shuffled():
    assert all(map(reads_as_deck, (LIST, DIGITS, BOARD, LIST[3:].lower(), suit_first(LIST), SOLVITAIRE)))
    assert not any(map(reads_as_deck, ("42", "as 2c", "1" * 100, "9f" * 16)))
    seed, deck = Game(LIST).seed, Game(read_deck(LIST)).seed
    assert shuffled_deck(restore_seed(str(deck))) == CARDS != shuffled_deck(restore_seed(seed))


def piles_of(deck):
    position = Position.deal(deck)
    columns = [[*down, *up] for down, up in zip(position.down, position.up, strict=True)]
    return [*columns, list(position.stock[::-1])]


@pytest.mark.parametrize("label", ["Pile {}: ", "{}: ", "column {}:"])
def test_labelled_piles_are_the_same_deal(label):
    deck = read_deck(" ".join(shuffled_deck(1)))
    *columns, stock = piles_of(deck)
    lines = [label.format(number) + " ".join(column) for number, column in enumerate(columns, 1)]
    assert read_deck("\n".join([*lines, f"Stock: {' '.join(stock)}"])) == deck


@pytest.mark.parametrize("pile", range(7))
def test_piles_with_a_card_on_the_wrong_line_are_refused(pile):
    piles = piles_of(read_deck(" ".join(shuffled_deck(1))))
    piles[pile].append(piles[pile + 1].pop(0))
    with pytest.raises(ValueError, match="look like piles"):
        read_deck("\n".join(map(" ".join, piles)))
