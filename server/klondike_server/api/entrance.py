"""The requests that mean one thing in a race room and another in a daily room."""

from klondike_protocol import requests
from klondike_server.daily.days import Days, is_daily_code
from klondike_server.daily.mirror import DailyMirror
from klondike_server.daily.mirrors import DailyMirrors
from klondike_server.play.referee import Referee
from klondike_server.play.visitor import Message, Routes, Visitor, ok
from klondike_server.races.handlers import RaceHandlers
from klondike_server.races.rooms import RoomNotFoundError


class Entrance:
    def __init__(self, races: RaceHandlers, days: Days, daily: DailyMirrors, referee: Referee) -> None:
        self._races = races
        self._days = days
        self._daily = daily
        self._referee = referee

    def routes(self) -> Routes:
        return {
            requests.Join: self.join,
            requests.Start: self.start,
            requests.Leave: self.leave,
            requests.StepOut: self.step_out,
        }

    async def join(self, visitor: Visitor, request: requests.Join) -> Message:
        if not is_daily_code(request.code):
            return await self._races.join(visitor, request)
        day = await self._days.read(request.code)
        if day is None:
            raise RoomNotFoundError
        return await self._daily.enter(visitor, day, spectate=request.spectate)

    async def start(self, visitor: Visitor, request: requests.Start) -> Message:
        if not isinstance(visitor.mirror, DailyMirror):
            return await self._races.start(visitor, request)
        await self._daily.start(visitor, visitor.mirror)
        return ok()

    async def leave(self, visitor: Visitor, request: requests.Leave) -> Message:
        if not isinstance(visitor.mirror, DailyMirror):
            return await self._races.leave(visitor, request)
        game = visitor.game
        if game and game.progress.status == "playing" and visitor.arrived_at < (game.ends_at or 0):
            await self._referee.resign(visitor, requests.Resign(type="resign"))
        visitor.depart()
        return ok()

    async def step_out(self, visitor: Visitor, _: requests.StepOut) -> Message:
        visitor.depart()
        return ok()
