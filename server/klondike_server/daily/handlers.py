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
from klondike_server.games.progress import Progress
from klondike_server.games.standings import standing
from klondike_server.games.stored import StoredGame
from klondike_server.heats.attempts import Attempts
from klondike_server.heats.heat import ATTEMPT_MS
from klondike_server.play.presence import RoomNotFoundError, Visitor, ok
from klondike_server.records.leaderboards import Leaderboard, Leaderboards
from klondike_server.records.streaks import streaks_of
from klondike_server.runtime.phrases import minutes_and_seconds
from klondike_server.runtime.refusal import RefusedError
from klondike_server.wiring.services import Services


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
        self._store = services.store
        self._clock = services.clock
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
        if self._clock.now() < day.opens_at + ATTEMPT_MS:
            yesterday = daily_code(day.date - timedelta(days=1), request.draw)
            if await self._attempts.open_game(visitor.player.id, yesterday):
                day = await self._days.read(yesterday) or day
        return await self._mirrors.enter(visitor, day)

    async def start(self, visitor: Visitor, _: requests.Start) -> dicts.Ok:
        mirror = daily_mirror(visitor)
        await self._mirrors.check(mirror)
        if self._clock.now() >= mirror.day.closes_at:
            raise RefusedError(ErrorCode.WRONG_PHASE, "That day is over. Join today's daily.")
        game = await self._attempts.begin(visitor.player, mirror.heat, DAILY, self._clock.now())
        if game is None and visitor.game is None:  # perhaps a start was stored, and only its answer lost
            game = await self._attempts.load(visitor.player.id, mirror.code)
        if game is None or visitor.mirror is not mirror:
            raise RefusedError(ErrorCode.WRONG_PHASE, "You have had your one attempt at this daily.")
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
        streak, best_streak = await streaks_of(self._store, player.id, today.date)
        attempt = share = None
        is_revealed = day.deal.is_revealed(self._clock.now())
        note = note_on_deal(day.deal)
        if found := await self._attempts.read(player.id, day.code):
            game, progress = found
            attempt = standing(player, game.id, await self._results.place_of(game, progress), progress)
            share = None if progress.status == "playing" else _share_text(day, game, progress, streak)
            note = note_on_result(game, progress)
        return {
            "type": "daily",
            "date": str(day.date),
            "draw": request.draw,
            "code": day.code,
            "today": str(today.date),
            "next_at": today.closes_at,
            "revealed": is_revealed,
            "seed": day.deal.seed if is_revealed else None,
            "players": await self._leaderboards.size(
                Leaderboard.of("daily", request.draw, player.bot, day.date)
            ),
            "streak": streak,
            "best_streak": best_streak,
            "attempt": attempt,
            "share": share,
            "ranked": found[0].is_ranked(found[1]) if found else True,
            "ranked_note": note,
        }

    async def archive(self, visitor: Visitor, request: requests.AskArchive) -> dicts.Archive:
        days, total = await self._days.archive(request.draw, request.offset, request.limit)
        return {
            "type": "archive",
            "days": [{"date": str(day.date), "draw": request.draw, "seed": day.deal.seed} for day in days],
            "total": total,
        }


def _share_text(day: Day, game: StoredGame, progress: Progress, streak: int) -> str:
    """Say how it went, and nothing about the cards."""
    filled = progress.foundation * 10 // 52
    if progress.time_ms is None:
        outcome = f"{progress.foundation}/52 cards"
    else:
        outcome = f"won in {minutes_and_seconds(progress.time_ms)}, {progress.moves} moves"
    if not game.is_ranked(progress):
        outcome += " (struck, unranked)" if game.struck else " (held, unranked)"
    lines = [
        f"Klondike Race daily {day.date}, draw {day.deal.rules.draw}",
        f"{'🟩' * filled}{'⬜' * (10 - filled)} {outcome}",
    ]
    if streak > 1:
        lines.append(f"🔥 {streak}-day streak")
    return "\n".join(lines)
