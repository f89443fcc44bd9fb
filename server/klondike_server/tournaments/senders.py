"""Who may send a request about a tournament."""

from typing import Protocol

from klondike_protocol import requests
from klondike_protocol.errors import ErrorCode
from klondike_server.clubs.clubs import Clubs
from klondike_server.play.presence import Visitor
from klondike_server.runtime.refusal import RefusedError
from klondike_server.tournaments.tournaments import Tournaments, may_organise
from klondike_server.wiring.senders import Sender


class _AboutTournament(Protocol):
    tournament: str


class TournamentSenders:
    def __init__(self, clubs: Clubs, tournaments: Tournaments) -> None:
        self._clubs = clubs
        self._tournaments = tournaments
        self.creator = Sender("any player or, for a club, its owner or an admin", self._require_creator)
        self.viewer = Sender("any player who can see its club, if it has one", self._require_viewer)
        self.entrant = Sender("any player whom its `entry` and its club allow", self._require_entrant)
        self.organiser = Sender("its organiser or, in a club, the owner or an admin", self._require_organiser)

    async def _require_creator(self, visitor: Visitor, request: requests.CreateTournament) -> None:
        if request.club is not None:
            (await self._clubs.seen_by(visitor.player.id, request.club)).require_admin(visitor.player.id)

    async def _require_viewer(self, visitor: Visitor, request: _AboutTournament) -> None:
        await self._tournaments.seen_by(visitor.player.id, request.tournament)

    async def _require_entrant(self, visitor: Visitor, request: _AboutTournament) -> None:
        await self._tournaments.require_entrant(visitor.player, request.tournament)

    async def _require_organiser(self, visitor: Visitor, request: _AboutTournament) -> None:
        tournament, club = await self._tournaments.seen_by(visitor.player.id, request.tournament)
        if not may_organise(tournament, club, visitor.player.id):
            raise RefusedError(ErrorCode.NOT_ALLOWED, "Only the tournament's organiser can do that.")
