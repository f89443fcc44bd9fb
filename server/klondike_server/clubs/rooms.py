"""A club's race room, and the history of the races in it."""

from klondike_protocol import dicts, requests
from klondike_protocol.limits import PLAYERS_PER_RACE
from klondike_server.clubs.club import Club
from klondike_server.clubs.clubs import Clubs
from klondike_server.games.views import rules_view
from klondike_server.play.presence import Visitor
from klondike_server.races.limits import ROOMS_AND_RACES
from klondike_server.races.parts import Races
from klondike_server.races.past_races import PastRace, races_of_club
from klondike_server.races.room import Room
from klondike_server.races.settings import RoomSettings
from klondike_server.wiring.services import Services

_PODIUM = 3


def _has_place_for(room: Room, player_id: str) -> bool:
    places = min(room.settings.max_players, PLAYERS_PER_RACE - len(room.pacers))
    is_shut_out = room.locked or player_id in room.banned or len(room.seats) >= places
    return player_id in room.seats or not is_shut_out


class ClubRooms:
    def __init__(self, services: Services, clubs: Clubs, races: Races) -> None:
        self._database = services.database
        self._storage = services.storage
        self._players = services.players
        self._directory = services.directory
        self._throttle = services.shared_throttle
        self._clubs = clubs
        self._races = races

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
            await self._storage.admit(visitor.connection.address)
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

    async def races(self, visitor: Visitor, request: requests.AskClubRaces) -> dicts.ClubRaces:
        found, total = await self._database.read(races_of_club, request.club, request.offset, request.limit)
        return {"type": "club_races", "races": [await self._view(past) for past in found], "total": total}

    async def _view(self, past: PastRace) -> dicts.PastRace:
        game = past.results[0].game
        return {
            "code": past.code,
            "race": past.number,
            "starts_at": game.starts_at,
            "rules": rules_view(game.deal.rules),
            "runners": len(past.finishers),
            "podium": (await past.standings(self._players))[:_PODIUM],
        }
