"""Rooms in the store. No node owns one: each change is read, decided, and committed if nothing moved."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from weakref import WeakValueDictionary

from klondike_protocol.errors import ErrorCode
from klondike_server.games import keys as game_keys
from klondike_server.games.progress import Progress
from klondike_server.play.presence import RoomNotFoundError
from klondike_server.races import keys, settling
from klondike_server.races.codes import fresh_code
from klondike_server.races.consequences import consequences, results
from klondike_server.races.news import RaceNews
from klondike_server.races.race import Pacer, Race
from klondike_server.races.room import Room
from klondike_server.races.settings import RoomSettings
from klondike_server.runtime import documents, jobs, retention
from klondike_server.runtime.codes import is_code
from klondike_server.runtime.keys import new_id
from klondike_server.runtime.refusal import RefusedError
from klondike_server.runtime.uptime import PartitionUptime
from klondike_server.store import StoreUnavailableError, ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services
from klondike_words import Text

_ATTEMPTS = 100
_LOOK_AGAIN_MS = 250


def new_game_id(code: str) -> str:
    """A race's games share the room's partition, so that one commit can cover both."""
    return new_id(ops.partition_for(code))


class Rooms:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._database = services.database
        self._clock = services.clock
        self._uptime = services.uptime
        self._node_id = services.node_id
        self._jobs = services.jobs
        # Changes from one node take turns; they would only undo each other's attempts.
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # Decoding is most of what a join costs. A digest finds a version that a mirror still holds.
        self._decoded: WeakValueDictionary[bytes, Room] = WeakValueDictionary()
        #: Told of each change that this node commits, or with None when the outcome is unknown.
        self.on_change: Callable[[str, RaceNews | None], None] = lambda code, news: None

    async def create(self, settings: RoomSettings, pacers: dict[str, Pacer], club: str | None = None) -> str:
        while True:
            room = Room(await fresh_code(self._database), settings, self._node_id, pacers=pacers, club=club)
            if await self._store.commit([ops.expect(keys.room(room.code), None), self._save(room)]):
                return room.code

    async def create_running(self, room: Room) -> None:
        """Store a room whose race is set up already, unless its code is taken."""
        following = consequences(Room(room.code, room.settings, room.node), room, self._clock.now())
        await self._store.commit([ops.expect(keys.room(room.code), None), self._save(room), *following])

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
        progress = {
            game: Progress.decode(found) for game, found in zip(game_ids, stored, strict=True) if found
        }
        if any(each.status != "playing" for each in progress.values()):
            await self._store.confirm(
                game_ids[0][:2]
            )  # so that no result is shown which a failover could lose
        return progress | race.pacer_progress(
            self._uptime.of(game_ids[0][:2]).served_ms(race.starts_at, self._clock.now())
        )

    async def change(self, code: str, edit: Callable[[Room], None], *, settle: bool = False) -> Room:
        """Edit a room. ``edit`` may run several times, and may refuse by raising."""
        async with self._turns.setdefault(code, asyncio.Lock()):
            for _ in range(_ATTEMPTS):
                if room := await self._attempt(code, edit, settle):
                    return room
        raise RefusedError(ErrorCode.UNAVAILABLE, Text("The room is too busy just now. Try again."))

    async def tend(self, code: str, edit: Callable[[Room], None], *, settle: bool = False) -> None:
        """Make a change that no client waits for, and that is moot if the room is gone."""
        with suppress(RoomNotFoundError):
            await self.change(code, edit, settle=settle)

    async def settle(self, code: str, cause: str = "") -> None:
        """Do whatever is due in a room. It is safe at any time, from any node, any number of times."""
        with suppress(RoomNotFoundError):
            room = await self.change(code, lambda room: None, settle=True)
            if cause in ("deadline", "idle") and (due := self.next_due(room, cause)) is not None:
                await self._store.commit([jobs.schedule(ops.partition_for(code), due, "settle", code, cause)])

    def next_due(self, room: Room, cause: str) -> int | None:
        """An outage puts a deadline off, and credit keeps some games going after it."""
        planned, now = room.deadline() if cause == "deadline" else room.first_move_due(), self._clock.now()
        if room.running is None or planned is None:
            return None
        due = self.uptime_of(room).extend(room.running.starts_at, planned)
        return due if due > now else now + _LOOK_AGAIN_MS if cause == "deadline" else None

    def uptime_of(self, room: Room) -> PartitionUptime:
        return self._uptime.of(ops.partition_for(room.code))

    def paused_ms(self, room: Room) -> int:
        """How long the clock of its race has stood still."""
        race = room.race
        return self.uptime_of(room).lost_ms(race.starts_at, race.ended_at or self._clock.now()) if race else 0

    async def _stored(self, code: str) -> bytes:
        stored = await self._store.get(keys.room(code)) if is_code(code) else None
        if stored is None:
            raise RoomNotFoundError
        return stored

    async def _attempt(self, code: str, edit: Callable[[Room], None], settle: bool) -> Room | None:
        uptime = self._uptime.of(ops.partition_for(code))
        await uptime.catch_up()
        stored = await self._stored(code)
        before, room = self.decode(stored), documents.decode(Room, stored)
        edit(room)
        # News of an ended race carries its results, in case it overtakes the news of the ending itself.
        progress = await self.progress_in(room.race) if settle or not room.running else {}
        now = self._clock.now()
        ended = settling.settle(room, progress, now, uptime) if settle else {}
        room.pass_host(now)
        if room == before and not ended:
            return room
        room.version += 1
        if progress and room.race:
            progress |= room.race.pacer_progress(uptime.served_ms(room.race.starts_at, now))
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
            self._jobs.hurry(ops.partition_for(code))
        return room

    def _save(self, room: Room) -> Op:
        # A race under way has a deadline job, which ends it and so starts the room's expiry.
        return ops.put(
            keys.room(room.code), documents.encode(room), None if room.running else retention.IDLE_ROOM_MS
        )
