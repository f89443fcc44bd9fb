"""Who may send a request about a club."""

from hmac import compare_digest
from typing import Protocol

from klondike_protocol import requests
from klondike_protocol.errors import ErrorCode
from klondike_protocol.limits import CLUB_ID_LENGTH
from klondike_server.clubs.clubs import Clubs
from klondike_server.play.presence import Visitor
from klondike_server.runtime.refusal import RefusedError
from klondike_server.runtime.shared_throttle import SharedThrottle
from klondike_server.wiring.senders import Sender
from klondike_words import Text


class _AboutClub(Protocol):
    club: str


class ClubSenders:
    def __init__(self, clubs: Clubs, throttle: SharedThrottle) -> None:
        self._clubs = clubs
        self._throttle = throttle
        self.viewer = Sender("a member, or anyone if the club is open", self._require_viewer)
        self.invited = Sender(f"{self.viewer.description} or they are invited", self._require_invited)
        self.member = Sender("a member", self._require_member)
        self.admin = Sender("the club's owner or an admin", self._require_admin)
        self.owner = Sender("the club's owner", self._require_owner)

    async def _require_viewer(self, visitor: Visitor, request: _AboutClub) -> None:
        await self._clubs.seen_by(visitor.player.id, request.club)

    async def _require_member(self, visitor: Visitor, request: _AboutClub) -> None:
        await self._clubs.seen_by(visitor.player.id, request.club, as_member=True)

    async def _require_admin(self, visitor: Visitor, request: _AboutClub) -> None:
        (await self._clubs.seen_by(visitor.player.id, request.club)).require_admin(visitor.player.id)

    async def _require_owner(self, visitor: Visitor, request: _AboutClub) -> None:
        (await self._clubs.seen_by(visitor.player.id, request.club)).require_owner(visitor.player.id)

    async def _require_invited(self, visitor: Visitor, request: requests.ToClub) -> None:
        if request.club is not None and request.invite is None:
            await self._clubs.seen_by(visitor.player.id, request.club)
            return
        if request.invite is None or request.club is not None:
            raise RefusedError(ErrorCode.BAD_REQUEST, Text("Give one of 'invite' and 'club'."))
        async with self._throttle.guessing(visitor.connection.address):
            club = await self._clubs.read(request.invite[:CLUB_ID_LENGTH])
            if club is None or not compare_digest(club.invite.encode(), request.invite.encode()):
                message = Text("That invitation is wrong, or was replaced. Ask for a new one.")
                raise RefusedError(ErrorCode.NOT_FOUND, message, field="invite")
        club.require_unbanned(visitor.player.id)
