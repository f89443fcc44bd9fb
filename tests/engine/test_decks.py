import pytest

from klondike_engine import Game, Position, read_deck, shuffled_deck
from klondike_engine.deal import restore_seed
from klondike_engine.decks import reads_as_deck, write_deck

CARDS = shuffled_deck("42")
LIST, DIGITS, BOARD = (write_deck(CARDS, form) for form in ("cards", "digits", "pysol"))
TALON, *COLUMNS = BOARD.splitlines()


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
    ],
)
def test_what_is_wrong_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_deck(text)


def test_cards_given_as_a_seed_are_still_a_seed():
    assert all(map(reads_as_deck, (LIST, DIGITS, BOARD, LIST[3:].lower())))
    assert not any(map(reads_as_deck, ("42", "as 2c", "1" * 100, "9f" * 16)))
    seed, deck = Game(LIST).seed, Game(read_deck(LIST)).seed
    assert shuffled_deck(restore_seed(str(deck))) == CARDS != shuffled_deck(restore_seed(seed))
