"""Where rooms show a player's name: on a seat, in a race, on a ghost and in the chat.

Each player has an index of those rooms, written before the name is, so that a rename or a deletion
reaches them all.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from klondike_server.play.presence import RoomNotFoundError
from klondike_server.players import keys as player_keys
from klondike_server.players.player import Player
from klondike_server.races import keys
from klondike_server.races.chat import Chats
from klondike_server.races.limits import ROOMS_NAMED_IN
from klondike_server.races.room import Room
from klondike_server.races.rooms import Rooms
from klondike_server.runtime import retention
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.feature import DataItems
from klondike_server.wiring.services import Services


class NameCopies:
    def __init__(self, services: Services, rooms: Rooms, chats: Chats) -> None:
        self._store = services.store
        self._clock = services.clock
        self._players = services.players
        self._games = services.games
        self._chats = chats
        self._rooms = rooms

    async def note(self, player_id: str, code: str, also: Sequence[Op] = ()) -> Player | None:
        """Say that a room is about to show a player, and return them unless they are gone."""
        key = player_keys.named_in(player_id)
        if await self._store.count(key) >= ROOMS_NAMED_IN:
            await self._make_way(player_id)
        stored = await self._players.change(
            player_id, lambda _: [ops.rank(key, code, self._clock.now()), *also]
        )
        return stored.player if stored else None

    async def _make_way(self, player_id: str) -> None:
        """Take the name out of the oldest room where it has no seat. Nearly always, that has expired."""
        for code in await self.codes(player_id):
            with suppress(RoomNotFoundError):
                if player_id in (await self._rooms.read(code)).seats:
                    continue
            await self._rooms.tend(code, partial(Room.unname, player_id=player_id))
            await self._chats.revise(code, player_id, None)
            indexes = player_keys.named_in(player_id), player_keys.rooms_of(player_id)
            await self._store.commit([ops.unrank(index, code) for index in indexes])
            return

    async def codes(self, player_id: str) -> list[str]:
        return [code for code, _ in await self._store.whole(player_keys.named_in(player_id))]

    async def said_by(self, player_id: str, after: str) -> DataItems:
        for code in sorted(code for code in await self.codes(player_id) if code > after):
            lines = [line.view() for line in await self._chats.said_by(code, player_id)]
            room = await self._rooms.find(code)
            name = room.listed_as.text if room and room.listed_as and room.listed_as.by == player_id else None
            if lines or name:
                yield code, {"room": code, "lines": lines} | ({"listed_as": name} if name else {})

    async def show(self, player: Player, code: str) -> None:
        with suppress(RoomNotFoundError):  # a chat can outlast its room
            player = (await self._rooms.change(code, lambda room: room.rename(player))).told_apart(player)
        await self._chats.revise(code, player.id, player)

    async def rename(self, player: Player) -> None:
        """Most of a long history's rooms have expired, so one read finds the few that are left."""
        codes = await self.codes(player.id)
        found = await self._store.get_many(
            kind(code) for code in codes for kind in (keys.room, keys.chat_version)
        )
        left = [code for code, *parts in zip(codes, found[::2], found[1::2], strict=True) if any(parts)]
        for code in reversed(left):
            await self.show(player, code)

    async def erase(self, player_id: str) -> None:
        for code in reversed(await self.codes(player_id)):
            with suppress(RoomNotFoundError):
                room = await self._rooms.change(code, partial(Room.erase, player_id=player_id), settle=True)
                if entry := room.entry_of(player_id):  # until its race ends, only the room knows of it
                    await self._games.erase([entry.game])
            await self._chats.revise(code, player_id, None)
        await self._store.commit(
            [
                ops.delete(player_keys.rooms_of(player_id)),
                ops.expire(player_keys.named_in(player_id), retention.DELETED_INDEX_MS),
            ]
        )
