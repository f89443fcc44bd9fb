"""Points, from the results of each deal. Pure."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from klondike_protocol import dicts
from klondike_server.games.progress import Progress
from klondike_server.games.standings import places
from klondike_server.players.player import Player

_T = TypeVar("_T", "Total", int)
_NO_CARDS, _ALL_CARDS = Progress().sort_key, Progress(foundation=52).sort_key

#: In place of the sort key of a win that awaits review. Until then, it is as if it had not been played.
HELD = _NO_CARDS + 1
#: Points in one deal, the negated sort key, the place and the game. The greater is the better.
Scored: TypeAlias = tuple[int, int, int, str]


def score_deal(played: Sequence[tuple[int, str, str]], disqualified: Collection[str]) -> dict[str, Scored]:
    """Given each sort key, player and game: each gets as many points as played, less one for each ahead."""
    rows = [row for row in played if row[1] not in disqualified]
    counted = sum(row[0] != HELD for row in rows)
    return {
        player_id: (counted - place + 1, -sort_key, place, game_id)
        for (sort_key, player_id, game_id), place in zip(rows, places([row[0] for row in rows]), strict=True)
    }


class Total(NamedTuple):
    """In the order of the tie-breaks, each so that less is better."""

    is_disqualified: bool
    negated_points: int
    negated_wins: int
    time_ms: int
    negated_cards: int


def with_places(totals: Iterable[tuple[_T, str]]) -> dict[str, tuple[int, _T]]:
    """Return each player's place and total, the best first. Equal totals share a place."""
    in_order = sorted(totals)
    ranked = zip(in_order, places([total for total, _ in in_order]), strict=True)
    return {player_id: (place, total) for (total, player_id), place in ranked}


class Table:
    def __init__(
        self,
        deals: list[dict[str, Scored]],
        entrants: Iterable[str],
        counted: int,
        disqualified: Collection[str],
        sides: Mapping[str, str],
    ) -> None:
        """``sides`` has the club of each player in a match."""
        self._deals, self._counted, self._disqualified, self._sides = deals, counted, disqualified, sides
        #: By player, the best first.
        self.rows = with_places((self._total_of(each), each) for each in set(entrants).union(*deals))
        self._tie_breaks = {
            player_id: step
            for (player_id, (_, total)), (_, (_, following)) in pairwise(self.rows.items())
            if (step := _tie_break(total, following))
        }

    def teams(self, clubs: Iterable[str], size: int) -> dict[str, tuple[int, int, list[str]]]:
        """Return each club's place, points and players, the best first in both."""
        members: dict[str, list[str]] = {club: [] for club in clubs}
        for player_id, (_, total) in self.rows.items():
            if not total.is_disqualified and (club := self._sides.get(player_id)) in members:
                members[club].append(player_id)

        def together(player_ids: list[str]) -> Total:
            totals = [self.rows[each][1] for each in player_ids[:size]]
            return Total(False, *(sum(total[part] for total in totals) for part in range(1, 5)))

        placed = with_places((together(player_ids), club) for club, player_ids in members.items())
        return {
            club: (place, -total.negated_points, members[club]) for club, (place, total) in placed.items()
        }

    @property
    def has_held_wins(self) -> bool:
        return any(scored[1] == -HELD for deal in self._deals for scored in deal.values())

    def _best_of(self, player_id: str) -> list[Scored]:
        scored = [deal[player_id] for deal in self._deals if player_id in deal]
        return scored if len(scored) <= self._counted else sorted(scored, reverse=True)[: self._counted]

    def _total_of(self, player_id: str) -> Total:
        points = wins = time_ms = cards = 0
        for gained, negated_key, _, _ in self._best_of(player_id):
            points += gained
            if -negated_key < _ALL_CARDS:
                wins, time_ms, cards = wins + 1, time_ms - negated_key, cards + 52
            else:
                cards += max(_NO_CARDS + negated_key, 0)
        return Total(player_id in self._disqualified, -points, -wins, time_ms, -cards)

    def view(self, player: Player, *, is_gone: bool = False) -> dicts.TournamentStanding:
        (place, total), best = self.rows[player.id], self._best_of(player.id)
        return {
            "player": player.view(),
            "place": place,
            "points": -total.negated_points,
            "wins": -total.negated_wins,
            "time_ms": total.time_ms,
            "results": [
                _deal_view(scored, is_gone=is_gone, is_dropped=scored not in best)
                if (scored := deal.get(player.id))
                else None
                for deal in self._deals
            ],
            "disqualified": total.is_disqualified,
            "tie_break": self._tie_breaks.get(player.id),
            "club": self._sides.get(player.id),
        }


def _tie_break(total: Total, following: Total) -> Literal["wins", "time", "cards"] | None:
    if total[:2] != following[:2] or total == following:
        return None
    if total.negated_wins != following.negated_wins:
        return "wins"
    return "time" if total.time_ms != following.time_ms else "cards"


def _deal_view(scored: Scored, *, is_gone: bool, is_dropped: bool) -> dicts.DealResult:
    points, negated_key, place, game_id = scored
    return {
        "game": None if is_gone else game_id,
        "place": place,
        "points": points,
        "foundation": 52 if negated_key == -HELD else min(_NO_CARDS + negated_key, 52),
        "held": negated_key == -HELD,
        "time_ms": -negated_key if -negated_key < _ALL_CARDS else None,
        "dropped": is_dropped,
    }
