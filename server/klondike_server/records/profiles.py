"""A player's record, and their replays."""

import asyncio
from datetime import date

from klondike_engine import commitment
from klondike_engine.moves import FINISH
from klondike_protocol import requests
from klondike_protocol.errors import ErrorCode
from klondike_server.games.reader import GameReader
from klondike_server.games.standings import standing
from klondike_server.play.visitor import Message, Routes, Visitor
from klondike_server.players.players import Players, StoredPlayer
from klondike_server.races.rooms import Rooms
from klondike_server.records.leaderboards import Leaderboard, Leaderboards
from klondike_server.runtime import keys
from klondike_server.runtime.calendar import Calendar, streaks
from klondike_server.runtime.clock import Clock
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import Store


class Profiles:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        players: Players,
        archive: GameReader,
        boards: Leaderboards,
        calendar: Calendar,
        rooms: Rooms,
    ) -> None:
        self._store = store
        self._clock = clock
        self._players = players
        self._games = archive
        self._boards = boards
        self._calendar = calendar
        self._rooms = rooms

    def routes(self) -> Routes:
        return {requests.AskProfile: self.profile, requests.AskReplay: self.replay}

    async def streaks_of(self, player_id: str) -> tuple[int, int]:
        key = keys.days_won(player_id)
        won = await self._store.page(key, 0, await self._store.count(key))
        return streaks({int(ordinal) for _, ordinal in won}, self._calendar.today().toordinal())

    async def profile(self, visitor: Visitor, request: requests.AskProfile) -> Message:
        account = await self._players.read(request.player or visitor.player.id)
        if account is None:
            raise RefusedError(ErrorCode.NOT_FOUND, "No player has that id.")
        streak, best_streak = await self.streaks_of(account.player.id)
        game_ids = reversed(await self._store.read_log(keys.recent(account.player.id)))
        recent = await asyncio.gather(*(self._recent_game(game_id.decode()) for game_id in game_ids))
        return {
            "type": "profile",
            "player": account.player,
            "games": account.games,
            "wins": account.wins,
            "streak": streak,
            "best_streak": best_streak,
            "draws": [await self._record_at(draw, account) for draw in (1, 3)],
            "recent": [game for game in recent if game],
        }

    async def _record_at(self, draw: int, account: StoredPlayer) -> Message:
        best = await self._boards.best(Leaderboard.of("fastest", draw, account.player.bot), account.player.id)
        skill = account.skills.get(str(draw))
        return {
            "draw": draw,
            "best_time_ms": int(best[1]) if best else None,
            "best_game": best[0] if best else None,
            "rating": skill.rating if skill else None,
            "races": skill.races if skill else 0,
        }

    async def _recent_game(self, game_id: str) -> Message | None:
        found = await self._games.summary(game_id)
        if found is None:
            return None
        game, progress = found
        return {
            "game": game_id,
            "starts_at": game.starts_at,
            "rules": game.deal.rules,
            "date": game.deal.date,
            "status": progress.status,
            "place": game.place,
            "foundation": progress.foundation,
            "time_ms": progress.time_ms,
            "held": progress.held,
            "has_replay": game.deal.is_revealed(self._clock.now()),
        }

    async def replay(self, visitor: Visitor, request: requests.AskReplay) -> Message:
        game = await self._games.revealed(request.game)
        record, deal = game.record, game.record.deal
        account = await self._players.read(record.player.id)
        place = record.place or 1
        if deal.date:
            board = Leaderboard.of("daily", deal.rules.draw, record.player.bot, date.fromisoformat(deal.date))
            place = await self._boards.place_of(board, game.progress.merit)
        elif record.place is None:  # the race is still on, which a given seed allows
            race = (await self._rooms.read(record.code)).race
            if race and record.player.id in race.entries:
                place = race.places(await self._rooms.progress_in(race))[record.player.id]
        return {
            "type": "replay",
            "game": record.id,
            "seed": deal.seed,
            "commitment": commitment(deal.seed),
            "rules": deal.rules,
            "starts_at": record.starts_at,
            "date": deal.date,
            "moves": [
                {"move": move.text, "at_ms": entry.at_ms} | ({"auto": True} if entry.asked is FINISH else {})
                for entry in game.log
                for move in entry.played
            ],
            "result": standing(account.player if account else record.player, record.id, place, game.progress),
        }
