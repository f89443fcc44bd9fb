"""Who may send a request. A feature may add rules of its own."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from klondike_protocol.errors import ErrorCode
from klondike_protocol.requests import Request
from klondike_server.play.presence import Visitor
from klondike_server.runtime.refusal import RefusedError
from klondike_server.wiring.membership import ClubNotFoundError, Membership
from klondike_words import Text


@dataclass(frozen=True, slots=True)
class Sender:
    """Every rule but ``ANYONE`` needs a player who is not banned. The router checks it, never a handler."""

    #: For the protocol's reference.
    description: str
    #: Given the sender and the request, it refuses by raising.
    check: Callable[[Visitor, Any], Awaitable[object]]


async def _require_nothing(visitor: Visitor, _: Request) -> None: ...


async def _require_room(visitor: Visitor, _: Request) -> None:
    visitor.require_mirror()


async def _require_seat(visitor: Visitor, _: Request) -> None:
    if not visitor.require_mirror().has_seat(visitor):
        raise RefusedError(
            ErrorCode.NOT_IN_ROOM, Text("You are only watching. Join without spectate to take a seat.")
        )


ANYONE = Sender("anyone", _require_nothing)
PLAYER = Sender("any player", _require_nothing)
IN_ROOM = Sender("a player or spectator", _require_room)
SEATED = Sender("a seated player", _require_seat)


def club_viewer(membership_of: Callable[[str], Awaitable[Membership]]) -> Sender:
    """For a request with a ``club`` that may be left out."""

    async def check(visitor: Visitor, request: Any) -> None:
        if request.club is not None:
            (await membership_of(request.club)).require(visitor.player.id, ClubNotFoundError())

    return Sender("any player who can see the `club`, if one is given", check)
