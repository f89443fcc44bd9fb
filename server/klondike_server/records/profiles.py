"""A player's record, and their replays."""

import asyncio
from collections.abc import Iterator
from datetime import date
from typing import Literal, cast

import sqlalchemy as sa

from klondike_engine import commitment
from klondike_engine.moves import FINISH
from klondike_protocol import dicts, requests
from klondike_protocol.limits import PAGE_SIZE
from klondike_server.games.counting import note_on_result
from klondike_server.games.games import PastGame, logs_of
from klondike_server.games.log import LoggedMove
from klondike_server.games.result import Result
from klondike_server.games.standings import standing
from klondike_server.games.views import deck_view, rules_view, seed_view
from klondike_server.play.presence import Visitor
from klondike_server.players.player import Player, StoredPlayer
from klondike_server.records import queries
from klondike_server.records.boards import Leaderboard
from klondike_server.records.rating_model import Skill
from klondike_server.runtime.uptime import Uptime
from klondike_server.wiring.feature import DataItems
from klondike_server.wiring.services import Services

RECENT_GAMES = 20
_READ_AT_ONCE = 20


class Profiles:
    def __init__(self, services: Services) -> None:
        self._database = services.database
        self._uptime = services.uptime
        self._calendar = services.calendar
        self._players = services.players
        self._games = services.games
        self._features = services.features

    async def profile(self, visitor: Visitor, request: requests.AskProfile) -> dicts.Profile:
        return await self.profile_of(await self._players.named(request.player or visitor.player.id))

    async def rating_history(
        self, visitor: Visitor, request: requests.AskRatingHistory
    ) -> dicts.RatingHistory:
        player = (await self._players.named(request.player or visitor.player.id)).player
        steps = await self._database.read(queries.rating_steps, player.id, request.draw, PAGE_SIZE)
        return {"type": "rating_history", "steps": steps}

    async def history(self, visitor: Visitor, request: requests.AskHistory) -> dicts.History:
        player = (await self._players.named(request.player or visitor.player.id)).player

        def read(db: sa.Connection) -> dicts.History:
            found = queries.history(db, player.id, request.offset, request.limit, request.before)
            return {
                "type": "history",
                "games": [_summary(result, self._uptime) for result in found],
                "offset": request.offset,
                "total": len(found) if request.before else queries.games_listed(db, player.id),
            }

        return await self._database.read(read)

    async def profile_of(self, stored: StoredPlayer) -> dicts.Profile:
        return await self._database.read(_profile, stored.player, self._calendar.today(), self._uptime)

    async def all_games(self, player_id: str, before: str) -> DataItems:
        """Yield a player's games, newest first, each with its replay if that is revealed and kept."""
        player = (await self._players.existing(player_id)).player
        while few := await self._database.read(queries.history, player_id, 0, _READ_AT_ONCE, before or None):
            logs = await self._database.read(logs_of, [result.game.id for result in few])
            for result in few:
                summary, before, replay = _summary(result, self._uptime), result.game.id, None
                if summary["has_replay"] and before in logs:
                    replay = await self._replay_of(PastGame.of(result, player, logs[before]))
                yield before, {**summary, "replay": replay}
                await asyncio.sleep(0)

    async def rivals(self, player_id: str, after: str) -> DataItems:
        for rival_id, tally in sorted((await self._database.read(queries.rivalries, player_id)).items()):
            if rival_id > after:
                yield rival_id, {"rival": rival_id, "record": dict(tally)}

    async def replay(self, visitor: Visitor, request: requests.AskReplay) -> dicts.Replay:
        return await self._replay_of(await self._games.revealed(request.game))

    async def _replay_of(self, past: PastGame) -> dicts.Replay:
        result, game, deal = past.result, past.stored, past.stored.deal
        place = await self._features.origins[game.origin].place_of(result)
        return {
            "type": "replay",
            "game": game.id,
            "seed": seed_view(deal.seed),
            "deck": deck_view(deal.seed),
            "commitment": commitment(deal.seed),
            "rules": rules_view(deal.rules),
            "starts_at": game.starts_at,
            "date": deal.date,
            "ranked": result.is_ranked,
            "ranked_note": note_on_result(result),
            "moves": [move for logged in past.log for move in _replay_moves(logged)],
            "result": standing(past.player, game.id, place, result.progress),
        }


def _profile(db: sa.Connection, player: Player, today: date, uptime: Uptime) -> dicts.Profile:
    games, wins = queries.games_and_wins(db, player.id)
    streak, best_streak = queries.streaks(db, player.id, today)
    skills = queries.skills(db, player.id)
    draws: list[dicts.DrawRecord] = []
    for draw in (1, 3):
        best_ms, best_game = queries.best_on(db, Leaderboard("fastest", draw, player.bot), player.id)
        skill = skills.get(draw, Skill())
        draws.append(
            {
                "draw": draw,
                "best_time_ms": best_ms,
                "best_game": best_game,
                "rating": skill.rating if skill.races else None,
                "races": skill.races,
                "provisional": skill.is_provisional,
            }
        )
    return {
        "type": "profile",
        "player": player.view(),
        "games": games,
        "wins": wins,
        "streak": streak,
        "best_streak": best_streak,
        "draws": draws,
        "recent": [_summary(result, uptime) for result in queries.recent(db, player.id, RECENT_GAMES)],
    }


def _summary(result: Result, uptime: Uptime) -> dicts.RecentGame:
    game, progress = result.game, result.progress
    return {
        "game": game.id,
        "starts_at": game.starts_at,
        "rules": rules_view(game.deal.rules),
        "date": game.deal.date,
        "status": cast(Literal["won", "resigned", "timed_out"], progress.status),
        "place": result.place,
        "foundation": progress.foundation,
        "time_ms": progress.time_ms,
        "credit_ms": progress.credit_ms,
        "score": progress.score,
        "held": bool(progress.held),
        "ranked": result.is_ranked,
        "ranked_note": note_on_result(result),
        "rating_change": result.rating_change,
        "has_replay": result.has_replay and game.deal.is_revealed(uptime),
    }


def _replay_moves(logged: LoggedMove) -> Iterator[dicts.ReplayMove]:
    for number, move in enumerate(logged.played):
        shown: dicts.ReplayMove = {"move": move.text, "at_ms": logged.at_ms}
        if logged.credit_ms and number == 0:
            shown["credit_ms"] = logged.credit_ms
        yield {**shown, "auto": True} if logged.asked is FINISH else shown
