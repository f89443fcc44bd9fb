from random import Random

import pytest

from klondike_engine import Game, Move, Position, Rules, Verdict, read_deck, shuffled_deck, solve
from klondike_engine.grading import casual_moves
from klondike_engine.lesson import _as_it_was, _decision, lesson
from klondike_engine.review import review
from klondike_engine.solver import judge
from klondike_engine.solver.lines import carried_over
from tests.engine.test_solver import wins
from tests.support.deals import DEALS, ENDGAMES, board, hidden_cards, played


def casual_game(number, draw):
    game = Game(f"benchmark-{number}", Rules(draw))
    game.replay(list(casual_moves(game.position, Random(number))))
    return game


def taught(game):
    found = review(game, stop=lambda: False)
    return found, lesson(game, found.index, found.line)


def test_a_review_names_the_losing_move_in_the_history():
    lost = next(endgame for endgame in ENDGAMES if endgame["seed"] == "end-25")
    game = played({**lost, "line": ["draw", "undo", *lost["line"]]})
    found = review(game, stop=lambda: False)
    before = played({**lost, "line": game.history[: found.index]}).position
    assert found.verdict == "lost" and wins(before, found.line)
    assert solve(before.play(game.history[found.index])).verdict == Verdict.UNWINNABLE


def test_a_review_says_so_when_no_move_is_to_blame():
    dead = next(
        d for d in DEALS if solve(played({**d, "line": []}).position, 500).verdict == Verdict.UNWINNABLE
    )
    assert review(played({**dead, "line": ["draw"]}), lambda: False).verdict == "dead"
    alive = played({**DEALS[0], "line": DEALS[0]["line"][:40]})
    assert wins(alive.position, review(alive, lambda: False).line)
    assert review(played(DEALS[0]), lambda: False).verdict == "won"
    assert review(Game("42"), lambda: True).verdict == "unknown"


@pytest.mark.parametrize(("number", "draw"), [(5, 1), (7, 1), (15, 1), (3, 3), (9, 3)])
def test_the_move_that_is_blamed_is_the_first_that_loses(number, draw):
    game = casual_game(number, draw)
    found, before = review(game, stop=lambda: False), Game(game.seed, Rules(draw))
    before.replay(game.history[: found.index])
    assert wins(before.position, found.line)
    assert judge(before.position.play(game.history[found.index]), 200_000) is Verdict.UNWINNABLE


def test_a_win_is_carried_over_only_where_it_still_wins():
    start = played({**DEALS[0], "line": []}).position
    line, position, carried = solve(start).line, start, []
    for move in casual_moves(start, Random(0)):
        position = position.play(move)
        carried.append(carried_over(line, position))
        assert carried[-1] is None or wins(position, carried[-1])
    assert carried[0]
    lost = played(ENDGAMES[0])
    assert carried_over(solve(Position.deal(lost.seed, Rules(3))).line, lost.position) is None


def test_the_wrong_king_is_a_mistake_and_a_blind_choice_is_bad_luck():
    _, kings = taught(casual_game(17, 3))
    assert (kings.decision, kings.kept, Move.parse("KD t4") in kings.wiser) == ("empty_column", 0, True)
    assert kings.kept_by_wiser > 40
    _, blind = taught(casual_game(15, 1))
    assert (blind.decision, blind.wiser) == ("chase", None)


def test_a_lesson_does_not_depend_on_where_the_unseen_cards_lie():
    game = casual_game(7, 1)
    found, expected = taught(game)
    _, unseen = _as_it_was(game, found.index)
    others = iter(sorted(unseen))
    cards = [next(others) if card in unseen else card for card in shuffled_deck(game.seed)]
    twin = Game(read_deck(" ".join(cards)))
    twin.replay(game.history[: found.index + 1])
    assert cards != list(shuffled_deck(game.seed))
    assert expected.wiser and lesson(twin, found.index, found.line) == expected


def test_what_an_undone_move_showed_has_been_seen():
    game = played({"seed": "42", "draw": 3, "line": ["draw"]})
    shown = set(game.position.waste)
    game.play("undo")
    assert _as_it_was(game, 2)[1] == hidden_cards(game.position) - shown


def test_with_every_card_seen_a_losing_move_is_surely_a_mistake():
    found, _ = taught(lost := casual_game(15, 1))
    peeking = Game(lost.seed)
    peeking.replay([*lost.history[: found.index], *found.line[:-1]])
    peeking.replay([Move.parse("undo")] * (len(found.line) - 1) + [lost.history[found.index]])
    found, sure = taught(peeking)
    assert (sure.is_certain, sure.wiser) == (True, found.line)


@pytest.mark.parametrize(
    ("position", "move", "decision"),
    [
        (board("2C | 8H", "9S"), "8H t2", "chase"),
        (board("2C | KH", ""), "KH t2", "empty_column"),
        (board("2C | AH"), "AH f", "foundation"),
        (board("2C", foundations=(0, 0, 1, 0)), "AH t1", "foundation"),
        (board("2C", stock="5D", passes=1), "draw", "stock"),
    ],
)
def test_each_decision_is_named(position, move, decision):
    assert _decision(position, Move.parse(move)) == decision
