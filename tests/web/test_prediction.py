"""The browser shows a move before the server answers, so its copy of the rules must match the engine."""

import json
import subprocess
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from klondike_engine import Game, IllegalMoveError, Rules
from klondike_engine.cards import CARDS, RANKS, SUITS
from tests.support.deals import ENDGAMES, WINNABLE, hidden_cards, rules_of, until_finish

PREDICT = Path(__file__).with_name("predict.mjs")


class Record:
    """A game, with the position after each request and the cards that have been seen by then."""

    def __init__(self, seed, rules):
        self.game = Game(seed, rules)
        self.every_position = [self.game.position]
        self.rejoin()

    def rejoin(self):
        """Go on in a new page, which knows only the present board."""
        self.turns = []
        self.positions = [self.game.position]
        self.seen = [face_up(self.game.position)]
        return self

    def play(self, *moves):
        for move in moves:
            self.turns.append([str(each) for each in self.game.play(move)])
            if move == "finish":
                for each in self.turns[-1][:-1]:
                    self.every_position.append(self.every_position[-1].play(each))
            self.every_position.append(self.game.position)
            self.positions.append(self.game.position)
            self.seen.append(self.seen[-1] | face_up(self.game.position))
        return self

    def wander(self, moves):
        random = Random(self.game.seed)
        for _ in range(moves):
            position = self.game.position
            options = position.legal_moves() * 4 + ["draw"] * 8 * position.can_draw
            if options := options + ["undo"] * 2 * self.game.can_undo:
                self.play(random.choice(options))
        return self

    def for_browser(self):
        rules = self.game.position.rules
        return {
            "seed": self.game.seed,
            "rules": {"draw": rules.draw, "passes": rules.passes},
            "moves": [str(move) for move in self.game.history],
            "turns": self.turns,
            "boards": [position.view() for position in self.positions],
        }


def face_up(position):
    return set(CARDS) - hidden_cards(position)


def records():
    for draw in (1, 3):
        for passes in (None, 1, 2, 3):
            yield Record(f"{draw}/{passes}", Rules(draw, passes)).wander(130).play("restart").wander(20)
        deals = sorted((deal for deal in WINNABLE if deal["draw"] == draw), key=lambda d: len(d["line"]))
        for deal in deals[:1]:
            seed, rules, line = deal["seed"], Rules(**rules_of(deal)), deal["line"]
            yield Record(seed, rules).play(*line)
            yield Record(seed, rules).play(*until_finish(seed, rules, line), "finish")
            # Random play seldom gets as far as empty columns and tall foundations.
            yield Record(seed, rules).play(*line[:-25]).wander(60)
            yield Record(seed, rules).play(*line[:40]).rejoin().play(*line[40:])
    # Finish is the one move that names cards which this page has never been shown.
    for endgame in [each for each in ENDGAMES if each["verdict"] != "lost"][:8]:
        record = Record(endgame["seed"], Rules(**rules_of(endgame))).play(*endgame["line"]).rejoin()
        if record.game.can_finish:
            yield record.play("finish")


def described(position, known=frozenset(CARDS)):
    """What the browser should make of a position, if it knows the faces of these cards."""

    def faces(cards):
        return [card if card in known else None for card in cards]

    def is_known(move):
        """Until the server names a card that was just turned over, nothing moves it or builds on it."""
        holder = position.up[move.target][-1:] if move.target in range(7) else ()
        return all(card in known for card in (move.card, *holder) if card)

    legal = [move for move in position.legal_moves() if is_known(move)]
    auto = {}
    for card in {move.card for move in legal if move.card}:
        with suppress(IllegalMoveError):
            choice = position.resolve(card)
            auto[card] = str(choice if choice in legal else next(move for move in legal if move.card == card))
    return {
        "legal": sorted(map(str, legal)),
        "auto": auto,
        "columns": [faces(down + up) for down, up in zip(position.down, position.up, strict=True)],
        "down": [len(down) for down in position.down],
        "foundations": {
            suit: [rank + suit for rank in RANKS[:height]]
            for suit, height in zip(SUITS, position.foundations, strict=True)
        },
        "waste": faces(position.waste),
        "stock": faces(position.stock),
        "passes_left": position.passes_left,
    }


@pytest.fixture(scope="module")
def games():
    played = list(records())
    sent = json.dumps([record.for_browser() for record in played])
    answer = subprocess.check_output(["node", PREDICT], input=sent, text=True)
    return list(zip(played, json.loads(answer), strict=True))


def test_a_revealed_deal_plays_as_in_the_engine(games):
    for record, browser in games:
        for index, (position, shown) in enumerate(
            zip(record.every_position, browser["revealed"], strict=True)
        ):
            assert shown == described(position), (record.game.seed, index)


def test_a_move_is_predicted_while_faces_are_hidden(games):
    for record, browser in games:
        assert len(browser["live"]) == len(record.turns)
        for index, step in enumerate(browser["live"]):
            where = record.game.seed, index, record.turns[index]
            before, position = record.positions[index : index + 2]
            assert step["agrees"], where
            assert step["takesStaleBoard"] == (before.view() == position.view()), where
            assert step["learnt"] == described(position, record.seen[index + 1]), where

            assert step["predicted"] == described(position, record.seen[index]), where


def test_the_games_include_a_finish_through_unseen_cards(games):
    assert any(len(record.turns[-1]) > 1 and len(record.seen[-2]) < 52 for record, _ in games)


def test_any_board_can_be_adopted(games):
    for record, browser in games:
        for index, (position, shown) in enumerate(zip(record.positions, browser["adopted"], strict=True)):
            expected = {"position": described(position, face_up(position)), "pieces": 52, "undone": None}
            assert shown == expected, (record.game.seed, index)
