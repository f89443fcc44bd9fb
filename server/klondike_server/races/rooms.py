"""Rooms in the store. No node owns one: each change is read, decided, and committed if nothing moved."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from weakref import WeakValueDictionary

from klondike_protocol.errors import ErrorCode
from klondike_server.games import keys as game_keys
from klondike_server.games.progress import Progress
from klondike_server.play.presence import RoomNotFoundError
from klondike_server.races import keys
from klondike_server.races.consequences import consequences, results
from klondike_server.races.news import RaceNews
from klondike_server.races.race import Pacer, Race
from klondike_server.races.room import Room
from klondike_server.races.settings import RoomSettings
from klondike_server.runtime import documents, retention
from klondike_server.runtime.codes import is_code, new_code
from klondike_server.runtime.keys import new_id
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import StoreUnavailableError, ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services

_ATTEMPTS = 100


def new_game_id(code: str) -> str:
    """A race's games share the room's partition, so that one commit can cover both."""
    return new_id(ops.partition_for(code))


def _unused(code: str) -> list[Op]:
    """A race's results outlast its room, under the same code."""
    return [ops.expect(keys.room(code), None), ops.expect(keys.past_race(code, "1"), None)]


class Rooms:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._clock = services.clock
        self._node_id = services.node_id
        self._background = services.background
        self._jobs = services.jobs
        # Changes from one node take turns; they would only undo each other's attempts.
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # Decoding is most of what a join costs. A digest finds a version that a mirror still holds.
        self._decoded: WeakValueDictionary[bytes, Room] = WeakValueDictionary()
        #: Told of each change that this node commits, or with None when the outcome is unknown.
        self.on_change: Callable[[str, RaceNews | None], None] = lambda code, news: None

    async def create(self, settings: RoomSettings, pacers: dict[str, Pacer], club: str | None = None) -> str:
        while True:
            room = Room(new_code(), settings, self._node_id, pacers=pacers, club=club)
            if await self._store.commit([*_unused(room.code), self._save(room)]):
                return room.code

    async def create_running(self, room: Room) -> None:
        """Store a room whose race is set up already, unless its code is taken."""
        following = consequences(Room(room.code, room.settings, room.node), room, self._clock.now())
        await self._store.commit([*_unused(room.code), self._save(room), *following])

    async def find(self, code: str) -> Room | None:
        with suppress(RoomNotFoundError):
            return await self.read(code)
        return None

    async def read(self, code: str) -> Room:
        return self.decode(await self._stored(code))

    def decode(self, stored: bytes) -> Room:
        """Others may hold the same object, so it is not to be edited."""
        digest = sha256(stored).digest()
        return self._decoded.get(digest) or self._decoded.setdefault(digest, documents.decode(Room, stored))

    async def progress_in(self, race: Race | None) -> dict[str, Progress]:
        if race is None:
            return {}
        game_ids = [entry.game for entry in race.entries.values()]
        stored = await self._store.get_many(map(game_keys.progress, game_ids))
        return {
            game: Progress.decode(found) for game, found in zip(game_ids, stored, strict=True) if found
        } | race.pacer_progress(self._clock.now())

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
        before, room = self.decode(stored), documents.decode(Room, stored)
        room.owner = room.owner or room.host  # the first release knew no owner
        edit(room)
        # News of an ended race carries its results, in case it overtakes the news of the ending itself.
        progress = await self.progress_in(room.race) if settle or not room.running else {}
        now = self._clock.now()
        ended = room.settle(progress, now) if settle else {}
        room.pass_host(now)
        if room == before and not ended:
            return room
        room.version += 1
        if progress and room.race:
            progress |= room.race.pacer_progress(now)
        news = RaceNews(room, progress | ended)
        save = self._save(room)
        parts = [ops.expect(keys.room(code), stored), save, news.publish(code, self._node_id)]
        ended_race = room.race if before.running and not room.running else None
        # An ending rests on every game, and a failover may have lost a result since it was read.
        relied_on = [each.game for each in ended_race.entries.values()] if ended_race else ended
        parts += [ops.expect(game_keys.progress(each), progress[each].encode()) for each in relied_on]
        parts += [ops.put(game_keys.progress(each), result.encode()) for each, result in ended.items()]
        parts += consequences(before, room, now)
        if ended_race:
            games = await self._store.get_many(
                game_keys.game(each.game) for each in ended_race.entries.values()
            )
            parts += results(room, ended_race, games, news.progress, now)
        try:
            if not await self._store.commit(parts):
                return None
        except StoreUnavailableError:
            self.on_change(code, None)
            raise
        self._decoded[sha256(save[2]).digest()] = room
        self.on_change(code, news)
        if ended_race:  # its results need not wait for the next heartbeat
            self._background.insist(partial(self._jobs.start_due_in, ops.partition_for(code)))
        return room

    def _save(self, room: Room) -> Op:
        # A race under way has a deadline job, which ends it and so starts the room's expiry.
        return ops.put(
            keys.room(room.code), documents.encode(room), None if room.running else retention.IDLE_ROOM_MS
        )
