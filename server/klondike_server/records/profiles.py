"""A player's record, and their replays."""

import asyncio
from collections.abc import Iterator

from klondike_engine import commitment
from klondike_engine.moves import FINISH
from klondike_protocol import dicts, requests
from klondike_protocol.limits import PAGE_SIZE
from klondike_server.games.counting import note_on_result
from klondike_server.games.log import LoggedMove
from klondike_server.games.standings import standing
from klondike_server.games.views import deck_view, rules_view, seed_view
from klondike_server.play.presence import Visitor
from klondike_server.players.player import StoredPlayer
from klondike_server.records import history, keys
from klondike_server.records.leaderboards import Leaderboard, Leaderboards
from klondike_server.records.ratings import Ratings
from klondike_server.records.streaks import streaks_of
from klondike_server.wiring.feature import DataItems
from klondike_server.wiring.services import Services


class Profiles:
    def __init__(self, services: Services, leaderboards: Leaderboards, ratings: Ratings) -> None:
        self._store = services.store
        self._clock = services.clock
        self._calendar = services.calendar
        self._players = services.players
        self._games = services.games
        self._features = services.features
        self._leaderboards = leaderboards
        self._ratings = ratings

    async def profile(self, visitor: Visitor, request: requests.AskProfile) -> dicts.Profile:
        return await self.profile_of(await self._players.named(request.player or visitor.player.id))

    async def rating_history(
        self, visitor: Visitor, request: requests.AskRatingHistory
    ) -> dicts.RatingHistory:
        stored = await self._players.named(request.player or visitor.player.id)
        return {
            "type": "rating_history",
            "steps": await self._ratings.history(stored, request.draw, PAGE_SIZE),
        }

    async def history(self, visitor: Visitor, request: requests.AskHistory) -> dicts.History:
        stored = await self._players.named(request.player or visitor.player.id)
        game_ids, total = await history.newest(self._store, stored.player.id, request.offset + request.limit)
        games = await asyncio.gather(*map(self._recent_game, game_ids[request.offset :]))
        return {
            "type": "history",
            "games": [game for game in games if game],
            "offset": request.offset,
            "total": total,
        }

    async def profile_of(self, stored: StoredPlayer) -> dicts.Profile:
        streak, best_streak = await streaks_of(self._store, stored.player.id, self._calendar.today())
        game_ids = reversed(await self._store.read_log(keys.recent(stored.player.id)))
        recent = await asyncio.gather(*(self._recent_game(game_id.decode()) for game_id in game_ids))
        return {
            "type": "profile",
            "player": stored.player.view(),
            "games": stored.games,
            "wins": stored.wins,
            "streak": streak,
            "best_streak": best_streak,
            "draws": [await self._record_at(draw, stored) for draw in (1, 3)],
            "recent": [game for game in recent if game],
        }

    async def _record_at(self, draw: int, stored: StoredPlayer) -> dicts.DrawRecord:
        best = await self._leaderboards.best(
            Leaderboard("fastest", draw, stored.player.bot), stored.player.id
        )
        skill = stored.skills.get(str(draw))
        return {
            "draw": draw,
            "best_time_ms": int(best[1]) if best else None,
            "best_game": best[0] if best else None,
            "rating": skill.rating if skill else None,
            "races": skill.races if skill else 0,
            "provisional": skill.is_provisional if skill else True,
        }

    async def _recent_game(self, game_id: str) -> dicts.RecentGame | None:
        found = await self._games.summary(game_id)
        if found is None:
            return None
        game, progress = found
        if (status := progress.status) == "waiting" or status == "playing":
            return None
        return {
            "game": game_id,
            "starts_at": game.starts_at,
            "rules": rules_view(game.deal.rules),
            "date": game.deal.date,
            "status": status,
            "place": game.place,
            "foundation": progress.foundation,
            "time_ms": progress.time_ms,
            "score": progress.score,
            "held": bool(progress.held),
            "ranked": game.is_ranked(progress),
            "ranked_note": note_on_result(game, progress),
            "rating_change": game.rating_change,
            "has_replay": game.deal.is_revealed(self._clock.now()),
        }

    async def all_games(self, player_id: str, after: str) -> DataItems:
        for at, game_id in await history.games_of(self._store, player_id):
            if (position := f"{at:015}-{game_id}") > after and (game := await self._recent_game(game_id)):
                yield (
                    position,
                    {**game, "replay": await self._replay_of(game_id) if game["has_replay"] else None},
                )

    async def replay(self, visitor: Visitor, request: requests.AskReplay) -> dicts.Replay:
        return await self._replay_of(request.game)

    async def _replay_of(self, game_id: str) -> dicts.Replay:
        past = await self._games.revealed(game_id)
        game, deal = past.stored, past.stored.deal
        place = await self._features.origins[game.origin].place_of(game, past.progress)
        return {
            "type": "replay",
            "game": game.id,
            "seed": seed_view(deal.seed),
            "deck": deck_view(deal.seed),
            "commitment": commitment(deal.seed),
            "rules": rules_view(deal.rules),
            "starts_at": game.starts_at,
            "date": deal.date,
            "ranked": game.is_ranked(past.progress),
            "ranked_note": note_on_result(game, past.progress),
            "moves": [move for logged in past.log for move in _replay_moves(logged)],
            "result": standing(past.player, game.id, place, past.progress),
        }


def _replay_moves(logged: LoggedMove) -> Iterator[dicts.ReplayMove]:
    for move in logged.played:
        shown: dicts.ReplayMove = {"move": move.text, "at_ms": logged.at_ms}
        yield {**shown, "auto": True} if logged.asked is FINISH else shown
