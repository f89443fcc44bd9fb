"""What a race does to ratings. Pure. docs/ratings.md explains the rules, and measures them.

A race is a duel between each two of its racers, scored as in Elo. What one rival can give or take is bounded,
and all who may be throwaways share one such bound.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from math import copysign
from typing import NamedTuple

from klondike_server.games.progress import Progress

#: Cards turned over or sent up, by which a game that was not won counts as really raced.
STEPS_OF_A_REAL_GAME = 10
RIVALS_TO_SETTLE = 5
WINS_TO_BE_PROVEN = 2
MOST_FROM_A_RIVAL = 50
MOST_FROM_THROWAWAYS = 60
_RIVALS_REMEMBERED = 500
_FIRST_STAKE, _LEAST_STAKE, _RACES_TO_HALVE = 120, 40, 12
_TENFOLD_ODDS = 400


@dataclass
class Skill:
    """A rating at one draw."""

    points: float = 0
    races: int = 0
    #: The first few who really raced against the player.
    rivals: list[str] = field(default_factory=list)
    #: In rated races.
    deals_won: int = 0

    @property
    def rating(self) -> int:
        return round(1000 + self.points)

    @property
    def is_provisional(self) -> bool:
        return len(self.rivals) < RIVALS_TO_SETTLE


@dataclass(frozen=True)
class Stop:
    """The host ended a game that was still in play."""

    by: str
    #: Counted from the start.
    at_ms: int


@dataclass(frozen=True)
class Racer:
    id: str
    game: str
    sort_key: int
    time_ms: int | None
    has_raced: bool
    is_held: bool = False
    stop: Stop | None = None

    @staticmethod
    def of(player_id: str, game_id: str, progress: Progress, stop: Stop | None) -> "Racer":
        has_raced = progress.foundation + 21 - progress.face_down >= STEPS_OF_A_REAL_GAME
        return Racer(
            player_id, game_id, progress.sort_key, progress.time_ms, has_raced, bool(progress.held), stop
        )

    def had_won_by(self, stop: Stop) -> bool:
        return self.time_ms is not None and self.time_ms <= stop.at_ms


class Duel(NamedTuple):
    """One side of it."""

    #: 1 for a win, 0.5 for a tie, 0 for a loss.
    outcome: float
    points: float
    #: The rival has not shown that they are more than a throwaway.
    is_doubtful: bool
    #: The rival really raced.
    is_real: bool


@dataclass
class Balances:
    """A player's net gain from each rival, the last met last, and from all doubtful ones together."""

    by_rival: dict[str, float] = field(default_factory=dict)
    doubtful: float = 0

    def book(self, rival_id: str, duel: Duel) -> None:
        self.by_rival[rival_id] = self.by_rival.pop(rival_id, 0) + duel.points
        if duel.is_doubtful:
            self.doubtful += duel.points
        for forgotten in list(self.by_rival)[:-_RIVALS_REMEMBERED]:
            del self.by_rival[forgotten]


@dataclass(frozen=True)
class Form:
    """A racer's standing before the race."""

    rating: float
    races: int
    is_proven: bool
    balances: Balances


def form_of(skill: Skill, balances: Balances) -> Form:
    is_proven = not skill.is_provisional and skill.deals_won >= WINS_TO_BE_PROVEN
    return Form(skill.rating, skill.races, is_proven, balances)


def book_race(skill: Skill, balances: Balances, own: Mapping[str, Duel], has_won: bool) -> None:
    """Add one player's duels of a race to their rating."""
    for rival_id, duel in own.items():
        skill.points += duel.points
        balances.book(rival_id, duel)
        if duel.is_real and skill.is_provisional and rival_id not in skill.rivals:
            skill.rivals.append(rival_id)
    if own:
        skill.races += 1
        if has_won:
            skill.deals_won += 1


def duels_that_count(player_id: str, own: Mapping[str, Duel], void: Collection[str]) -> dict[str, Duel]:
    """Nobody loses to, or ties with, a player whose game is ``void``: held or struck."""
    return {
        rival_id: duel
        for rival_id, duel in own.items()
        if not (player_id in void and duel.outcome > 0) and not (rival_id in void and duel.outcome < 1)
    }


def outcomes(racers: Sequence[Racer]) -> dict[str, dict[str, float]]:
    """Return who did how against whom. A race that nobody really raced decides nothing."""
    is_real = any(racer.has_raced and not racer.is_held for racer in racers)
    found = {
        one.id: {
            other.id: outcome
            for other in racers
            if other is not one
            and (is_real or one.is_held or other.is_held)  # a held win may yet be released
            and (outcome := _outcome(one, other)) is not None
        }
        for one in racers
    }
    return {player_id: against for player_id, against in found.items() if against}


def _outcome(one: Racer, other: Racer) -> float | None:
    if one.stop or other.stop:
        return 1 if _prevails(one, other) else 0 if _prevails(other, one) else None
    return 0.5 if one.sort_key == other.sort_key else float(one.sort_key < other.sort_key)


def _prevails(one: Racer, other: Racer) -> bool:
    """Where a game was stopped, only what was certain by then counts. Whoever stopped it gives way to it."""
    if other.stop:
        return one.had_won_by(other.stop)
    if one.stop and one.stop.by == other.id and one.has_raced:
        return not other.had_won_by(one.stop)
    return one.sort_key < other.sort_key


def duels(racers: Sequence[Racer], forms: Mapping[str, Form]) -> dict[str, dict[str, Duel]]:
    by_id = {racer.id: racer for racer in racers}
    return {
        player_id: _duels_of(
            forms[player_id], [(by_id[each], forms[each], how) for each, how in against.items()]
        )
        for player_id, against in outcomes(racers).items()
    }


def _duels_of(own: Form, rivals: list[tuple[Racer, Form, float]]) -> dict[str, Duel]:
    # A larger field says more about a player, though less than as many separate duels would.
    stake = max(_FIRST_STAKE / (1 + own.races / _RACES_TO_HALVE), _LEAST_STAKE) / len(rivals) ** 0.75
    found = {}
    for racer, form, outcome in rivals:
        expected = 1 / (1 + 10 ** ((form.rating - own.rating) / _TENFOLD_ODDS))
        points = _within(
            stake * (outcome - expected), own.balances.by_rival.get(racer.id, 0), MOST_FROM_A_RIVAL
        )
        found[racer.id] = Duel(outcome, points, not (form.is_proven and racer.has_raced), racer.has_raced)
    gain = sum(duel.points for duel in found.values() if duel.is_doubtful and duel.points > 0)
    loss = sum(duel.points for duel in found.values() if duel.is_doubtful and duel.points < 0)
    allowed = max(MOST_FROM_THROWAWAYS - own.balances.doubtful - loss, 0)
    if gain <= allowed:
        return found
    return {
        rival_id: duel._replace(points=duel.points * allowed / gain)
        if duel.is_doubtful and duel.points > 0
        else duel
        for rival_id, duel in found.items()
    }


def _within(points: float, balance: float, most: float) -> float:
    """Shrink a change as the balance nears its bound. One duel goes half of the way there at most."""
    used = max(balance if points > 0 else -balance, 0)
    return copysign(min(abs(points) / most, 0.5) * max(most - used, 0), points)
