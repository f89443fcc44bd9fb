"""A club's race room, and the history of the races in it."""

import asyncio

from klondike_protocol import dicts, requests
from klondike_protocol.limits import PLAYERS_PER_RACE
from klondike_server.clubs import keys, limits
from klondike_server.clubs.club import Club
from klondike_server.clubs.clubs import Clubs
from klondike_server.games.views import rules_view
from klondike_server.play.presence import Visitor
from klondike_server.races import keys as race_keys
from klondike_server.races.limits import ROOMS_AND_RACES
from klondike_server.races.parts import Races
from klondike_server.races.room import Room
from klondike_server.races.settings import RoomSettings
from klondike_server.store import ops
from klondike_server.wiring.services import Services

_PODIUM = 3


def _has_place_for(room: Room, player_id: str) -> bool:
    places = min(room.settings.max_players, PLAYERS_PER_RACE - len(room.pacers))
    is_shut_out = room.locked or player_id in room.banned or len(room.seats) >= places
    return player_id in room.seats or not is_shut_out


class ClubRooms:
    def __init__(self, services: Services, clubs: Clubs, races: Races) -> None:
        self._store = services.store
        self._directory = services.directory
        self._throttle = services.shared_throttle
        self._clubs = clubs
        self._races = races
        self._past = races.past

    async def _room_of(self, club: Club) -> Room | None:
        room = await self._races.rooms.find(club.room or "")
        return room if room and room.club == club.id else None

    async def present(self, club: Club) -> int:
        room = await self._room_of(club)
        return len(room.present) if room else 0

    async def enter(self, visitor: Visitor, request: requests.EnterClubRoom) -> dicts.RoomSnapshot:
        """An empty room is not reused: it would keep its absent seats, and they would hold up every race."""
        player_id = visitor.player.id
        club = await self._clubs.existing(request.club)
        room = await self._room_of(club)
        is_in_use = room and (room.present or not room.seats or (room.running and player_id in room.seats))
        if not (room and is_in_use and _has_place_for(room, player_id)):
            await self._throttle.spend(ROOMS_AND_RACES, player_id)
            last, code = club.room, await self._races.rooms.create(RoomSettings(), {}, club.id)

            def take_up(club: Club) -> None:
                club.room = code if club.room == last else club.room  # else another member was first

            club = await self._clubs.change(club.id, take_up)
        code = club.room or ""
        if not await self._races.seats.has(player_id, code):
            await self._races.seats.make_room(player_id)
            await self._races.seats.add(player_id, code)
        return await self._races.mirrors.enter(visitor, code)

    async def unseat(self, club: Club, player_id: str) -> None:
        for room in await self._races.seats.rooms_of(player_id):
            if room.club == club.id:
                await self._races.rooms.tend(room.code, lambda room: room.unseat(player_id), settle=True)

    async def check_doors(self) -> None:
        """Put out of any club's room, of whatever kind, those who may no longer be there."""
        mirrors = {each.mirror for each in self._directory if each.mirror and each.mirror.club}
        for mirror in mirrors:
            listeners = mirror.listeners()  # whoever comes later may have joined since the read
            membership = await self._clubs.membership_of(mirror.club or "")
            for visitor in listeners:
                if visitor.mirror is mirror and not membership.admits(
                    visitor.player.id, to_play=bool(visitor.visit)
                ):
                    mirror.put_out(visitor, "club")

    async def note_race(self, club_id: str, code: str, number: str) -> None:
        """The job that follows a race in a club's room."""
        past, history = await self._past.read(code, int(number)), keys.history(club_id)
        if past and await self._clubs.read(club_id):
            await self._store.commit([ops.expire(race_keys.past_race(code, number), None)])
            await self._store.commit([ops.rank(history, f"{code} {number}", -past.starts_at)])
            await self._drop_races(club_id, limits.RACES_KEPT)

    async def _drop_races(self, club_id: str, keep: int) -> None:
        while oldest := await self._store.page(keys.history(club_id), keep, 100):
            for race, _ in oldest:
                await self._store.commit([ops.delete(race_keys.past_race(*race.split()))])
            await self._store.commit([ops.unrank(keys.history(club_id), race) for race, _ in oldest])

    async def forget_club(self, club_id: str) -> None:
        await self._drop_races(club_id, 0)

    async def races(self, visitor: Visitor, request: requests.AskClubRaces) -> dicts.ClubRaces:
        history = keys.history(request.club)
        listed = await self._store.page(history, request.offset, request.limit)
        found = await asyncio.gather(*(self._view(*race.split()) for race, _ in listed))
        return {
            "type": "club_races",
            "races": [each for each in found if each],
            "total": await self._store.count(history),
        }

    async def _view(self, code: str, number: str) -> dicts.PastRace | None:
        if (past := await self._past.read(code, int(number))) is None:
            return None
        return {
            "code": code,
            "race": past.number,
            "starts_at": past.starts_at,
            "rules": rules_view(past.deal.rules),
            "runners": len(past.runners),
            "podium": (await self._past.standings(past))[:_PODIUM],
        }
