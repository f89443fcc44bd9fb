"""The requests about the daily challenge."""

from datetime import timedelta

from klondike_protocol import requests
from klondike_server.daily.days import Day, Days, daily_code
from klondike_server.daily.mirrors import DailyMirrors
from klondike_server.games.progress import Progress
from klondike_server.games.reader import GameReader
from klondike_server.games.standings import standing
from klondike_server.play.visitor import Message, Routes, Visitor
from klondike_server.records.leaderboards import Leaderboard, Leaderboards
from klondike_server.records.profiles import Profiles
from klondike_server.runtime import keys
from klondike_server.runtime.calendar import Calendar
from klondike_server.store import Store


class DailyHandlers:
    def __init__(
        self,
        store: Store,
        calendar: Calendar,
        days: Days,
        hub: DailyMirrors,
        archive: GameReader,
        boards: Leaderboards,
        profiles: Profiles,
    ) -> None:
        self._store = store
        self._calendar = calendar
        self._days = days
        self._mirrors = hub
        self._games = archive
        self._boards = boards
        self._profiles = profiles

    def routes(self) -> Routes:
        return {
            requests.JoinDaily: self.join_daily,
            requests.AskDaily: self.daily,
            requests.AskArchive: self.archive,
        }

    async def open_games(self, player_id: str) -> list[Message]:
        today = self._calendar.today()
        codes = [daily_code(day, draw) for day in (today, today - timedelta(days=1)) for draw in (1, 3)]
        attempts = await self._store.get_many(keys.attempt(player_id, code) for code in codes)
        tried = [code for code, attempt in zip(codes, attempts, strict=True) if attempt]
        return [game for code in tried if (game := await self._mirrors.open_game(player_id, code))]

    async def join_daily(self, visitor: Visitor, request: requests.JoinDaily) -> Message:
        return await self._mirrors.enter(
            visitor, await self._mirrors.day_for(visitor.player.id, request.draw)
        )

    async def daily(self, visitor: Visitor, request: requests.AskDaily) -> Message:
        player, today = visitor.player, await self._days.today(request.draw)
        day = (request.date and await self._days.read(daily_code(request.date, request.draw))) or today
        board = Leaderboard.of("daily", request.draw, player.bot, day.date)
        streak, best_streak = await self._profiles.streaks_of(player.id)
        game_id = await self._store.get(keys.attempt(player.id, day.code))
        found = await self._games.summary(game_id.decode()) if game_id else None
        attempt = share = None
        if found:
            game, progress = found
            attempt = standing(player, game.id, await self._boards.place_of(board, progress.merit), progress)
            share = None if progress.status == "playing" else _share_text(day, progress, streak)
        return {
            "type": "daily",
            "date": day.date,
            "draw": request.draw,
            "code": day.code,
            "next_at": today.closes_at,
            "players": await self._boards.size(board),
            "streak": streak,
            "best_streak": best_streak,
            "attempt": attempt,
            "share": share,
        }

    async def archive(self, visitor: Visitor, request: requests.AskArchive) -> Message:
        days, total = await self._days.archive(request.draw, request.offset, request.limit)
        listed = [{"date": day.date, "draw": request.draw, "seed": day.deal.seed} for day in days]
        return {"type": "archive", "days": listed, "total": total}


def _share_text(day: Day, progress: Progress, streak: int) -> str:
    """Say how it went, and nothing about the cards."""
    filled = progress.foundation * 10 // 52
    if progress.time_ms is None:
        outcome = f"{progress.foundation}/52 cards"
    else:
        minutes, seconds = divmod(progress.time_ms // 1000, 60)
        outcome = f"won in {minutes}:{seconds:02}, {progress.moves} moves"
    lines = [
        f"Klondike Race daily {day.date}, draw {day.deal.rules.draw}",
        f"{'🟩' * filled}{'⬜' * (10 - filled)} {outcome}",
    ]
    return "\n".join(lines + [f"🔥 {streak}-day streak"] * (streak > 1))
