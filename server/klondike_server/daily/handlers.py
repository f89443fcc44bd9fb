"""The requests about the daily challenge."""

import asyncio
from datetime import timedelta

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.daily.days import DAILY, Day, Days, daily_code
from klondike_server.daily.mirror import daily_mirror
from klondike_server.daily.mirrors import DailyMirrors
from klondike_server.daily.results import DailyResults
from klondike_server.games.counting import note_on_deal, note_on_result
from klondike_server.games.result import Result
from klondike_server.games.standings import standing
from klondike_server.games.stored import ATTEMPT_MS
from klondike_server.heats.attempts import Attempts
from klondike_server.play.presence import RoomNotFoundError, Visitor, ok
from klondike_server.records import queries
from klondike_server.records.boards import Leaderboard
from klondike_server.records.leaderboards import Leaderboards
from klondike_server.runtime.phrases import minutes_and_seconds
from klondike_server.runtime.refusal import RefusedError
from klondike_server.wiring.services import Services
from klondike_words import Lines, Plural, Sentences, Text


class DailyHandlers:
    def __init__(
        self,
        services: Services,
        days: Days,
        results: DailyResults,
        mirrors: DailyMirrors,
        attempts: Attempts,
        leaderboards: Leaderboards,
    ) -> None:
        self._database = services.database
        self._storage = services.storage
        self._site_name = services.site_name
        self._clock = services.clock
        self._uptime = services.uptime
        self._leaderboards = leaderboards
        self._days = days
        self._attempts = attempts
        self._results = results
        self._mirrors = mirrors

    async def join(self, visitor: Visitor, request: requests.Join) -> dicts.RoomSnapshot:
        day = await self._days.read(request.code)
        if day is None:
            raise RoomNotFoundError
        return await self._mirrors.enter(visitor, day, spectate=request.spectate)

    async def join_daily(self, visitor: Visitor, request: requests.JoinDaily) -> dicts.RoomSnapshot:
        day = await self._days.today(request.draw)
        if self._clock.now() < self._uptime.extend(day.opens_at, day.opens_at + ATTEMPT_MS):
            yesterday = daily_code(day.date - timedelta(days=1), request.draw)
            if await self._attempts.open_game(visitor.player.id, yesterday):
                day = await self._days.read(yesterday) or day
        return await self._mirrors.enter(visitor, day)

    async def start(self, visitor: Visitor, _: requests.Start) -> dicts.Ok:
        mirror = daily_mirror(visitor)
        await self._mirrors.check(mirror)
        if self._clock.now() >= mirror.day.closes_at:
            raise RefusedError(ErrorCode.WRONG_PHASE, Text("That day is over. Join today's daily."))
        await self._storage.admit(visitor.connection.address)
        game = await self._attempts.begin(visitor.player, mirror.heat, DAILY, self._clock.now())
        if game is None and visitor.game is None:  # perhaps a start was stored, and only its answer lost
            game = await self._attempts.load(visitor.player.id, mirror.code)
        if game is None or visitor.mirror is not mirror:
            raise RefusedError(ErrorCode.WRONG_PHASE, Text("You have had your one attempt at this daily."))
        visitor.game = game
        mirror.leaders.note(game)
        asyncio.get_running_loop().call_soon(visitor.send, mirror.dealt_event(visitor, game))
        return ok()

    async def leave(self, visitor: Visitor, _: requests.Leave) -> dicts.Ok:
        await daily_mirror(visitor).give_up(visitor)
        return ok()

    async def daily(self, visitor: Visitor, request: requests.AskDaily) -> dicts.Daily:
        player, today = visitor.player, await self._days.today(request.draw)
        day = (request.date and await self._days.read(daily_code(request.date, request.draw))) or today
        streak, best_streak = await self._database.read(queries.streaks, player.id, today.date)
        attempt = share = None
        is_revealed = day.deal.is_revealed(self._uptime)
        note = note_on_deal(day.deal)
        if found := await self._results.attempt_of(player.id, day.code):
            game, progress = found.game, found.progress
            attempt = standing(player, game.id, await self._results.place_of(found), progress)
            if progress.status != "playing":
                streak_then, _ = await self._database.read(queries.streaks, player.id, day.date)
                share = _share_text(self._site_name, day, found, streak_then)
            note = note_on_result(found)
        board = Leaderboard.of("daily", request.draw, player.bot, day.date)
        return {
            "type": "daily",
            "date": str(day.date),
            "draw": request.draw,
            "code": day.code,
            "difficulty": day.difficulty,
            "today": str(today.date),
            "next_at": today.closes_at,
            "revealed": is_revealed,
            "seed": day.deal.seed if is_revealed else None,
            "players": (await self._leaderboards.page(board, 0, 0)).total,
            "streak": streak,
            "best_streak": best_streak,
            "attempt": attempt,
            "share": share,
            "ranked": found.is_ranked if found else True,
            "ranked_note": note,
        }

    async def archive(self, visitor: Visitor, request: requests.AskArchive) -> dicts.Archive:
        days, total = await self._days.archive(request.draw, request.offset, request.limit)
        return {
            "type": "archive",
            "days": [{"date": str(day.date), "draw": request.draw, "seed": day.deal.seed} for day in days],
            "total": total,
        }


def _share_text(site_name: str, day: Day, result: Result, streak: int) -> Text:
    """Say how it went, and nothing about the cards. ``streak`` is as it stood on that day."""
    progress = result.progress
    filled = progress.foundation * 10 // 52
    if progress.time_ms is None:
        outcome = Text("{cards}/52 cards", cards=progress.foundation)
    else:
        time = minutes_and_seconds(progress.time_ms)
        outcome = Plural(
            "won in {time}, {count} move", "won in {time}, {count} moves", progress.moves, time=time
        )
    if result.struck:
        outcome = Text("{result} (struck, unranked)", result=outcome)
    elif not result.is_ranked:
        outcome = Text("{result} (awaiting review)", result=outcome)
    return Lines(
        Text(
            "{site} daily {date}, draw {draw}", site=site_name, date=str(day.date), draw=day.deal.rules.draw
        ),
        Sentences("🟩" * filled + "⬜" * (10 - filled), outcome),
        Plural("🔥 {count}-day streak", "🔥 {count}-day streak", streak) if streak > 1 else None,
    )
