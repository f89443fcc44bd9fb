"""A player's figures at one draw."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean, median
from typing import Any

import sqlalchemy as sa

from klondike_engine import Position, Verdict
from klondike_engine.solver import par
from klondike_protocol import dicts, requests
from klondike_server.database.tables import results
from klondike_server.games.result import Result, results_of
from klondike_server.play.presence import Visitor
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import StoreUnavailableError
from klondike_server.wiring.services import Services

_STRETCHES, _SHORTEST_STRETCH = 12, 5
#: A par takes a search, so only the latest games get one, and for only so many players at once.
_LATEST, _SEARCHERS = 30, 4
_UNWINNABLE, _UNDECIDED = 0, -1

# All of these are answered by one index.
_OWN = (
    results.c.player == sa.bindparam("player_id"),
    results.c.draw == sa.bindparam("draw"),
    results.c.is_counted == sa.true(),
)
_WIN_TIME = sa.case((~results.c.struck, results.c.time_ms))
_GAMES = sa.select(results.c.starts_at, _WIN_TIME).where(*_OWN).order_by(results.c.starts_at)
_IS_WHOLE = results.c.unranked.is_distinct_from("retry")
_BEST = sa.select(sa.func.min(_WIN_TIME)).where(*_OWN, _IS_WHOLE)
_WITH_PAR = sa.select(results.c.starts_at, results.c.time_ms, results.c.moves, results.c.par).where(
    *_OWN, results.c.par >= _UNWINNABLE, ~results.c.struck
)
_LATEST_GAMES = (
    sa.select(results.c.game, results.c.par).where(*_OWN).order_by(results.c.starts_at.desc()).limit(_LATEST)
)


def _median(times: Sequence[int | None]) -> tuple[int, int | None]:
    """Return how many are wins, and their median time."""
    wins = [time_ms for time_ms in times if time_ms is not None]
    return len(wins), round(median(wins)) if wins else None


def _mean(values: Sequence[int]) -> float | None:
    return round(fmean(values), 1) if values else None


def _stats(db: sa.Connection, own: dict[str, Any]) -> dicts.Stats:
    games, judged = db.execute(_GAMES, own).all(), db.execute(_WITH_PAR, own).all()
    starts, times = zip(*games, strict=True) if games else ((), ())
    count = min(_STRETCHES, max(len(games) // _SHORTEST_STRETCH, 1)) if games else 0
    bounds = [len(games) * number // (count or 1) for number in range(count + 1)]
    over_par = [
        (bisect_left(starts, at), moves - best)
        for at, time_ms, moves, best in judged
        if time_ms is not None and best
    ]
    losses = [best for _, time_ms, _, best in judged if time_ms is None]

    def stretch(first: int, end: int) -> dicts.Stretch:
        wins, median_ms = _median(times[first:end])
        extra = _mean([moves for index, moves in over_par if first <= index < end])
        return {
            "starts_at": starts[first],
            "games": end - first,
            "wins": wins,
            "median_time_ms": median_ms,
            "moves_over_par": extra,
        }

    wins, median_ms = _median(times)
    return {
        "type": "stats",
        "draw": own["draw"],
        "games": len(games),
        "wins": wins,
        "median_time_ms": median_ms,
        "best_time_ms": db.scalar(_BEST, own),
        "moves_over_par": _mean([moves for _, moves in over_par]),
        "wins_with_par": len(over_par),
        "losses_judged": len(losses),
        "losses_unwinnable": losses.count(_UNWINNABLE),
        "trend": list(map(stretch, bounds, bounds[1:])),
    }


def _without_par(db: sa.Connection, own: dict[str, Any]) -> list[Result]:
    lacking = [game_id for game_id, found in db.execute(_LATEST_GAMES, own) if found is None]
    return list(results_of(db, lacking).values()) if lacking else []


def _note_par(db: sa.Connection, game_id: str, found: int) -> None:
    db.execute(results.update().where(results.c.game == game_id).values(par=found))


class Stats:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._database = services.database
        self._searching_for: set[str] = set()

    async def stats(self, visitor: Visitor, request: requests.AskStats) -> dicts.Stats:
        player_id = (await self._services.players.named(request.player or visitor.player.id)).player.id
        own = {"player_id": player_id, "draw": request.draw}
        found = await self._database.read(_stats, own)
        if (
            player_id == visitor.player.id
            and player_id not in self._searching_for
            and len(self._searching_for) < _SEARCHERS
        ):
            self._searching_for.add(player_id)
            self._services.background.spawn(self._find_pars(player_id, own))
        return found

    async def _find_pars(self, player_id: str, own: dict[str, Any]) -> None:
        try:
            with suppress(RefusedError, StoreUnavailableError):  # they are looked for again next time
                for result in await self._database.read(_without_par, own):
                    if (deal := result.game.deal).is_revealed(self._services.uptime):
                        found = await self._services.workers.pars.run(
                            None, par, Position.deal(deal.seed, deal.rules)
                        )
                        no_line = _UNWINNABLE if found.verdict is Verdict.UNWINNABLE else _UNDECIDED
                        await self._database.write(
                            _note_par, result.game.id, len(found.line) if found.line else no_line
                        )
        finally:
            self._searching_for.discard(player_id)
