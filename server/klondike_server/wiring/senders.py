"""Who may send a request. A feature may add rules of its own."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from klondike_protocol.errors import ErrorCode
from klondike_server.play.presence import Visitor
from klondike_server.runtime.refusal import RefusedError


@dataclass(frozen=True, slots=True)
class Sender:
    """Every rule but ``ANYONE`` needs a player first. ``check`` refuses whoever else it leaves out."""

    #: For the protocol's reference.
    description: str
    check: Callable[[Visitor], Awaitable[None]] | None = None


async def _require_room(visitor: Visitor) -> None:
    visitor.require_mirror()


async def _require_seat(visitor: Visitor) -> None:
    if not visitor.require_mirror().has_seat(visitor):
        raise RefusedError(
            ErrorCode.NOT_IN_ROOM, "You are only watching. Join without spectate to take a seat."
        )


ANYONE = Sender("anyone")
PLAYER = Sender("any player")
IN_ROOM = Sender("a player or spectator", _require_room)
SEATED = Sender("a seated player", _require_seat)
