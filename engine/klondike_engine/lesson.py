"""Whether a losing move was a mistake or bad luck.

The cards that the player had not seen are shuffled many times over. A move was a mistake if some other
choice, made without seeing them either, leaves clearly more of those games winnable.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import chain, islice
from math import sqrt
from random import Random
from typing import Literal, TypeAlias

from klondike_engine.cards import CARDS, Card
from klondike_engine.game import Game
from klondike_engine.hints import hinted_moves
from klondike_engine.moves import DRAW, FOUNDATION, Move
from klondike_engine.position import WASTE, Position
from klondike_engine.rules import Rules
from klondike_engine.solver import Verdict, judge, solve
from klondike_engine.solver.lines import Line

Decision: TypeAlias = Literal["chase", "empty_column", "foundation", "stock"]

SHUFFLES = 48
_BUDGET = 600  # positions a shuffle
_MOST_CHOICES = 4
#: "Clearly better": by this many shuffles, and by this many standard errors of a sign test.
_LEAST_LEAD, _LEAST_ERRORS = 6, 2.4


@dataclass(frozen=True, slots=True)
class Lesson:
    decision: Decision
    #: The clearly better choice, up to the first new card that it shows. None means bad luck.
    wiser: Line | None = None
    #: In how many of the shuffles a win was found after the move, and after that choice.
    kept: int = 0
    kept_by_wiser: int = 0
    #: Every card's place was known, so nothing was shuffled, and ``wiser`` is a whole win.
    is_certain: bool = False


def lesson(game: Game, index: int, win: Line) -> Lesson:
    """Judge the move at ``index`` of the history, which lost where ``win`` would have won."""
    position, unseen = _as_it_was(game, index)
    played = game.history[index]
    if len(unseen) <= 1:
        return Lesson(_decision(position, played), win, is_certain=True)
    shuffles = list(_shuffles(position, unseen, Random(0), SHUFFLES))
    is_alive = cache(lambda reached: judge(reached, _BUDGET) is Verdict.WINNABLE)
    lost = [each for each in shuffles if not is_alive(each.play(played))]
    kept = [each for each in shuffles if each not in lost]

    best, best_lead = None, _LEAST_LEAD - 1
    for choice in _other_choices(lost, unseen, played) if len(lost) >= _LEAST_LEAD else ():
        saved = sum(is_alive(_after(each, choice)) for each in lost)
        if saved > best_lead:
            spoiled = sum(not is_alive(_after(each, choice)) for each in kept)
            if saved - spoiled > max(best_lead, _LEAST_ERRORS * sqrt(saved + spoiled)):
                best, best_lead = choice, saved - spoiled
    return Lesson(_decision(position, played), best, len(kept), len(kept) + (best_lead if best else 0))


def _as_it_was(game: Game, index: int) -> tuple[Position, frozenset[Card]]:
    """Return the position and the cards not yet seen. What an undone move showed has been seen."""
    replay = Game(game.seed, game.position.rules)
    unseen = _hidden(replay.position)
    for move in game.history[:index]:
        replay.play(move)
        unseen &= _hidden(replay.position)
    return replay.position, unseen


def _hidden(position: Position) -> frozenset[Card]:
    return frozenset(chain(position.stock, *position.down))


def _shuffles(position: Position, unseen: frozenset[Card], random: Random, count: int) -> Iterator[Position]:
    """They do not depend on where the unseen cards really lie."""
    for _ in range(count):
        dealt = iter(random.sample([card for card in CARDS if card in unseen], len(unseen)))
        stock, *down = (
            tuple(next(dealt) if card in unseen else card for card in pile)
            for pile in (position.stock, *position.down)
        )
        yield position._replace(stock=stock, down=tuple(down))


def _other_choices(lost: Sequence[Position], unseen: frozenset[Card], played: Move) -> list[Line]:
    """Take what the hints would do, and how the solver begins in shuffles that the move loses."""
    wins = ((each, solve(each, _BUDGET).line) for each in dict.fromkeys(lost[: 4 * _MOST_CHOICES]))
    lines = chain([(lost[0], hinted_moves(lost[0]))], ((each, line) for each, line in wins if line))
    choices = (tuple(_until_news(each, line, unseen)) for each, line in lines)
    others = (choice for choice in choices if choice and choice[0] != played)
    return sorted(dict.fromkeys(islice(others, _MOST_CHOICES)), key=len)


def _until_news(position: Position, line: Iterable[Move], unseen: frozenset[Card]) -> Iterator[Move]:
    """So far, a line can be played in any of the shuffles."""
    for move in line:
        yield move
        position = position.play(move)
        if not unseen <= _hidden(position):
            return


def _after(position: Position, choice: Line) -> Position:
    """A look at the stock that costs no pass decides nothing yet. The hints go on to turn a card over."""
    reached = reduce(Position.play, choice, position)
    if choice[-1] is DRAW and position.rules.passes is None:
        for move in hinted_moves(reached):
            reached = reached.play(move)
            if reached.face_down_cards < position.face_down_cards:
                break
    return reached


def _decision(position: Position, played: Move) -> Decision:
    if played.card is None or played.target is None:
        return "stock"
    source = position.source_of(played.card)
    if played.target != FOUNDATION and not position.up[played.target]:
        return "empty_column"
    if source == WASTE and (position.rules.draw, position.rules.passes) != (1, None):
        with_free_stock = position.play(played)._replace(rules=Rules())
        if judge(with_free_stock, _BUDGET) is Verdict.WINNABLE:
            return "stock"
    return "foundation" if FOUNDATION in (source, played.target) else "chase"
