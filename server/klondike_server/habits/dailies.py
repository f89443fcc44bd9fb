"""A player's months of dailies, making a day up, and the spread of a day's times."""

import asyncio
import math
from bisect import bisect_left, bisect_right
from calendar import monthrange
from collections import Counter
from datetime import date
from itertools import pairwise
from typing import Literal

import sqlalchemy as sa

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.daily.days import Days, daily_code
from klondike_server.database.tables import results
from klondike_server.play.presence import Visitor
from klondike_server.races.parts import Races
from klondike_server.races.settings import RoomSettings
from klondike_server.records.boards import Leaderboard
from klondike_server.records.leaderboards import Leaderboards
from klondike_server.runtime.clock import SECOND
from klondike_server.runtime.refusal import RefusedError
from klondike_server.wiring.services import Services
from klondike_words import Text

_BARS, _STEP_MS = 12, 15 * SECOND

_Played = Literal["won", "made_up", "tried"]


def _days_played(db: sa.Connection, player_id: str) -> dict[str, _Played]:
    """By date: the best that a player did, at either draw."""
    is_win = results.c.time_ms.is_not(None) & ~results.c.struck
    own = sa.select(results.c.date, results.c.makes_up, is_win, results.c.held).where(
        results.c.player == player_id, results.c.date.is_not(None) | results.c.makes_up.is_not(None)
    )
    rows = db.execute(own).all()
    played: dict[str, _Played] = {day: "tried" for day, _, _, _ in rows if day}
    played |= {day: "made_up" for _, day, was_won, _ in rows if day and was_won}
    return played | {day: "won" for day, _, was_won, held in rows if day and was_won and not held}


def _badges(played: dict[str, _Played]) -> list[dicts.Badge]:
    done = Counter(day[:7] for day, state in played.items() if state != "tried")
    made_up = {day[:7] for day, state in played.items() if state == "made_up"}
    full = [month for month, days in done.items() if days == monthrange(int(month[:4]), int(month[5:]))[1]]
    return [{"month": month, "made_up": month in made_up} for month in sorted(full, reverse=True)]


class Dailies:
    def __init__(self, services: Services, days: Days, races: Races, leaderboards: Leaderboards) -> None:
        self._services = services
        self._calendar = services.calendar
        self._uptime = services.uptime
        self._days, self._races, self._leaderboards = days, races, leaderboards

    async def month(self, visitor: Visitor, request: requests.AskMonth) -> dicts.Month:
        player = (await self._services.players.named(request.player or visitor.player.id)).player
        played, today = await self._services.database.read(_days_played, player.id), self._calendar.today()
        named = request.date or today

        async def view(day: date) -> dicts.DailyDay:
            dealt = day <= today and (
                await self._days.read(daily_code(day, 1)) or await self._days.read(daily_code(day, 3))
            )
            unplayed: Literal["open", "missed", "none"] = (
                "open" if day == today else "missed" if dealt else "none"
            )
            is_revealed = bool(dealt and dealt.deal.is_revealed(self._uptime))
            return {"date": str(day), "state": played.get(str(day), unplayed), "revealed": is_revealed}

        dates = (named.replace(day=number + 1) for number in range(monthrange(named.year, named.month)[1]))
        return {"type": "month", "days": await asyncio.gather(*map(view, dates)), "badges": _badges(played)}

    async def make_up(self, visitor: Visitor, request: requests.MakeUp) -> dicts.RoomSnapshot:
        if (day := await self._days.read(daily_code(request.date, request.draw))) is None:
            raise RefusedError(ErrorCode.NOT_FOUND, Text("That date has had no daily."))
        if not day.deal.is_revealed(self._uptime):
            raise RefusedError(
                ErrorCode.WRONG_PHASE, Text("That deal stays secret until nobody can still play it.")
            )
        alone = RoomSettings(
            day.deal.rules,
            day.deal.seed,
            countdown_s=0,
            time_limit_s=None,
            max_players=1,
            makes_up=str(day.date),
        )
        await self._services.storage.admit(visitor.connection.address)
        await self._races.seats.make_room(visitor.player.id)
        code = await self._races.rooms.create(alone, {})
        await self._races.seats.add(visitor.player.id, code)
        return await self._races.mirrors.enter(visitor, code)

    async def spread(self, visitor: Visitor, request: requests.AskSpread) -> dicts.Spread:
        board = Leaderboard.of(
            "daily", request.draw, visitor.player.bot, request.date or self._calendar.today()
        )
        times, own_ms = await self._leaderboards.winning_times(board, visitor.player.id)
        # A few very slow wins must not squeeze the rest into one bar.
        slow_ms = times[len(times) * 19 // 20] if times else 0
        step_ms = math.ceil((slow_ms + 1) / _BARS / _STEP_MS) * _STEP_MS
        edges = [*(bisect_left(times, number * step_ms) for number in range(_BARS)), len(times)]
        return {
            "type": "spread",
            "wins": len(times),
            "step_ms": step_ms,
            "counts": [end - first for first, end in pairwise(edges)],
            "median_time_ms": (times[(len(times) - 1) // 2] + times[len(times) // 2]) // 2 if times else None,
            "time_ms": own_ms,
            "slower": 0 if own_ms is None else len(times) - bisect_right(times, own_ms),
        }
