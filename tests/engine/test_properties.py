import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from klondike_engine import Game, IllegalMoveError, Move, Rules
from klondike_engine.cards import CARDS
from tests.support.deals import hidden_cards, wander

any_rules = st.builds(
    Rules,
    draw=st.sampled_from([1, 3]),
    passes=st.sampled_from([None, 1, 3]),
    scoring=st.sampled_from(["standard", "vegas"]),
)
any_game = given(seed=st.integers(0, 10**6), rules=any_rules)


@any_game
def test_52_cards_are_conserved(seed, rules):
    for game in wander(seed, rules):
        position = game.position
        home = [
            CARDS[suit * 13 + rank] for suit, top in enumerate(position.foundations) for rank in range(top)
        ]
        piles = (*position.down, *position.up, position.stock, position.waste, home)
        assert sorted(card for pile in piles for card in pile) == sorted(CARDS)


@any_game
def test_undo_is_an_exact_inverse(seed, rules):
    for game in wander(seed, rules):
        before = game.position
        for move in before.legal_moves()[-1:]:
            game.play(move)
            game.play("undo")
            assert game.position == before


@any_game
def test_a_view_holds_no_hidden_card(seed, rules):
    for game in wander(seed, rules, moves=60):
        view = json.dumps(game.position.view())
        assert not [card for card in hidden_cards(game.position) if f'"{card}"' in view]


@any_game
def test_a_replayed_history_equals_the_live_game(seed, rules):
    *_, game = wander(seed, rules)
    again = Game(seed, rules)
    for move in game.history:
        again.play(str(move))
    assert (again.position, again.line) == (game.position, game.line)


@any_game
def test_no_cycle_of_moves_gains_points(seed, rules):
    game, random, scores = Game(seed, rules), Random(seed), {}
    for _ in range(300):
        position = game.position
        cards = position._replace(points=0, recycles=0)
        assert position.score <= scores.get(cards, position.score)
        scores[cards] = position.score
        if moves := position.legal_moves():
            game.play(random.choice(moves))


@any_game
def test_exactly_the_listed_moves_are_legal(seed, rules):
    *_, game = wander(seed, rules)
    legal = game.position.legal_moves()
    targets = ["f", *(f"t{column}" for column in range(1, 8))]
    for text in ["draw", *(f"{card} {target}" for card in CARDS for target in targets)]:
        if Move.parse(text) in legal:
            assert game.position.play(text) != game.position
        else:
            with pytest.raises(IllegalMoveError):
                game.position.play(text)


@given(seed=st.integers(0, 10**6), at_once=st.integers(1, 400))
def test_a_replayed_history_is_the_game_that_was_played(seed, at_once):
    played, random = Game(seed), Random(seed)
    for _ in range(400):
        taking_back = ["undo"] * 5 + ["restart"] * (random.random() < 0.05)
        played.play(random.choice(played.position.legal_moves() * 8 + taking_back * played.can_undo))
    replayed = Game(seed)
    for first in range(0, 400, at_once):
        replayed.replay(played.history[first : first + at_once])
    while played.can_undo:
        assert (replayed.position, replayed.moves) == (played.position, played.moves)
        assert replayed.play("undo") == played.play("undo")
    assert (replayed.position, replayed.history) == (Game(seed).position, played.history)
