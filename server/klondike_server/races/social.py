"""Game night: chat, watching, and computer opponents."""

import secrets

from klondike_protocol import requests
from klondike_protocol.errors import ErrorCode
from klondike_protocol.limits import CHAT_HISTORY
from klondike_server.play.visitor import Message, Routes, Visitor, ok
from klondike_server.races.handlers import as_host, live_room, seated_room
from klondike_server.races.news import ChatLine, RaceNews
from klondike_server.races.rooms import Rooms
from klondike_server.runtime import documents, keys, retention
from klondike_server.runtime.clock import Clock
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import Store, ops


class SocialHandlers:
    def __init__(self, store: Store, clock: Clock, rooms: Rooms, node_id: str) -> None:
        self._store = store
        self._clock = clock
        self._rooms = rooms
        self._node_id = node_id

    def routes(self) -> Routes:
        return {requests.Say: self.chat, requests.Watch: self.watch, requests.AddComputer: self.add_computer}

    async def chat(self, visitor: Visitor, request: requests.Say) -> Message:
        live = seated_room(visitor)
        line = ChatLine(
            secrets.token_hex(6), live.room.seats[visitor.player.id].player, request.text, self._clock.now()
        )
        key, news = keys.chat(live.code), RaceNews(chat=[line])
        await self._store.commit(
            [
                ops.append(key, documents.encode(line)),
                ops.trim(key, CHAT_HISTORY),
                ops.expire(key, retention.IDLE_ROOM_MS),
                news.publish(live.code, self._node_id),
            ]
        )
        live.apply_soon(news)
        return ok()

    async def watch(self, visitor: Visitor, request: requests.Watch) -> Message:
        await live_room(visitor).refresh()
        live = live_room(visitor)  # the refresh may have put the visitor out
        if live.room.phase(self._clock.now()) in ("lobby", "countdown"):
            raise RefusedError(ErrorCode.WRONG_PHASE, "Nothing is dealt yet.")
        live.watch(visitor, request.player)
        visitor.afterwards = live.show_boards
        return ok()

    async def add_computer(self, visitor: Visitor, request: requests.AddComputer) -> Message:
        pacer_id = f"computer-{secrets.token_hex(4)}"
        await as_host(self._rooms, visitor, lambda room: room.add_computer(pacer_id, request.level))
        return ok()
