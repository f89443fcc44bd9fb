"""The requests by which players manage who they are."""

from functools import partial

from klondike_protocol import requests
from klondike_server.play.visitor import NOBODY, Message, Routes, Visitor, ok
from klondike_server.players.players import Players
from klondike_server.races.mirror import RaceMirror
from klondike_server.races.mirrors import RaceMirrors
from klondike_server.races.rooms import Rooms
from klondike_server.races.seats import SeatIndex
from klondike_server.records.results import Results


class Identity:
    def __init__(
        self, players: Players, rooms: Rooms, hub: RaceMirrors, seats: SeatIndex, results: Results
    ) -> None:
        self._players = players
        self._rooms = rooms
        self._mirrors = hub
        self._seats = seats
        self._results = results

    def routes(self) -> Routes:
        return {
            requests.Rename: self.rename,
            requests.AskLinkCode: self.link_code,
            requests.DeletePlayer: self.delete,
        }

    async def rename(self, visitor: Visitor, request: requests.Rename) -> Message:
        visitor.player = await self._players.rename(visitor.player.id, request.name)
        if isinstance(visitor.mirror, RaceMirror) and visitor.visit:
            await self._mirrors.enter(visitor, visitor.mirror.code)
        return {"type": "renamed", "player": visitor.player}

    async def link_code(self, visitor: Visitor, _: requests.AskLinkCode) -> Message:
        code, expires_at = await self._players.new_link_code(visitor.player.id)
        return {"type": "link_code", "link_code": code, "expires_at": expires_at}

    async def delete(self, visitor: Visitor, _: requests.DeletePlayer) -> Message:
        await self._players.delete(visitor.player.id)
        visitor.depart()
        visitor.afterwards = partial(self.forget, visitor.player.id)
        visitor.player = NOBODY
        return ok()

    async def forget(self, player_id: str) -> None:
        """The "forget" job."""
        for room in await self._seats.rooms_of(player_id):
            await self._rooms.tend(room.code, lambda room: room.unseat(player_id))
        await self._seats.clear(player_id)
        await self._results.forget(player_id)
