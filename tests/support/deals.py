"""Known deals and endgames, and positions drawn as text."""

import json
from pathlib import Path
from random import Random
from typing import Any

from klondike_engine import Game, Position, Rules, solve

DATA = Path(__file__).parent.parent / "data"
DEALS = [json.loads(line) for line in (DATA / "deals.jsonl").read_text().splitlines()]
ENDGAMES = [json.loads(line) for line in (DATA / "endgames.jsonl").read_text().splitlines()]
_PROVEN = [json.loads(line) for line in (DATA / "proven.jsonl").read_text().splitlines()]
PROVEN_SEEDS = {draw: [deal["seed"] for deal in _PROVEN if deal["draw"] == draw] for draw in (1, 3)}
_PROVEN_LINES = {deal["seed"]: deal["line"] for deal in _PROVEN}
WINNABLE = [deal for deal in DEALS if deal["verdict"] == "winnable"]
SHORTEST = min(WINNABLE, key=lambda deal: len(deal["line"]))
#: A deal that is soon over, for tests that pay for each move, and its moves up to Finish.
SHORT_DEAL = {"seed": "short-4475", "rules": {"draw": 3}}
_SHORT_WIN = (
    "AC f,TD t7,QS t5,2C f,JC t1,3C f,4C f,4D t4,JH t5,9H t3,9C t1,AH f,KD t2,AS f,KS t7,8D t1,5D t6,draw,"
    "2S f,draw,7C t1,draw,draw,8S t3,draw,draw,QH t7,KC t1,5C f,7D t3,6S t3,QD t1,5S t6,6D t7,TC t2,3S f"
)
SHORT_LINE = ["draw"] * 9 + _SHORT_WIN.split(",")  # first once round the stock, so that it is turned over


def rules_of(deal):
    return {"draw": deal["draw"], "passes": deal.get("passes")}


def line_of(seed, rules):
    return _PROVEN_LINES.get(seed) or [str(move) for move in solve(Position.deal(seed, rules)).line]


def played(deal):
    game = Game(deal["seed"], Rules(**rules_of(deal)))
    for move in deal["line"]:
        game.play(move)
    return game


def until_finish(seed: str, rules: Rules, line: Any) -> list[str]:
    """The part of a winning line that is played before Finish is on offer."""
    game = Game(seed, rules)
    for move in line:
        if game.can_finish:
            break
        game.play(move)
    return [str(move) for move in game.history]


def board(*columns, stock="", waste="", foundations=(0, 0, 0, 0), recycles=0, points=0, **rules):
    """Columns are written "face down | face up", and every pile top card last."""
    piles = [column.rpartition("|") for column in (*columns, *[""] * (7 - len(columns)))]
    return Position(
        Rules(**rules),
        down=tuple(tuple(down.split()) for down, _, _ in piles),
        up=tuple(tuple(up.split()) for _, _, up in piles),
        foundations=foundations,
        stock=tuple(stock.split()),
        waste=tuple(waste.split()),
        recycles=recycles,
        points=points,
    )


def hidden_cards(position):
    return {card for pile in (*position.down, position.stock) for card in pile}


def wander(seed, rules, moves=150):
    """Yield a game after each of many random moves, undo among them."""
    game, random = Game(seed, rules), Random(seed)
    for _ in range(moves):
        options = game.position.legal_moves() * 4 + ["undo"] * game.can_undo
        if not options:
            return
        game.play(random.choice(options))
        yield game
