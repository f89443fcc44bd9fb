"""Rooms in the store. No node owns one: each change is read, decided, and committed if nothing moved."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from klondike_protocol.errors import ErrorCode
from klondike_server import documents, jobs, keys
from klondike_server.clock import Clock
from klondike_server.games.progress import Progress
from klondike_server.games.record import GameRecord
from klondike_server.games.standings import places
from klondike_server.races.codes import is_code, new_code
from klondike_server.races.news import News
from klondike_server.races.room import Entry, Race, Room, Settings
from klondike_server.refusal import RefusedError
from klondike_server.store import Store, StoreUnavailableError, ops
from klondike_server.store.ops import Op

_ATTEMPTS = 100


class RoomNotFoundError(RefusedError):
    def __init__(self) -> None:
        super().__init__(ErrorCode.ROOM_NOT_FOUND, "No room has that code. Check it, or ask for a new link.")


def new_game_id(code: str) -> str:
    """A race's games share the room's partition, so that one commit can cover both."""
    return keys.new_id(ops.partition_for(code))


class Rooms:
    def __init__(self, store: Store, clock: Clock, node_id: str) -> None:
        self._store = store
        self._clock = clock
        self._node_id = node_id
        # Changes from one node take turns; they would only undo each other's attempts.
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        #: Told of each change that this node commits, or with None when the outcome is unknown.
        self.on_change: Callable[[str, News | None], None] = lambda code, news: None

    async def create(self, settings: Settings) -> str:
        while True:
            room = Room(new_code(), settings, self._node_id)
            if await self._store.commit([ops.expect(keys.room(room.code), None), self._save(room)]):
                return room.code

    async def read(self, code: str) -> Room:
        return documents.decode(Room, await self._stored(code))

    async def progress_in(self, race: Race | None) -> dict[str, Progress]:
        game_ids = [entry.game for entry in race.entries.values()] if race else []
        stored = await self._store.get_many(map(keys.progress, game_ids))
        return {game: Progress.decode(found) for game, found in zip(game_ids, stored, strict=True) if found}

    async def change(self, code: str, edit: Callable[[Room], None], *, settle: bool = False) -> Room:
        """Edit a room. ``edit`` may run several times, and may refuse by raising."""
        async with self._turns.setdefault(code, asyncio.Lock()):
            for _ in range(_ATTEMPTS):
                if room := await self._attempt(code, edit, settle):
                    return room
        raise RefusedError(ErrorCode.UNAVAILABLE, "The room is too busy just now. Try again.")

    async def tend(self, code: str, edit: Callable[[Room], None], *, settle: bool = False) -> None:
        """Make a change that no client waits for, and that is moot if the room is gone."""
        with suppress(RoomNotFoundError):
            await self.change(code, edit, settle=settle)

    async def settle(self, code: str, _cause: str = "") -> None:
        """Do whatever is due in a room. It is safe at any time, from any node, any number of times."""
        await self.tend(code, lambda room: None, settle=True)

    async def _stored(self, code: str) -> bytes:
        stored = await self._store.get(keys.room(code)) if is_code(code) else None
        if stored is None:
            raise RoomNotFoundError
        return stored

    async def _attempt(self, code: str, edit: Callable[[Room], None], settle: bool) -> Room | None:
        stored = await self._stored(code)
        before, room = documents.decode(Room, stored), documents.decode(Room, stored)
        edit(room)
        progress = await self.progress_in(room.running) if settle else {}
        now = self._clock.now()
        ended = room.settle(progress, now) if settle else {}
        room.pass_host(now)
        if room == before and not ended:
            return room
        room.version += 1
        news = News(room, progress | ended)
        parts = [ops.expect(keys.room(code), stored), self._save(room), news.publish(code, self._node_id)]
        for game_id, result in ended.items():
            key = keys.progress(game_id)
            parts += ops.expect(key, progress[game_id].encode()), ops.put(key, result.encode())
        parts += _consequences(before, room, news.progress, now)
        try:
            if not await self._store.commit(parts):
                return None
        except StoreUnavailableError:
            self.on_change(code, None)
            raise
        self.on_change(code, news)
        return room

    def _save(self, room: Room) -> Op:
        return ops.put(keys.room(room.code), documents.encode(room))


def _consequences(before: Room, room: Room, progress: dict[str, Progress], now: int) -> list[Op]:
    """Return what must be stored along with a change to a room."""
    race, code, partition = room.race, room.code, ops.partition_for(room.code)
    if race is None:
        return []
    parts = []
    for player_id, entry in race.entries.items():
        earlier = before.entry_of(player_id)
        if earlier is None or earlier.game != entry.game:
            parts += _record(code, race, entry).create()
        elif entry.withdrawn and not earlier.withdrawn:
            parts.append(jobs.schedule(partition, now, "settle", code, entry.game))
    gate = room.gate()
    if gate == before.gate():
        return parts
    if gate is None:
        merits = [progress[entry.game].merit for entry in race.entries.values()]
        for entry, place in zip(race.entries.values(), places(merits), strict=True):
            parts.append(_record(code, race, entry, place).save())
        return [*parts, ops.delete(keys.gate(code)), jobs.cancel(partition, "settle", code, "deadline")]
    if race.ends_at is not None:
        parts.append(jobs.schedule(partition, race.ends_at, "settle", code, "deadline"))
    return [*parts, ops.put(keys.gate(code), gate)]


def _record(code: str, race: Race, entry: Entry, place: int | None = None) -> GameRecord:
    return GameRecord(entry.game, entry.player, code, race.deal, race.starts_at, place)
