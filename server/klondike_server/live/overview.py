"""The overview. A node builds it once a heartbeat at most, however many ask, and only if someone does."""

import asyncio
from typing import cast

from klondike_protocol import dicts, requests
from klondike_server.games.views import rules_view
from klondike_server.live.pulses import Pulses, is_open, is_public
from klondike_server.net.connection import text_frame
from klondike_server.play.presence import Visitor
from klondike_server.races.parts import Races
from klondike_server.races.room import Room
from klondike_server.records.leaderboards import Leaderboard, Leaderboards
from klondike_server.wiring.services import Services

_LEADERS = 3
_WATCHERS_AT_ONCE = 100  # moves wait while these are told


class Overview:
    def __init__(self, services: Services, races: Races, pulses: Pulses, leaderboards: Leaderboards) -> None:
        self._clock = services.clock
        self._calendar = services.calendar
        self._players = services.players
        self._rooms = races.rooms
        self._pulses = pulses
        self._leaderboards = leaderboards
        self._building = asyncio.Lock()
        #: It stays the same object for as long as nothing in it changes.
        self._built: dicts.Live | None = None
        self._is_fresh = False
        #: What each was last sent.
        self._watchers: dict[Visitor, dicts.Live] = {}

    async def live(self, visitor: Visitor, request: requests.AskLive) -> dicts.Live:
        live = await self.current()
        if request.watch:
            self._watchers[visitor] = live
        elif request.watch is False:
            self._watchers.pop(visitor, None)
        return live.copy()

    async def current(self) -> dicts.Live:
        async with self._building:
            if self._built is None or not self._is_fresh:
                built = await self._build()
                self._is_fresh = True
                if self._built is None or self._built != built:
                    self._built = built
            return self._built

    async def push(self) -> None:
        self._is_fresh = False
        self._watchers = {who: seen for who, seen in self._watchers.items() if who.connection.is_open}
        if not self._watchers:
            return
        live = await self.current()
        frame = text_frame(live)
        for number, visitor in enumerate(list(self._watchers), 1):
            if self._watchers.get(visitor, live) is not live:
                self._watchers[visitor] = live
                visitor.connection.send(frame)
            if number % _WATCHERS_AT_ONCE == 0:
                await asyncio.sleep(0)

    async def _build(self) -> dicts.Live:
        pulse = await self._pulses.total()
        found = await asyncio.gather(*map(self._shown, pulse.open_rooms | pulse.races))
        rooms = [room for room in found if room]
        return {
            "type": "live",
            "playing": pulse.playing,
            "open_rooms": [_view(room) for room in rooms if is_open(room)],
            "races": [_view(room) for room in rooms if room.running],
            "leaders": await asyncio.gather(*map(self._leaders, (1, 3))),
        }

    async def _shown(self, code: str) -> Room | None:
        """The room itself decides, since a pulse is a moment old. A name goes with its giver's voice."""
        room = await self._rooms.find(code)
        if room is None or not (is_public(room) and room.present):
            return None
        if room.listed_as:
            giver = await self._players.read(room.listed_as.by)
            if giver is None or not giver.conduct.has_voice(self._clock.now()):
                return None
        return room

    async def _leaders(self, draw: int) -> dicts.DailyLeaders:
        board = Leaderboard.of("daily", draw, False, self._calendar.today())
        entries = cast(list[dicts.Standing], await self._leaderboards.page(board, 0, _LEADERS))
        return {"draw": draw, "entries": entries, "total": await self._leaderboards.size(board)}


def _view(room: Room) -> dicts.PublicRoom:
    host = room.seats.get(room.host or "")
    return {
        "code": room.code,
        "name": room.listed_as.text if room.listed_as else None,
        "host": host.player.view() if host else None,
        "rules": rules_view(room.settings.rules),
        "players": len(room.present),
        "starts_at": room.running.starts_at if room.running else None,
    }
