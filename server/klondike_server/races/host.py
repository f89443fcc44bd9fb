"""What only a room's host may do."""

from collections.abc import Callable

from klondike_protocol.requests import Request
from klondike_server.play.presence import Visitor
from klondike_server.races.mirror import race_mirror
from klondike_server.races.room import Room
from klondike_server.races.rooms import Rooms
from klondike_server.wiring.senders import Sender


async def _require_host(visitor: Visitor, _: Request) -> None:
    mirror = race_mirror(visitor)
    if mirror.room.host != visitor.player.id:  # rights may have passed, or be due to, without its knowing
        (await mirror.rooms.change(mirror.code, lambda room: None)).require_host(visitor.player.id)


HOST = Sender("the host", _require_host)


async def as_host(rooms: Rooms, visitor: Visitor, edit: Callable[[Room], None]) -> Room:
    """Edit a room, unless its sender has lost the rights since the session checked them."""

    def checked(room: Room) -> None:
        room.require_host(visitor.player.id)
        edit(room)

    return await rooms.change(race_mirror(visitor).code, checked)
