"""Who is in a room, and who runs it."""

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.play.presence import Visitor, ok
from klondike_server.races.host import as_host
from klondike_server.races.limits import LONG_GONE_S
from klondike_server.races.mirror import race_mirror
from klondike_server.races.room import PublicName, Room
from klondike_server.races.rooms import Rooms
from klondike_server.runtime.clock import SECOND
from klondike_server.runtime.refusal import RefusedError
from klondike_server.wiring.services import Services
from klondike_words import Text


class HostingHandlers:
    def __init__(self, services: Services, rooms: Rooms) -> None:
        self._clock = services.clock
        self._rooms = rooms

    async def make_host(self, visitor: Visitor, request: requests.MakeHost) -> dicts.Ok:
        def hand_over(room: Room) -> None:
            if request.player not in room.seats:
                raise RefusedError(ErrorCode.NOT_FOUND, Text("No player in this room has that id."))
            if room.owner == room.host:  # a stand-in can pass on only what was lent
                room.owner = request.player
            room.host = request.player

        await as_host(self._rooms, visitor, hand_over)
        return ok()

    async def lock(self, visitor: Visitor, request: requests.LockRoom) -> dicts.Ok:
        await as_host(self._rooms, visitor, lambda room: setattr(room, "locked", request.locked))
        return ok()

    async def list_room(self, visitor: Visitor, request: requests.ListRoom) -> dicts.Ok:
        def name(room: Room) -> None:
            if request.name and room.club:
                raise RefusedError(ErrorCode.NOT_ALLOWED, Text("A club's room is for its members."))
            if request.name and room.owner in room.seats and room.owner != visitor.player.id:
                raise RefusedError(
                    ErrorCode.NOT_ALLOWED, Text("Only the room's owner can show it to everyone.")
                )
            room.list_as(PublicName(request.name, visitor.player.id) if request.name else None)

        await as_host(self._rooms, visitor, name)
        return ok()

    async def readmit(self, visitor: Visitor, request: requests.Readmit) -> dicts.Ok:
        def lift(room: Room) -> None:
            room.banned = [each for each in room.banned if request.player not in (None, each)]

        await as_host(self._rooms, visitor, lift)
        return ok()

    async def free_seats(self, visitor: Visitor, _: requests.FreeSeats) -> dicts.Ok:
        def free(room: Room) -> None:
            room.require_idle()
            since = self._clock.now() - LONG_GONE_S * SECOND
            for player_id, seat in list(room.seats.items()):
                if seat.away_since is not None and seat.away_since <= since and player_id != room.owner:
                    room.unseat(player_id)

        await as_host(self._rooms, visitor, free)
        return ok()

    async def sit_out(self, visitor: Visitor, request: requests.SitOut) -> dicts.Ok:
        def mark(room: Room) -> None:
            room.require_idle()
            if seat := room.seats.get(visitor.player.id):
                seat.sits_out = request.sitting_out

        await self._rooms.change(race_mirror(visitor).code, mark)
        return ok()
