from itertools import islice
from random import Random

import pytest

from klondike_engine import Game, Rules, hint
from klondike_engine.hints import hinted_moves
from tests.support.deals import board, hidden_cards

RULES = [Rules(1), Rules(3), Rules(1, 1), Rules(3, 3)]


def reshuffled(position, random):
    unseen_stock = position.stock if position.recycles == 0 else ()
    unseen = [*unseen_stock, *(card for pile in position.down for card in pile)]
    cards = iter(random.sample(unseen, len(unseen)))
    down = tuple(tuple(islice(cards, len(pile))) for pile in position.down)
    return position._replace(down=down, stock=tuple(cards) or position.stock)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_hints_ignore_unseen_cards_name_no_hidden_one_and_never_circle(rules):
    random = Random(0)
    for seed in range(10):
        game, seen = Game(seed, rules), set()
        while (advice := hint(game.position)).move:
            position = game.position
            assert hint(reshuffled(position, random)) == advice
            assert not [card for card in hidden_cards(position) if card in advice.reason]
            cards = position._replace(points=0, recycles=min(position.recycles, 1))
            assert cards not in seen
            seen.add(cards)
            game.play(advice.move)


def test_two_plans_do_not_draw_past_each_others_card_for_ever():
    position = board(
        "| 6D", "JD | 9C", "| KC QH", "7D TH | 6H",
        "QC 3D KD 7S | 9H", "7C 4H JC QD JS | KH", "6S 9S 5S | 6C",
        stock="QS TD 8C 4S TS 7H TC 9D JH 8D",
        waste="2D 5D 8H KS 4D 5H 3H 8S 5C",
        foundations=(4, 1, 2, 3), recycles=1, draw=3,
    )  # fmt: skip
    while (move := hint(position).move).card is None:
        position = position.play(move)
        assert position.recycles < 3


@pytest.mark.parametrize(
    ("position", "move"),
    [
        pytest.param(board("2C | 8H", "3C 4C | 8D", "9S"), "8D t3", id="the longest column first"),
        pytest.param(board("8H", "9S", "5C | 3D", stock="2C"), "draw", id="no empty column without a King"),
        pytest.param(
            board("8H", "9S", "5C | KD", "2H", "2D", "4H", "4D"), "8H t2", id="an empty column for a King"
        ),
        pytest.param(
            board("2C | KS", "3C | KH", "4C | 9S", "9H", "9D", "4H", waste="QC 6D"),
            "KH t7",
            id="the King whose Queen is at hand",
        ),
        pytest.param(board("5C | 9D", waste="AS", stock="2C"), "AS f", id="an Ace goes up"),
        pytest.param(
            board("5C | 6S 5H", stock="2C", foundations=(0, 0, 4, 0)),
            "draw",
            id="a card that may be needed stays",
        ),
    ],
)
def test_hints_follow_the_decisions_that_matter(position, move):
    assert str(hint(position).move) == move


def test_in_draw_3_a_card_is_taken_to_shift_the_next_pass():
    # Only with the 4S gone does the 9S come to the top, to hold the 8H.
    position = board("2C | 8H", "TD", "5H", waste="KC QC 4S", stock="KD JC 9S", recycles=1, draw=3)
    assert str(hint(position).move) == "4S t3"
    assert "column 1" in hint(position).reason


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_hinted_moves_begin_as_a_hint_does_and_go_on_until_no_hint_turns_a_card(rules):
    for seed in range(5):
        game = Game(seed, rules)
        moves = list(hinted_moves(game.position))
        assert moves[0] == hint(game.position).move
        game.replay(moves)
        turned = game.position.face_down_cards
        while turned and (move := hint(game.position).move):
            game.play(move)
        assert game.position.face_down_cards == turned


@pytest.mark.parametrize(
    ("rules", "seeds"),
    [(Rules(3), [9, 137, *range(20, 40)]), *((rules, range(20, 28)) for rules in RULES[::2])],
    ids=str,
)
def test_hints_and_the_stuck_notice_are_one_judgement(rules, seeds):
    for seed in seeds:
        game = Game(seed, rules)
        while move := hint(game.position).move:
            assert not game.stuck and game.moves < 1000
            game.play(move)
        could_go_up = [each for each in game.position.legal_moves() if each.text.endswith(" f")]
        assert game.won or (game.stuck and not could_go_up), seed
