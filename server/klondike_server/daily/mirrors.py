"""The daily rooms on this node: entering, starting, timing out and rolling over."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable
from datetime import timedelta

from klondike_protocol.errors import ErrorCode
from klondike_server.daily.days import ATTEMPT_MS, Day, Days, daily_code
from klondike_server.daily.mirror import Claim, DailyMirror, DailyNews, announce_ending
from klondike_server.games.cached import CachedGame
from klondike_server.games.reader import GameReader
from klondike_server.games.stored import StoredGame
from klondike_server.play.referee import Referee
from klondike_server.play.visitor import Message, Visitor
from klondike_server.records.results import Results
from klondike_server.runtime import jobs, keys, retention
from klondike_server.runtime.clock import Clock
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import Store, ops


class DailyMirrors:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        days: Days,
        archive: GameReader,
        referee: Referee,
        results: Results,
        new_room: Callable[[Day], DailyMirror],
    ) -> None:
        self._store = store
        self._clock = clock
        self._days = days
        self._games = archive
        self._referee = referee
        self._results = results
        self._new_room = new_room
        self.live: dict[str, DailyMirror] = {}
        self._entering: Counter[str] = Counter()
        self._told_of_next_day: set[str] = set()

    async def day_for(self, player_id: str, draw: int) -> Day:
        """Return today, unless the player is still in yesterday's attempt."""
        today = await self._days.today(draw)
        if self._clock.now() < today.opens_at + ATTEMPT_MS:
            code = daily_code(today.date - timedelta(days=1), draw)
            if await self.open_game(player_id, code) and (yesterday := await self._days.read(code)):
                return yesterday
        return today

    async def open_game(self, player_id: str, code: str) -> Message | None:
        game_id = await self._store.get(keys.attempt(player_id, code))
        found = await self._games.summary(game_id.decode()) if game_id else None
        if (
            found is None
            or found[1].status != "playing"
            or found[0].starts_at + ATTEMPT_MS <= self._clock.now()
        ):
            return None
        return found[0].as_open_game(found[1], found[0].starts_at + ATTEMPT_MS, solo=False)

    async def enter(self, visitor: Visitor, day: Day, *, spectate: bool = False) -> Message:
        self._entering[day.code] += 1
        try:
            room = await self._mirror(day)
            if spectate:
                visitor.depart()
                room.admit(visitor, "", None)
                return room.snapshot_for(visitor)
            game = await self._load_game(visitor.player.id, day)
            # Visits sort by time, so every node picks the same one as the newest.
            visit = f"{await self._store.now():020.3f}{secrets.token_hex(4)}"
            if visitor.mirror is room and visitor.visit:
                visitor.visit = visit
            await self._store.commit([DailyNews(claim=Claim(visitor.player.id, visit)).publish(day.code)])
        finally:
            self._entering -= Counter([day.code])
        visitor.depart()
        room.admit(visitor, visit, game)
        return room.snapshot_for(visitor)

    async def _mirror(self, day: Day) -> DailyMirror:
        if day.code not in self.live:
            self.live[day.code] = room = self._new_room(day)
            await self._store.subscribe(keys.news(day.code), room)
            await room.update_leaders()
        return self.live[day.code]

    async def _load_game(self, player_id: str, day: Day) -> CachedGame | None:
        game_id = await self._store.get(keys.attempt(player_id, day.code))
        found = await self._games.summary(game_id.decode()) if game_id else None
        if found is None:
            return None
        game = CachedGame(found[0].id, day.deal, found[0].starts_at, found[0].starts_at + ATTEMPT_MS)
        await self._referee.load(game)
        return game

    async def start(self, visitor: Visitor, room: DailyMirror) -> None:
        day, player, now = room.day, visitor.player, self._clock.now()
        if not visitor.visit:
            raise RefusedError(ErrorCode.NOT_IN_ROOM, "You are only watching. Join without spectate to play.")
        if now >= day.closes_at:
            raise RefusedError(ErrorCode.WRONG_PHASE, "That day is over. Join today's daily.")
        stored = StoredGame(keys.new_id(player.id[:2]), player, day.code, day.deal, now)
        attempt = keys.attempt(player.id, day.code)
        is_first = await self._store.commit(
            [
                ops.expect(attempt, None),
                ops.put(attempt, stored.id.encode(), retention.UNRANKED_GAME_MS),
                *stored.create(),
                jobs.schedule(stored.id[:2], now + ATTEMPT_MS, "attempt", stored.id),
            ]
        )
        if is_first:
            game: CachedGame | None = CachedGame(stored.id, day.deal, now, now + ATTEMPT_MS)
        else:  # perhaps an earlier start was stored, and only its answer lost
            game = None if visitor.game else await self._load_game(player.id, day)
        if game is None or visitor.mirror is not room:
            raise RefusedError(ErrorCode.WRONG_PHASE, "You have had your one attempt at this daily.")
        visitor.game = game
        room.note(game)
        asyncio.get_running_loop().call_soon(visitor.send, room.event("dealt", game=visitor.game_view()))

    async def conclude_attempt(self, game_id: str) -> None:
        """The "attempt" job: time an attempt out if it is still in play, and see that its result counts."""
        while found := await self._games.summary(game_id):
            game, progress = found
            if progress.status != "playing":
                await self._results.record(game_id)
                await announce_ending(self._store, game.code, game.player, game_id, progress)
                return
            key, timed_out = keys.progress(game_id), progress._replace(status="timed_out")
            await self._store.commit([ops.expect(key, progress.encode()), ops.put(key, timed_out.encode())])

    async def beat(self) -> None:
        for code, room in list(self.live.items()):
            await room.beat()
            if self._clock.now() >= room.day.closes_at and not room.is_empty:
                await self._roll_over(room)
            if room.is_empty and code not in self._entering:
                await room.beat()  # the last visitor's last moves
                if room.is_empty and code not in self._entering:
                    self._store.unsubscribe(keys.news(self.live.pop(code).code))
                    self._told_of_next_day.discard(code)

    async def _roll_over(self, room: DailyMirror) -> None:
        """Move everyone to the new day. Those in mid-attempt stay on, to see their result."""
        is_first_time = room.code not in self._told_of_next_day
        is_over = self._clock.now() >= room.day.ends_at
        if not (is_first_time or is_over):
            return
        today = await self._days.today(room.day.deal.rules.draw)
        if today.code == room.code:  # this node's time zone is behind that of the node that opened the day
            return
        self._told_of_next_day.add(room.code)
        if is_first_time:
            room.broadcast(room.event("new_day", date=today.date, next_code=today.code))
        idle = [
            v
            for v in (*room.visitors.values(), *room.spectators)
            if is_over or not (v.game and v.game.progress.status == "playing")
        ]
        await asyncio.gather(*(self._move_on(visitor, room, today) for visitor in idle))

    async def _move_on(self, visitor: Visitor, room: DailyMirror, today: Day) -> None:
        self._entering[today.code] += 1
        try:
            new_room, game = await self._mirror(today), await self._load_game(visitor.player.id, today)
        finally:
            self._entering -= Counter([today.code])
        if visitor.mirror is room and not (visitor.visit and visitor.player.id in new_room.visitors):
            room.release(visitor)
            new_room.admit(visitor, visitor.visit, game if visitor.visit else None)
            visitor.send(new_room.snapshot_for(visitor))
