"""The room of a heat, on one node.

What a listener hears does not grow with the crowd: one list of leaders a beat at most, and a few finishes.
"""

import asyncio
import secrets
from abc import abstractmethod
from collections.abc import AsyncIterator, Sequence
from functools import partial

from klondike_protocol import dicts, requests
from klondike_server.games import keys as game_keys
from klondike_server.games.cached import CachedGame
from klondike_server.games.progress import Progress
from klondike_server.heats.attempts import Attempts
from klondike_server.heats.heat import Heat
from klondike_server.heats.leaders import Leaders
from klondike_server.heats.news import Claim, Ending, HeatNews
from klondike_server.play.presence import Mirror, Visitor
from klondike_server.play.standings_feed import Delivery, StandingsFeed, send_room
from klondike_server.runtime import documents, jobs
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services

FINISHES_A_BEAT = 3
_LISTENERS_AT_ONCE = 50


async def in_batches(visitors: Sequence[Visitor]) -> AsyncIterator[Sequence[Visitor]]:
    """Yield a few at a time: telling thousands at once would hold up every move."""
    for first in range(0, len(visitors), _LISTENERS_AT_ONCE):
        yield visitors[first : first + _LISTENERS_AT_ONCE]
        await asyncio.sleep(0)


class HeatMirror(Mirror):
    def __init__(self, heat: Heat, services: Services, attempts: Attempts) -> None:
        super().__init__(heat.code)
        self.leaders = Leaders(heat, services)
        self._services = services
        self._store = services.store
        self._clock = services.clock
        self._attempts = attempts
        self._feed = StandingsFeed()
        #: Those who have not been sent the present leaders.
        self._owed: list[Visitor] = []
        self._finishes_left = FINISHES_A_BEAT

    @abstractmethod
    def room_view(self) -> dicts.Room: ...

    @property
    def heat(self) -> Heat:
        return self.leaders.heat

    @property
    def race_number(self) -> int:
        return self.heat.number or 1

    @property
    def is_idle(self) -> bool:
        return super().is_idle and not self.leaders.has_moved  # the last moves must reach the ranking

    async def start(self) -> None:
        await self.leaders.update()

    # Visitors

    async def enter(self, visitor: Visitor, *, spectate: bool) -> None:
        visit, game, loaded_for = "", None, None
        if not spectate:
            # Visits sort by time, so every node picks the same one as the newest.
            visit = f"{await self._store.now() + self._clock.lead_ms:020.3f}{secrets.token_hex(4)}"
            if visitor.mirror is self and visitor.visit:
                visitor.visit = visit
            await self._store.commit([HeatNews(claim=Claim(visitor.player.id, visit)).publish(self.code)])
            while loaded_for is not self.heat:  # the room may go on to another meanwhile
                loaded_for = self.heat
                game = await self._attempts.load(visitor.player.id, loaded_for.name)
        visitor.depart()
        self.admit(visitor, visit, game)

    async def give_up(self, visitor: Visitor) -> None:
        game = visitor.game
        if game and game.progress.status == "playing" and not game.is_overdue(visitor.arrived_at):
            await self._services.referee.resign(visitor, requests.Resign(type="resign"))
        visitor.depart()

    def depart(self, visitor: Visitor) -> None:
        self.release(visitor)

    def snapshot_for(self, visitor: Visitor, room: dicts.Room | None = None) -> dicts.RoomSnapshot:
        return {
            "type": "room",
            "code": self.code,
            "race": self.race_number,
            "room": room or self.room_view(),
            "standings": self.leaders.rows,
            "game": visitor.game_view(),
        }

    def show_anew(self, visitor: Visitor) -> None:
        send_room(visitor, self.snapshot_for(visitor), {})

    # What a game needs of its mirror

    def ops_for(self, game: CachedGame, progress: Progress) -> list[Op]:
        if progress.status == "playing":
            return []
        return [jobs.schedule(game.id[:2], self._clock.now() + jobs.BACKSTOP_MS, "attempt", game.id)]

    def progressed(self, visitor: Visitor, game: CachedGame) -> None:
        if game.progress.status != "playing":
            visitor.afterwards = partial(self._conclude, visitor, game)
        elif visitor.game is game:  # else it is of the heat before
            self.leaders.note(game)

    async def _conclude(self, visitor: Visitor, game: CachedGame) -> None:
        if game.progress.status == "resigned" and visitor.game is game:  # its reply has no game
            self.show_anew(visitor)
        await self._services.background.wait_briefly(self._count(game.id))

    async def _count(self, game_id: str) -> None:
        await self._attempts.conclude(game_id)
        await self._store.commit([jobs.cancel(game_id[:2], "attempt", game_id)])

    async def refresh(self) -> None:
        """Such a game has no gate, so there is nothing to catch up with but the game itself."""

    # News

    def hear(self, news: bytes) -> None:
        heard = documents.decode(HeatNews, news)
        if heard.claim:
            visitor = self.visitors.get(heard.claim.player_id)
            if visitor and visitor.visit < heard.claim.visit:
                self.put_out(visitor, "replaced")
            return
        self.leaders.is_stale = True
        if heard.ending and heard.ending.heat == self.heat.number:
            self._hear_ending(heard.ending)

    def _hear_ending(self, ending: Ending) -> None:
        own = self.visitors.get(ending.player.id)
        if own:
            self._correct(own, ending.progress)
        if ending.progress.status == "won":
            events = self.finish_events(ending.player, ending.place, ending.progress)
            if ending.is_listed:
                self._finishes_left -= 1
            for event in events:
                if ending.is_listed and self._finishes_left >= 0:
                    self.broadcast(event)
                elif own:
                    own.send(event)

    def _correct(self, visitor: Visitor, progress: Progress) -> None:
        if visitor.game and progress.status != "playing" and progress.is_newer_than(visitor.game.progress):
            visitor.game.learn(progress)
            self.show_anew(visitor)

    def missed_news(self) -> None:
        self.leaders.is_stale = True

    async def beat(self) -> None:
        """Pass this node's progress on, and tell its listeners of everyone's."""
        self._finishes_left = FINISHES_A_BEAT
        await self.leaders.pass_on()
        if await self.leaders.update():
            self._owed = self.listeners()
        await self._spread()
        await self.check_overdue()

    async def check_overdue(self, *, is_over: bool = False) -> None:
        """Tell those whose time is up, in case the news of it was lost. A heat can be over before that."""
        now = self._clock.now()
        overdue = [
            each
            for each in self.visitors.values()
            if each.game and each.game.progress.status == "playing" and (is_over or each.game.is_overdue(now))
        ]
        async for few in in_batches(overdue):
            games = {each: each.game for each in few if each.game}
            stored = await self._store.get_many(game_keys.progress(game.id) for game in games.values())
            for (visitor, game), progress in zip(games.items(), stored, strict=True):
                if progress and visitor.game is game:
                    self._correct(visitor, Progress.decode(progress))

    async def _spread(self) -> None:
        owed, self._owed, leaders = self._owed, [], self.leaders
        event = dicts.Standings(
            type="standings",
            code=self.code,
            race=self.race_number,
            standings=leaders.rows,
            total=leaders.total,
        )
        offer = Delivery(self._feed, event).offer
        async for few in in_batches(owed):
            if self.leaders is leaders:
                self._owed += [each for each in few if each.mirror is self and not offer(each)]
