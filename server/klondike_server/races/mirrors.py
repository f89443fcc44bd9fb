"""The race rooms that this node mirrors: entering them, and keeping them true to who is connected."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager
from functools import partial

from klondike_protocol import dicts
from klondike_server.games.cached import CachedGame
from klondike_server.play.presence import RoomNotFoundError, Visitor, news_channel
from klondike_server.play.subscriptions import Subscriptions
from klondike_server.players.player import Player
from klondike_server.races.beat import StandingsBeat
from klondike_server.races.chat import Chats
from klondike_server.races.mirror import RaceMirror
from klondike_server.races.news import RaceNews
from klondike_server.races.room import Room
from klondike_server.races.rooms import Rooms, new_game_id
from klondike_server.wiring.services import Services

#: So many entering rooms within one heartbeat.
_CROWD = 100


class RaceMirrors:
    def __init__(self, services: Services, rooms: Rooms, chats: Chats) -> None:
        self._chats = chats
        self._services = services
        self._node_id = services.node_id
        self._rooms = rooms
        self._arrivals = 0
        self._beat = StandingsBeat()
        self._mirrors: Subscriptions[RaceMirror] = Subscriptions(services.store)
        rooms.on_change = self._on_change
        services.metrics.rooms.set_function(lambda: len(self._mirrors))

    def __iter__(self) -> Iterator[RaceMirror]:
        return iter(self._mirrors)

    async def enter(self, visitor: Visitor, code: str, *, spectate: bool = False) -> dicts.RoomSnapshot:
        """Seat a visitor and return their snapshot. If that fails, they stay where they were."""
        async with await self._hold(code) as mirror:
            if mirror.club:
                membership = await self._services.features.membership_of(mirror.club)
                membership.require(visitor.player.id, RoomNotFoundError(), to_play=not spectate)
            await (self._spectate if spectate else self._seat)(mirror, visitor)
        return {**mirror.snapshot(), "game": visitor.game_view(), "chat": mirror.chat_for(visitor)}

    async def bring_in(self, visitor: Visitor, code: str, still_wants: Callable[[], bool]) -> None:
        """Seat a visitor who has no request in hand, and so may go elsewhere meanwhile."""
        if not still_wants():
            return
        player = visitor.player
        async with await self._hold(code) as mirror:
            visit, game = await self._claim(mirror, player, None)
            if not still_wants():
                mirror.mark_away(player.id, visit)
                return
            visitor.depart()
            mirror.admit(visitor, visit, game)
        chat = mirror.chat_for(visitor)
        visitor.send(dicts.RoomSnapshot({**mirror.snapshot(), "game": visitor.game_view(), "chat": chat}))
        if game:
            visitor.send(mirror.dealt_event(visitor, game))

    async def _hold(self, code: str) -> AbstractAsyncContextManager[RaceMirror]:
        self._arrivals += 1
        candidate = self._mirrors.get(news_channel(code)) or RaceMirror(
            await self._rooms.read(code), self._services, self._rooms, self._chats, self._beat
        )
        return self._mirrors.hold(candidate)

    async def _spectate(self, mirror: RaceMirror, visitor: Visitor) -> None:
        await self._rooms.change(mirror.code, lambda room: room.listen(visitor.player.id, self._node_id))
        await mirror.refresh()
        visitor.depart()
        mirror.admit(visitor, "", None)

    async def _seat(self, mirror: RaceMirror, visitor: Visitor) -> None:
        # A resync keeps its visit, so that nobody else hears of it.
        present_visit = visitor.visit if visitor.mirror is mirror else None
        visit, game = await self._claim(mirror, visitor.player, present_visit)
        if visitor.mirror is mirror:
            mirror.release(visitor)
        visitor.depart()
        mirror.admit(visitor, visit, game)

    async def _claim(
        self, mirror: RaceMirror, player: Player, present_visit: str | None
    ) -> tuple[str, CachedGame | None]:
        visit = present_visit or secrets.token_hex(6)
        try:
            await self._rooms.change(
                mirror.code, lambda room: room.seat(player, visit, self._node_id, new_game_id(mirror.code))
            )
            await mirror.refresh()
            return visit, await self._load_game(mirror, player.id)
        except BaseException:
            if not present_visit:
                mirror.mark_away(player.id, visit)
            raise

    async def _load_game(self, mirror: RaceMirror, player_id: str) -> CachedGame | None:
        while game := mirror.game_for(player_id):
            await self._services.referee.load(game)
            race, entry = mirror.room.race, mirror.room.entry_of(player_id)
            if race and entry and entry.game == game.id:  # else a new race began meanwhile
                game.ends_at = race.ends_at
                game.learn(mirror.progress[game.id])
                break
        return game

    def _on_change(self, code: str, news: RaceNews | None) -> None:
        if mirror := self._mirrors.get(news_channel(code)):
            if news:
                mirror.apply_soon(news)
            else:
                mirror.missed_news()

    async def sweep(self) -> None:
        """Drop the mirrors that nobody uses, and correct who is away where a node died or stalled."""
        self._mirrors.sweep()
        arrivals, self._arrivals = self._arrivals, 0
        if arrivals > _CROWD:  # most likely a dead node's players, whom being marked away would only slow
            return
        shared = [mirror for mirror in self._mirrors if mirror.room.shared]
        nodes = {seat.node for each in shared for seat in each.room.seats.values() if seat.away_since is None}
        dead = await self._services.heartbeats.dead_among(nodes - {self._node_id})
        for mirror in shared:
            for player_id, seat in mirror.room.seats.items():
                visitor = mirror.visitors.get(player_id)
                if seat.away_since is None and seat.node in dead:
                    mirror.mark_away(player_id, seat.visit)
                elif seat.away_since is not None and visitor:
                    edit = partial(Room.set_away, player_id=player_id, visit=visitor.visit, since=None)
                    await self._rooms.tend(mirror.code, edit)

    def close(self) -> None:
        self._mirrors.close()
