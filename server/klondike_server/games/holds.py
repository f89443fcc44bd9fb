"""Telling a win that no person could have played. docs/fairness.md gives the reasons for each threshold.

Times are those of arrival. A lag bunches moves up, but cannot bring a card's move closer to its showing,
since a move names its card. Draws are never judged: a held key repeats them faster than any hand.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from statistics import median
from typing import Literal, NamedTuple, TypeAlias

from klondike_engine import Move, Position
from klondike_engine.moves import RESTART, UNDO
from klondike_engine.sight import Sight
from klondike_words import Sentences, Text

#: False if a win is not held.
Hold: TypeAlias = Literal["pace", "reaction", "rhythm", False]

_FASTEST_CARD_MS = 100
_FASTEST_SEARCHING_CARD_MS = 200
_UNSEEN_WITHIN_MS, _UNSEEN_SHARE, _FEWEST_REACTIONS = 20, 0.9, 10
_EVEN_WITHIN, _EVEN_SHARE, _FEWEST_BEATS = 0.08, 0.8, 25
#: A longer game is judged by its overall pace alone, which needs no replaying on the event loop.
_MOST_REPLAYED = 1000

_REASONS: dict[Hold, Text] = {
    "pace": Text("Awaiting review: its cards moved faster than we expect of a person."),
    "reaction": Text("Awaiting review: its cards were played sooner than we expect a person to see them."),
    "rhythm": Text("Awaiting review: its moves were spaced more evenly than we expect of a person."),
}
_COMFORT = Text(
    "That check can be wrong about an honest player. "
    "The win is saved, whoever runs this site has been told, and once they release it, it counts in full."
)


class _Step(NamedTuple):
    at_ms: int
    is_card: bool
    #: It plays a card that the move before it showed for the first time.
    is_reaction: bool


@cache
def reason_for(hold: Hold) -> Text:
    return Sentences(_REASONS[hold], _COMFORT)


def judge(deal: Position, played: Sequence[Move], times: Sequence[int]) -> Hold:
    """``played`` has one move for each of ``times``, in full notation but for the last."""
    if times[-1] < _FASTEST_CARD_MS * sum(move.card is not None for move in played):
        return "pace"
    steps = list(_while_searching(deal, played, times)) if len(played) <= _MOST_REPLAYED else []
    if not steps:
        return False
    pairs = [(before, step, step.at_ms - before.at_ms) for before, step in pairwise(steps)]
    before_cards = [gap for _, step, gap in pairs if step.is_card]
    if steps[-1].at_ms - steps[0].at_ms < _FASTEST_SEARCHING_CARD_MS * len(before_cards):
        return "pace"
    unseen = [gap < _UNSEEN_WITHIN_MS for _, step, gap in pairs if step.is_reaction]
    if len(unseen) >= _FEWEST_REACTIONS and sum(unseen) >= _UNSEEN_SHARE * len(unseen):
        return "reaction"
    after_cards = [gap for before, _, gap in pairs if before.is_card]
    return "rhythm" if _is_even(before_cards) or _is_even(after_cards) else False


def _while_searching(deal: Position, played: Sequence[Move], times: Sequence[int]) -> Iterator[_Step]:
    """Follow a game until every column is face up. What comes after can be played by rote."""
    line, sight = [deal], Sight(deal)
    fresh: tuple[str, ...] = ()
    for move, at_ms in zip(played, times, strict=True):
        if not line[-1].face_down_cards:
            return
        yield _Step(at_ms, move.card is not None, move.card in fresh)
        if move in (UNDO, RESTART):
            del line[-1 if move is UNDO else 1 :]
        else:
            line.append(line[-1].play(move))
        fresh = sight.look(line[-1])


def _is_even(gaps: list[int]) -> bool:
    if len(gaps) < _FEWEST_BEATS or (beat := median(gaps)) < _FASTEST_CARD_MS:  # less is a burst, not a beat
        return False
    return sum(abs(gap - beat) <= _EVEN_WITHIN * beat for gap in gaps) >= _EVEN_SHARE * len(gaps)
