"""The overview. A node builds it once a heartbeat at most, however many ask, and only if someone does."""

import asyncio
from collections.abc import Callable, Sequence
from typing import cast

from klondike_protocol import dicts, requests
from klondike_server.games.views import rules_view
from klondike_server.live.pulses import Pulses, is_open, is_public
from klondike_server.play.presence import Visitor
from klondike_server.races.parts import Races
from klondike_server.races.room import Room
from klondike_server.records.boards import Leaderboard
from klondike_server.records.leaderboards import Leaderboards
from klondike_server.store import DatabaseUnavailableError
from klondike_server.wiring.feature import Shared
from klondike_server.wiring.services import Services

_LEADERS = 3


class Overview:
    def __init__(self, services: Services, races: Races, pulses: Pulses, leaderboards: Leaderboards) -> None:
        self._clock = services.clock
        self._calendar = services.calendar
        self._players = services.players
        self._rooms = races.rooms
        self._pulses = pulses
        self._leaderboards = leaderboards
        self._building = asyncio.Lock()
        self._built: dicts.Live | None = None

    async def live(self, visitor: Visitor, _: requests.AskLive) -> dicts.Live:
        return (await self.current()).copy()

    async def shared(self, _: requests.AskLive) -> Shared:
        live = await self.current()

        async def replies(_: Sequence[Visitor]) -> Callable[[Visitor], dicts.Live]:
            return lambda _: live

        return Shared(live, replies)

    async def current(self) -> dicts.Live:
        async with self._building:
            self._built = built = self._built or await self._build()
            return built

    async def expire(self) -> None:
        async with self._building:
            self._built = None

    async def _build(self) -> dicts.Live:
        pulse = await self._pulses.total()
        found = await asyncio.gather(*map(self._shown, pulse.open_rooms | pulse.races))
        rooms = [room for room in found if room]
        return {
            "type": "live",
            "playing": pulse.playing,
            "open_rooms": [_view(room) for room in rooms if is_open(room)],
            "races": [_view(room) for room in rooms if room.running],
            "leaders": await self._leaders(),
        }

    async def _shown(self, code: str) -> Room | None:
        """The room itself decides, since a pulse is a moment old. A name goes with its giver's voice."""
        room = await self._rooms.find(code)
        if room is None or not (is_public(room) and room.present):
            return None
        if room.listed_as:
            giver = await self._players.read(room.listed_as.by)
            if not self._players.policy.shows_text_by(giver, self._clock.now()):
                return None
        return room

    async def _leaders(self) -> list[dicts.DailyLeaders]:
        try:
            return [await self._leaders_at(draw) for draw in (1, 3)]
        except DatabaseUnavailableError:  # the rooms can still be shown
            return []

    async def _leaders_at(self, draw: int) -> dicts.DailyLeaders:
        board = Leaderboard.of("daily", draw, False, self._calendar.today())
        page = await self._leaderboards.page(board, 0, _LEADERS)
        return {"draw": draw, "entries": cast(list[dicts.Standing], page.rows), "total": page.total}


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
