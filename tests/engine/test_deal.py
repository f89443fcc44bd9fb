import pytest

from klondike_engine import Position, Rules, commitment, normalize_seed, shuffled_deck


def test_seed_42_gives_the_published_deck():
    deck = shuffled_deck("42")
    assert " ".join(deck[:8]) == "4S KS 9S 7S TS TH 6D 4H"
    assert " ".join(deck[-3:]) == "4C 3H 3C"
    assert commitment("42") == "73475cb40a568e8da8a045ced110137e159f890ac4da883b6b17dc651b3a8049"


@pytest.mark.parametrize(("typed", "seed"), [(" Friday\n", "friday"), (42, "42"), ("CAFE\u0301", "caf\xe9")])
def test_a_seed_has_one_spelling(typed, seed):
    assert normalize_seed(typed) == seed
    assert shuffled_deck(typed) == shuffled_deck(seed)


@pytest.mark.parametrize("seed", ["", "  ", "\ud800"])
def test_a_seed_must_be_text(seed):
    with pytest.raises(ValueError, match="A seed"):
        normalize_seed(seed)


def test_cards_are_dealt_row_by_row():
    deck, position = shuffled_deck("42"), Position.deal("42")
    assert [len(pile) for pile in position.down] == [0, 1, 2, 3, 4, 5, 6]
    assert [pile[0] for pile in position.up] == [deck[i] for i in (0, 7, 13, 18, 22, 25, 27)]
    assert position.down[2] == (deck[2], deck[8])


@pytest.mark.parametrize(("draw", "top"), [(1, 28), (3, 30)])
def test_the_stock_turns_one_card_at_a_time(draw, top):
    assert Position.deal("42", Rules(draw=draw)).play("draw").waste == shuffled_deck("42")[28 : top + 1]


@pytest.mark.parametrize("rules", [{"draw": 2}, {"draw": True}, {"passes": 0}, {"scoring": "golf"}])
def test_impossible_rules_are_refused_by_name(rules):
    with pytest.raises(ValueError, match=next(iter(rules))):
        Rules(**rules)
