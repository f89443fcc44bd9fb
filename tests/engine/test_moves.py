import pytest

from klondike_engine import Game, IllegalMoveError, MalformedMoveError, Move, Position, Rules
from tests.support.deals import ENDGAMES, WINNABLE, board, hidden_cards, played


@pytest.mark.parametrize(("text", "move"), [(" 10h   T3 ", "TH t3"), ("as F", "AS f"), ("DRAW", "draw")])
def test_case_and_spaces_do_not_matter(text, move):
    assert str(Move.parse(text)) == move


@pytest.mark.parametrize("text", ["", "7H t8", "1H", "7H t3 t4", "draw 3", "7X f"])
def test_nonsense_is_malformed_not_illegal(text):
    with pytest.raises(MalformedMoveError):
        Move.parse(text)


def test_part_of_a_run_may_move():
    after = board("2C | 9S 8H 7C", "9C").play("8H t2")
    assert after.up[:2] == (("9S",), ("9C", "8H", "7C"))
    assert after.down[0] == ("2C",)


def test_an_uncovered_card_turns_over():
    after = board("3D 2C | 8H", "9C").play("8H t2")
    assert (after.down[0], after.up[0], after.score) == (("3D",), ("2C",), 5)


def test_a_foundation_card_may_come_back():
    after = board("4S", foundations=(0, 0, 3, 0), points=30).play("3H t1")
    assert (after.up[0], after.foundations, after.score) == (("4S", "3H"), (0, 0, 2, 0), 15)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("8H t3", "Only a King"),
        ("8H t2", "cannot go on 9D"),
        ("8H t1", "cannot go on"),
        ("9D f", "not the next card"),
        ("2S f", "covered"),
        ("4C t1", "covered"),
        ("AS f", "not the next card"),
        ("undo", "needs a Game"),
    ],
)
def test_an_illegal_move_names_its_cause(move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        board("8H", "9D", "", "2S AH", waste="4C 5C", foundations=(0, 0, 0, 1)).play(move)


@pytest.mark.parametrize("target", ["", " f", " t1"])
def test_every_hidden_card_gets_the_same_error(target):
    position, errors = Position.deal("42"), set()
    for card in hidden_cards(position):
        with pytest.raises(IllegalMoveError) as refusal:
            position.play(card + target)
        errors.add(str(refusal.value))
    assert errors == {"That card is not face up."}


def test_auto_move_prefers_the_foundation():
    assert str(board("2S", "AH").resolve("AH")) == "AH f"


def test_auto_move_spares_the_card_that_goes_up_sooner():
    assert str(board("6C", "6S", waste="5H", foundations=(5, 0, 0, 1)).resolve("5H")) == "5H t2"


def test_auto_move_never_shuffles_a_king():
    assert str(board("2C | KS").resolve("KS")) == "KS t2"
    with pytest.raises(IllegalMoveError, match="already heads"):
        board("KS").resolve("KS")


def test_a_recycle_draws_nothing_and_spends_a_pass():
    position = board(waste="2C 3C", passes=2).play("draw")
    assert (position.stock, position.waste, position.passes_left) == (("3C", "2C"), (), 0)
    with pytest.raises(IllegalMoveError, match="No pass"):
        position.play("draw").play("draw").play("draw")
    with pytest.raises(IllegalMoveError, match="both empty"):
        board("KS").play("draw")


@pytest.mark.parametrize(
    ("rules", "recycles", "score"),
    [({}, 0, 50), ({"draw": 3}, 1, 150), ({"draw": 3}, 2, 130), ({"scoring": "vegas"}, 5, 150)],
)
def test_what_a_recycle_costs(rules, recycles, score):
    assert board(waste="2C", points=150, recycles=recycles, **rules).play("draw").score == score


def test_vegas_pays_five_a_card():
    assert Position.deal("42", Rules(scoring="vegas")).score == -52
    up = board("2S", waste="AH", points=-52, scoring="vegas").play("AH f")
    assert (up.score, up.play("AH t1").score) == (-47, -52)


@pytest.mark.parametrize("points", [0, 5, 40])
def test_shuffling_an_ace_never_gains(points):
    position = board("2S", foundations=(0, 0, 1, 0), points=points)
    assert 0 <= position.play("AH t1").play("AH f").score <= points


def test_undo_can_be_switched_off():
    game = Game("42", Rules(undo=False))
    game.play("draw")
    assert not game.can_undo
    for move in ("undo", "restart"):
        with pytest.raises(IllegalMoveError, match="switched off"):
            game.play(move)


def test_restart_returns_to_the_deal_and_stays_in_the_history():
    game = Game("42")
    for move in ("draw", "draw", "restart"):
        game.play(move)
    assert (game.position, game.moves, game.line) == (Position.deal("42"), 3, ())


def test_known_winning_lines_win():
    assert all(played(deal).won for deal in WINNABLE)


@pytest.mark.parametrize("endgame", ENDGAMES, ids=lambda endgame: endgame["seed"])
def test_finish_is_offered_only_with_a_proven_line(endgame):
    assert not played({**endgame, "line": endgame["line"][:-1]}).can_finish
    game = played(endgame)
    assert game.can_finish == (endgame["verdict"] != "lost")
    if game.can_finish:
        game.play("finish")
        assert game.won
    else:
        with pytest.raises(IllegalMoveError, match="proven win"):
            game.play("finish")


def test_what_was_undone_can_be_redone_until_another_move_is_made():
    game = Game("567")
    for move in ("draw", "draw", "AS", "undo", "undo"):
        game.play(move if move != "AS" else game.position.waste[-1])
    folded = Game("567")
    folded.replay(game.history)
    assert str(game.redo) == str(folded.redo) == "draw"
    game.play("draw")
    assert game.redo == game.history[2]
    game.play("draw")
    assert game.redo is None
