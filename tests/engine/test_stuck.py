from random import Random

import pytest

from klondike_engine import Game, Rules
from klondike_engine.grading import casual_moves
from klondike_engine.hints.knowledge import as_known
from klondike_engine.stuck import is_stuck
from tests.support.deals import board


def test_stuck_looks_through_the_whole_pass():
    columns = "2C | 9S", "3C | 7C"
    assert not is_stuck(board(*columns, waste="8H 4D 4H", recycles=1))
    assert is_stuck(board(*columns, waste="8H 4D 4H", recycles=1, draw=3))
    assert is_stuck(board(*columns, waste="8H 4D 4H", passes=1))


@pytest.mark.parametrize("draw", [1, 3])
def test_a_stock_card_that_leads_nowhere_is_no_way_out(draw):
    assert is_stuck(board("2C | 9S", "3C | 3S", waste="4D 7C 8H", recycles=1, draw=draw))
    assert not is_stuck(board("2C | 9S", "3C | 6H", waste="4D 7C 8H", recycles=1, draw=draw))


def test_a_stock_card_that_uncovers_a_useful_one_is_a_way_out():
    assert not is_stuck(board("2C | 9S", waste="4D AH 8H", recycles=1, draw=3))


def test_stuck_says_nothing_about_an_unseen_stock():
    assert not is_stuck(board("2C | 9S", stock="4D 4H"))


def test_moving_a_run_between_twins_is_not_progress():
    assert is_stuck(board("2C | 9S 8H", "3C | 9C"))
    assert not is_stuck(board("KD | 9S 8H", "3C | 9C", foundations=(0, 0, 0, 8)))


def test_a_take_back_that_turns_a_card_over_is_progress():
    assert not is_stuck(board("KD | 9S", "KH | 7C", foundations=(0, 0, 8, 0)))
    assert is_stuck(board("KD | 9S", "KH | 5C", foundations=(0, 0, 8, 0)))


def has_progress(start, most=4000):
    """Try every legal move, with no pruning. Return None if there are too many positions."""
    seen, pending = set(), [start]
    while pending and len(seen) < most:
        position = pending.pop(0)
        for after in map(position.play, position.legal_moves()):
            is_higher = any(now > was for now, was in zip(after.foundations, start.foundations, strict=True))
            if is_higher or after.face_down_cards < start.face_down_cards:
                return True
            key = tuple(sorted(after.up)), after.foundations, after.stock, after.waste, after.passes_left
            if key not in seen:
                seen.add(key)
                pending.append(after)
    return None if pending else False


def late_positions(rules, deals):
    """Where a casual player gives up, and a few random moves on."""
    for seed in range(deals):
        game, random = Game(seed, rules), Random(seed)
        for move in casual_moves(game.position, random):
            game.play(move)
        for _ in range(3):
            if game.won:
                break
            if game.position.stock_seen:
                yield game.position
            if moves := game.position.legal_moves():
                game.play(random.choice(moves))


@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(3, passes=3)], ids=str)
def test_stuck_agrees_with_trying_every_move_and_ignores_hidden_faces(rules):
    verdicts = []
    for position in late_positions(rules, deals=30):
        assert is_stuck(position) == is_stuck(as_known(position))
        if (progress := has_progress(position)) is not None:
            assert is_stuck(position) != progress
            verdicts.append(progress)
    assert verdicts.count(False) >= 3 <= verdicts.count(True)
