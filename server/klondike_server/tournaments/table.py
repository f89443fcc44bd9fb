"""Points, from the results of each deal. Pure."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, TypeVar

from klondike_protocol import dicts
from klondike_server.games.progress import Progress
from klondike_server.games.standings import places
from klondike_server.players.player import Player

_T = TypeVar("_T", "Total", int)

_NO_CARDS = Progress().sort_key


class Result(NamedTuple):
    points: int
    #: Negated, so that the greater result is the better.
    quality: int
    place: int
    game: str

    @property
    def time_ms(self) -> int | None:
        return None if -self.quality >= _NO_CARDS - 52 else -self.quality

    @property
    def foundation(self) -> int:
        return min(_NO_CARDS + self.quality, 52)


def score_deal(ranked: Sequence[tuple[str, float]], disqualified: Collection[str]) -> dict[str, Result]:
    """Each gets as many points as played, less one for each placed ahead. ``ranked`` has the best first."""
    rows = [(member.partition(" "), int(sort_key)) for member, sort_key in ranked]
    rows = [row for row in rows if row[0][0] not in disqualified]
    return {
        player_id: Result(len(rows) - place + 1, -sort_key, place, game_id)
        for ((player_id, _, game_id), sort_key), place in zip(
            rows, places([row[1] for row in rows]), strict=True
        )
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
    def __init__(self, deals: list[dict[str, Result]], counted: int, disqualified: Collection[str]) -> None:
        self._deals, self._counted, self._disqualified = deals, counted, disqualified
        #: By player, the best first.
        self.rows: dict[str, tuple[int, Total]] = {}

    def _best_of(self, player_id: str) -> list[Result]:
        results = [deal[player_id] for deal in self._deals if player_id in deal]
        return sorted(results, reverse=True)[: self._counted]

    def total_of(self, player_id: str) -> Total:
        points = wins = time_ms = cards = 0
        for result in self._best_of(player_id):
            points, cards = points + result.points, cards + result.foundation
            if (won_in := result.time_ms) is not None:
                wins, time_ms = wins + 1, time_ms + won_in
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
                {
                    "game": None if is_gone else result.game,
                    "place": result.place,
                    "points": result.points,
                    "foundation": result.foundation,
                    "time_ms": result.time_ms,
                    "dropped": result not in best,
                }
                if (result := deal.get(player.id))
                else None
                for deal in self._deals
            ],
            "disqualified": total.is_disqualified,
        }
