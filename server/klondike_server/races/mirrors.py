"""The rooms that this node mirrors: entering them, and keeping them true to who is connected."""

import asyncio
import secrets
from collections import Counter
from functools import partial

from klondike_protocol.limits import CHAT_HISTORY
from klondike_server.games.cached import CachedGame
from klondike_server.play.referee import Referee
from klondike_server.play.visitor import Message, Visitor
from klondike_server.races.mirror import RaceMirror, Surroundings
from klondike_server.races.news import RaceNews
from klondike_server.races.room import Room
from klondike_server.races.rooms import new_game_id
from klondike_server.runtime import keys
from klondike_server.runtime.heartbeats import Heartbeats
from klondike_server.store import Store


class RaceMirrors:
    def __init__(self, store: Store, heartbeats: Heartbeats, referee: Referee, around: Surroundings) -> None:
        self._store = store
        self._heartbeats = heartbeats
        self._referee = referee
        self._around = around
        self.live: dict[str, RaceMirror] = {}
        self._subscriptions: dict[str, asyncio.Future[None]] = {}
        self._entering: Counter[str] = Counter()
        around.rooms.on_change = self._on_change

    async def enter(self, visitor: Visitor, code: str, *, spectate: bool = False) -> Message:
        """Seat a visitor and return their snapshot. If that fails, they stay where they were."""
        self._entering[code] += 1
        try:
            live = await self._mirror(code)
            await (self._spectate if spectate else self._seat)(live, visitor)
        finally:
            self._entering -= Counter([code])
        chat = [line.view() for line in live.chat[-CHAT_HISTORY:]]
        return live.snapshot() | {"game": visitor.game_view(), "chat": chat}

    async def _spectate(self, live: RaceMirror, visitor: Visitor) -> None:
        await self._around.rooms.change(
            live.code, lambda room: room.listen(visitor.player.id, self._around.node_id)
        )
        await live.refresh()
        visitor.depart()
        live.admit(visitor, "", None)

    async def _seat(self, live: RaceMirror, visitor: Visitor) -> None:
        player, visit, node_id = visitor.player, secrets.token_hex(6), self._around.node_id
        if visitor.mirror is live and visitor.visit:
            visit = visitor.visit  # a resync, which nobody else needs to hear of
        try:
            await self._around.rooms.change(
                live.code, lambda room: room.seat(player, visit, node_id, new_game_id(live.code))
            )
            await live.refresh()
            game = await self._load_game(live, player.id)
        except BaseException:
            if visit != visitor.visit:
                live.mark_away(player.id, visit)
            raise
        if visitor.mirror is live:
            live.release(visitor)
        visitor.depart()
        live.admit(visitor, visit, game)

    async def _load_game(self, live: RaceMirror, player_id: str) -> CachedGame | None:
        while game := live.game_for(player_id):
            await self._referee.load(game)
            race, entry = live.room.race, live.room.entry_of(player_id)
            if race and entry and entry.game == game.id:  # else a new race began meanwhile
                game.ends_at = race.ends_at
                game.learn(live.progress[game.id])
                break
        return game

    async def _mirror(self, code: str) -> RaceMirror:
        if code not in self.live:
            room = await self._around.rooms.read(code)
            if code not in self.live:
                self.live[code] = live = RaceMirror(room, self._around)
                self._subscriptions[code] = asyncio.ensure_future(
                    self._store.subscribe(keys.news(code), live)
                )
        live = self.live[code]
        try:
            await asyncio.shield(self._subscriptions[code])
        except Exception:
            if self.live.get(code) is live:
                self._drop(code)
            raise
        return live

    def _drop(self, code: str) -> None:
        self.live.pop(code).close()
        del self._subscriptions[code]
        self._store.unsubscribe(keys.news(code))

    def _on_change(self, code: str, news: RaceNews | None) -> None:
        if live := self.live.get(code):
            if news:
                live.apply_soon(news)
            else:
                live.missed_news()

    async def sweep(self) -> None:
        """Drop the mirrors that nobody uses, and correct who is away where a node died or stalled."""
        for code, live in list(self.live.items()):
            if live.is_empty and code not in self._entering:
                self._drop(code)
        shared = [live for live in self.live.values() if live.room.shared]
        nodes = {seat.node for live in shared for seat in live.room.seats.values() if seat.away_since is None}
        dead = await self._heartbeats.dead_among(nodes - {self._around.node_id})
        for live in shared:
            for player_id, seat in live.room.seats.items():
                visitor = live.visitors.get(player_id)
                if seat.away_since is None and seat.node in dead:
                    live.mark_away(player_id, seat.visit)
                elif seat.away_since is not None and visitor:
                    edit = partial(Room.set_away, player_id=player_id, visit=visitor.visit, since=None)
                    await self._around.rooms.tend(live.code, edit)

    def close(self) -> None:
        for code in list(self.live):
            self._drop(code)
