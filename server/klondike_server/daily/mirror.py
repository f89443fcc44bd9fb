"""A daily room on one node.

What a listener hears does not grow with the crowd: one list of leaders a beat at most, and a few
finishes. The games lie in their players' partitions, and moves reach the ranking in batches.
"""

import asyncio
from collections.abc import Awaitable
from functools import partial
from typing import cast

from klondike_engine import commitment
from klondike_protocol import dicts
from klondike_server.daily import keys
from klondike_server.daily.days import DAILY, Day
from klondike_server.daily.news import DailyNews, Ending
from klondike_server.games import keys as game_keys
from klondike_server.games.cached import CachedGame
from klondike_server.games.counting import note_on_deal
from klondike_server.games.progress import Progress
from klondike_server.games.standings import places, standing
from klondike_server.games.views import rules_view
from klondike_server.play.mirror import Mirror
from klondike_server.play.services import Services
from klondike_server.play.standings_feed import Delivery, StandingsFeed
from klondike_server.play.visitor import Visitor
from klondike_server.players.player import Player
from klondike_server.runtime import documents, jobs
from klondike_server.store import ops
from klondike_server.store.ops import Op

LEADERS = 50
FINISHES_A_BEAT = 3
_LISTENERS_AT_ONCE = 50


def daily_mirror(visitor: Visitor) -> "DailyMirror":
    """For the handler of a route that holds only in a daily room."""
    return cast(DailyMirror, visitor.require_mirror())


class DailyMirror(Mirror):
    origin = DAILY

    def __init__(self, day: Day, services: Services) -> None:
        super().__init__(day.code)
        self.day = day
        self.has_told_of_next_day = False
        self._services = services
        self._store = services.store
        self._clock = services.clock
        self._leaders: list[dicts.Standing] = []
        self._total = 0
        self._feed = StandingsFeed()
        #: Those who have not been sent the present leaders.
        self._owed: list[Visitor] = []
        #: The merit of each game played on this node, and which of them the ranking does not have yet.
        self._merits: dict[str, int] = {}
        self._unranked: set[str] = set()
        self._moved = False
        self._changed = True
        self._finishes_left = FINISHES_A_BEAT

    @property
    def race_number(self) -> int:
        return 1

    @property
    def is_idle(self) -> bool:
        return super().is_idle and not self._moved  # the last visitor's last moves must reach the ranking

    async def start(self) -> None:
        await self.update_leaders()

    def ops_for(self, game: CachedGame, progress: Progress) -> list[Op]:
        if progress.status == "playing":
            return []
        return [jobs.schedule(game.id[:2], self._clock.now() + jobs.BACKSTOP_MS, "attempt", game.id)]

    def progressed(self, visitor: Visitor, game: CachedGame) -> None:
        if game.progress.status == "playing":
            self.note(game)
        else:
            visitor.afterwards = partial(self._conclude, game.id)

    def note(self, game: CachedGame) -> None:
        self._moved = True
        if self._merits.get(game.id) != (merit := game.progress.merit):
            self._merits[game.id] = merit
            self._unranked.add(game.id)

    async def _conclude(self, game_id: str) -> None:
        await self._services.follow_result(game_id)
        await self._store.commit([jobs.cancel(game_id[:2], "attempt", game_id)])

    async def refresh(self) -> None:
        """A daily game has no gate, so there is nothing to catch up with but the game itself."""

    def depart(self, visitor: Visitor) -> None:
        self.release(visitor)

    def hear(self, news: bytes) -> None:
        heard = documents.decode(DailyNews, news)
        if heard.claim:
            visitor = self.visitors.get(heard.claim.player_id)
            if visitor and visitor.visit < heard.claim.visit:
                self.put_out(visitor, "replaced")
            return
        self._changed = True
        if heard.ending:
            self._hear_ending(heard.ending)

    def _hear_ending(self, ending: Ending) -> None:
        own = self.visitors.get(ending.player.id)
        if own:
            self._correct(own, ending.progress)
        if ending.progress.status == "won":
            events = self.finish_events(ending.player, ending.place, ending.progress)
            self._finishes_left -= ending.is_listed
            for event in events:
                if ending.is_listed and self._finishes_left >= 0:
                    self.broadcast(event)
                elif own:
                    own.send(event)

    def _correct(self, visitor: Visitor, progress: Progress) -> None:
        if visitor.game and progress.status != "playing" and progress.is_newer_than(visitor.game.progress):
            visitor.game.learn(progress)
            visitor.send(self.snapshot_for(visitor))

    def missed_news(self) -> None:
        self._changed = True

    async def beat(self) -> None:
        """Pass this node's progress on, and tell its listeners of everyone's."""
        self._finishes_left = FINISHES_A_BEAT
        if self._moved:
            unranked, self._unranked, self._moved = self._unranked, set(), False
            try:
                await asyncio.gather(*map(self._rank, unranked))
                await self._store.commit([DailyNews().publish(self.code)])
            except BaseException:
                self._unranked |= unranked
                self._moved = True
                raise
            self._changed = True
        await self.update_leaders()
        await self._spread()
        await self._check_overdue()

    def _rank(self, game_id: str) -> Awaitable[bool]:
        still_in_play = ops.expect(keys.ending_in(self.code, game_id), None)
        return self._store.commit(
            [still_in_play, ops.rank(keys.attempts(self.code), game_id, self._merits[game_id])]
        )

    async def _check_overdue(self) -> None:
        """Tell those whose hour is up, in case the news of it was lost."""
        now = self._clock.now()
        for visitor in list(self.visitors.values()):
            game = visitor.game
            is_overdue = game and game.progress.status == "playing" and now > (game.ends_at or now)
            if game and is_overdue and (stored := await self._store.get(game_keys.progress(game.id))):
                self._correct(visitor, Progress.decode(stored))

    async def update_leaders(self) -> None:
        if not self._changed:
            return
        self._changed = False
        key = keys.attempts(self.code)
        try:
            ranked, total = await self._store.page(key, 0, LEADERS), await self._store.count(key)
            found = await asyncio.gather(*(self._leader(game_id) for game_id, _ in ranked))
        except BaseException:
            self._changed = True
            raise
        games = sorted((game for game in found if game), key=lambda game: game[1].merit)
        leaders = [
            standing(player, game_id, place, progress)
            for (player, progress, game_id), place in zip(
                games, places([game[1].merit for game in games]), strict=True
            )
        ]
        if (leaders, total) != (self._leaders, self._total):
            self._leaders, self._total = leaders, total
            self._owed = self.listeners()

    async def _leader(self, game_id: str) -> tuple[Player, Progress, str] | None:
        found = await self._services.games.summary(game_id)
        stored = await self._services.players.read(found[0].player.id) if found else None
        return (stored.player, found[1], game_id) if found and stored and not found[1].held else None

    async def _spread(self) -> None:
        """Tell a few listeners at a time: thousands of long lists at once would hold up every move."""
        owed, self._owed = self._owed, []
        event = dicts.Standings(
            type="standings",
            code=self.code,
            race=self.race_number,
            standings=self._leaders,
            total=self._total,
        )
        offer = Delivery(self._feed, event).offer
        for first in range(0, len(owed), _LISTENERS_AT_ONCE):
            few = owed[first : first + _LISTENERS_AT_ONCE]
            self._owed += [each for each in few if each.mirror is self and not offer(each)]
            await asyncio.sleep(0)

    def snapshot_for(self, visitor: Visitor) -> dicts.RoomSnapshot:
        day = self.day
        is_revealed = day.deal.is_revealed(self._clock.now())
        room: dicts.Room = {
            "code": self.code,
            "kind": "daily",
            "race": 1,
            "phase": "finished" if is_revealed else "racing",
            "host": None,
            "rules": rules_view(day.deal.rules),
            "starts_at": day.opens_at,
            "ends_at": day.ends_at,
            "commitment": commitment(day.deal.seed),
            "seed": day.deal.seed if is_revealed else None,
            "hints": False,
            "ranked": True,
            "ranked_note": note_on_deal(day.deal),
            "settings": None,
            "date": str(day.date),
            "next_at": day.closes_at,
        }
        return {
            "type": "room",
            "code": self.code,
            "race": self.race_number,
            "room": room,
            "standings": self._leaders,
            "game": visitor.game_view(),
        }
