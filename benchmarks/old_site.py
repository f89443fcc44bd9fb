"""Fills a site with years of results, far sooner than playing them would."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import accumulate, islice
from random import Random
from types import SimpleNamespace
from typing import Any

import sqlalchemy as sa

from klondike_engine import Position, Rules, solve
from klondike_server.database import tables
from klondike_server.games.progress import Progress
from klondike_server.games.result import Result
from klondike_server.games.stored import Deal, Owner, StoredGame
from klondike_server.players.credentials import hash_of
from klondike_server.players.player import Player, StoredPlayer
from klondike_server.records.boards import Leaderboard, week_of
from klondike_server.records.rating_model import Balances, Duel, Skill
from klondike_server.runtime.codes import new_code
from klondike_server.runtime.keys import new_id
from klondike_server.store import ops
from klondike_server.wiring.services import Services
from tests.support.deals import PROVEN_SEEDS

_AT_ONCE = 2000
_RULES = Rules()


def token_of(player_id: str) -> str:
    return f"{player_id}.benchmark"


async def add_players(services: Services, count: int) -> list[str]:
    player_ids = [new_id(ops.PARTITIONS[number % 64]) for number in range(count)]
    for first in range(0, count, _AT_ONCE):
        few = player_ids[first : first + _AT_ONCE]
        stored = (StoredPlayer(Player(each, "Someone"), [hash_of(token_of(each))], True) for each in few)
        await asyncio.gather(*(services.store.commit(each.save()) for each in stored))
        rows = [{"id": each, "signed_in": False, "is_deleted": False} for each in few]
        await services.database.write(_insert, tables.players, rows)
    return player_ids


def _insert(db: sa.Connection, table: sa.Table, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        db.execute(table.insert(), rows)


class History:
    """Every game is a win, and so has as long a replay as games have."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._random = random = Random(0)
        self._rivals: dict[str, Counter[str]] = {}
        #: By board and player.
        self._best: dict[tuple[str, str], tuple[int, str | None]] = {}
        self._wins = []
        for seed in PROVEN_SEEDS[1]:
            line = solve(Position.deal(seed, _RULES)).line or ()
            instants = accumulate(random.randrange(400, 4000) for _ in line)
            self._wins.append((seed, [f"{at},{move}" for at, move in zip(instants, line, strict=True)]))

    async def add(self, deals: Iterator[tuple[Sequence[str], dict[str, Any]]], count: int) -> None:
        """Each deal has its players, and what sets its games apart from those of a race."""
        now, number = self._services.clock.now(), 0
        while few := list(islice(deals, _AT_ONCE)):
            rows: dict[sa.Table, list[Any]] = {tables.races: [], tables.results: [], tables.replays: []}
            for player_ids, kind in few:
                number += 1
                self._add_deal(rows, player_ids, now - (count - number + 100) * 60_000, kind)
            for table, added in rows.items():
                await self._services.database.write(_insert, table, added)

    def _add_deal(
        self, rows: dict[sa.Table, list[Any]], player_ids: Sequence[str], starts_at: int, kind: dict[str, Any]
    ) -> None:
        (seed, log), code = self._random.choice(self._wins), new_code(6)
        games = [new_id(player_id[:2]) for player_id in player_ids]
        week = week_of(datetime.fromtimestamp(starts_at / 1000, UTC).date())
        if not kind:
            race = {
                "id": games[0],
                "code": code,
                "number": 1,
                "club": None,
                "was_played": True,
                "is_contest": False,
                "is_cut_short": False,
            }
            rows[tables.races].append(race | {"starts_at": starts_at, "pacers": []})
        for player_id, game_id in zip(player_ids, games, strict=True):
            time_ms, rivals = self._random.randrange(60_000, 600_000), set(player_ids) - {player_id}
            game = StoredGame(
                game_id, Owner(player_id), code, Deal(seed, _RULES, 0, ranked=True), starts_at, "race"
            )
            progress = Progress(len(log), "won", 52, 0, len(log), 700, time_ms)
            row = (
                Result(game, progress, None if kind else games[0], starts_at + time_ms, place=1).to_row()
                | kind
            )
            row |= {"week": week, "is_counted": True, "points": 1.5 if rivals else None}
            row["duels"] = {rival: Duel(1, self._random.random(), False, True) for rival in rivals} or None
            rows[tables.results].append(row)
            rows[tables.replays].append({"game": game_id, "ended_at": starts_at, "lasts": True, "log": log})
            if rivals:
                self._rivals.setdefault(player_id, Counter()).update(rivals)
            for board in Leaderboard.entered_by(SimpleNamespace(**row)):
                entry = board.name, player_id
                self._best[entry] = min(self._best.get(entry, (time_ms, game_id)), (time_ms, game_id))

    async def finish(self) -> None:
        """Write the ratings and the leaderboards."""
        ratings = []
        for player_id, rivals in self._rivals.items():
            skill = Skill(self._random.gauss(0, 100), rivals.total(), list(rivals)[:5])
            balances = Balances({rival: self._random.random() for rival in islice(rivals, 500)})
            ratings.append({"player": player_id, "draw": 1, "skill": skill, "balances": balances})
            self._best[Leaderboard("rating", 1, False).name, player_id] = -skill.rating, None
        entries = [
            {"board": board, "player": player_id, "sort_key": sort_key, "game": game_id, "signed_in": False}
            for (board, player_id), (sort_key, game_id) in self._best.items()
        ]
        sizes = Counter(board for board, _ in self._best)
        boards = [{"name": name, "size": size, "version": 1} for name, size in sizes.items()]
        for table, rows in ((tables.ratings, ratings), (tables.entries, entries), (tables.boards, boards)):
            for first in range(0, len(rows), 10 * _AT_ONCE):
                await self._services.database.write(_insert, table, rows[first : first + 10 * _AT_ONCE])


async def fill_daily(services: Services, size: int) -> list[str]:
    """Put so many new players on today's leaderboard."""
    player_ids, history = await add_players(services, size), History(services)
    kind = {"origin": "daily", "date": str(services.calendar.today())}
    await history.add((([player_id], kind) for player_id in player_ids), size)
    await history.finish()
    return player_ids
