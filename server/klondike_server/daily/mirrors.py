"""The daily rooms that this node mirrors: entering them, and rolling over at midnight."""

import asyncio

from klondike_protocol import dicts
from klondike_server.daily.days import Day, Days
from klondike_server.daily.mirror import DailyMirror
from klondike_server.heats.attempts import Attempts
from klondike_server.play.presence import Visitor
from klondike_server.play.subscriptions import Subscriptions
from klondike_server.wiring.services import Services


class DailyMirrors:
    def __init__(self, services: Services, days: Days, attempts: Attempts) -> None:
        self._services = services
        self._clock = services.clock
        self._days = days
        self._attempts = attempts
        self._mirrors: Subscriptions[DailyMirror] = Subscriptions(services.store)

    async def enter(self, visitor: Visitor, day: Day, *, spectate: bool = False) -> dicts.RoomSnapshot:
        async with self._mirrors.hold(DailyMirror(day, self._services, self._attempts)) as mirror:
            await self._follow(mirror, day)
            await mirror.enter(visitor, spectate=spectate)
        return mirror.snapshot_for(visitor)

    async def beat(self) -> None:
        for mirror in self._mirrors:
            await self.check(mirror)
            await mirror.beat()
            if self._clock.now() >= mirror.day.closes_at and not mirror.is_idle:
                await self._roll_over(mirror)
        self._mirrors.sweep()

    async def check(self, mirror: DailyMirror) -> None:
        await self._follow(mirror, await self._days.read(mirror.code) or mirror.day)

    async def _follow(self, mirror: DailyMirror, day: Day) -> None:
        """After a restore, a node that never saw the day may have dealt it anew. The store's deal holds."""
        if day != mirror.day:
            listeners = mirror.listeners()
            games = [
                await self._attempts.load(each.player.id, day.code) if each.visit else None
                for each in listeners
            ]
            mirror.day, mirror.leaders.heat = day, day.heat
            for visitor, game in zip(listeners, games, strict=True):
                if visitor.mirror is mirror:
                    visitor.game = game
                    visitor.send(mirror.snapshot_for(visitor))

    async def _roll_over(self, mirror: DailyMirror) -> None:
        """Move everyone to the new day. Those in mid-attempt stay on, to see their result."""
        is_over = mirror.day.deal.is_revealed(self._services.uptime)
        if mirror.has_told_of_next_day and not is_over:
            return
        today = await self._days.today(mirror.day.deal.rules.draw)
        if today.code == mirror.code:  # the day was opened under another time zone
            return
        if not mirror.has_told_of_next_day:
            mirror.has_told_of_next_day = True
            mirror.broadcast(
                dicts.NewDay(
                    type="new_day",
                    code=mirror.code,
                    race=mirror.race_number,
                    date=str(today.date),
                    next_code=today.code,
                )
            )
        idle = [
            visitor
            for visitor in (*mirror.visitors.values(), *mirror.spectators)
            if is_over or not (visitor.game and visitor.game.progress.status == "playing")
        ]
        await asyncio.gather(*(self._move_on(visitor, mirror, today) for visitor in idle))

    async def _move_on(self, visitor: Visitor, old: DailyMirror, today: Day) -> None:
        async with self._mirrors.hold(DailyMirror(today, self._services, self._attempts)) as new:
            game = await self._attempts.load(visitor.player.id, today.code)
            if visitor.mirror is old and not (visitor.visit and visitor.player.id in new.visitors):
                old.release(visitor)
                new.admit(visitor, visitor.visit, game if visitor.visit else None)
                visitor.send(new.snapshot_for(visitor))

    def close(self) -> None:
        self._mirrors.close()
