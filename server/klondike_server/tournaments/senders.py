"""Who may send a request about a tournament."""

from typing import Protocol

from klondike_protocol import requests
from klondike_protocol.errors import ErrorCode
from klondike_server.play.presence import Visitor
from klondike_server.runtime.refusal import RefusedError
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.tournaments.tournaments import may_organise
from klondike_server.wiring.senders import Sender
from klondike_words import Text


class _AboutTournament(Protocol):
    tournament: str


class TournamentSenders:
    def __init__(self, parts: TournamentParts) -> None:
        self._clubs, self._tournaments, self._roster = parts.clubs, parts.tournaments, parts.roster
        self.captain = Sender(
            "the club's owner or an admin; to take it out, the organiser too", self._require_captain
        )
        self.insider = Sender("an entrant or an organiser, in its room", self._require_insider)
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
        await self._roster.require_eligible(visitor.player, request.tournament)

    async def _require_captain(self, visitor: Visitor, request: requests.EnterClub) -> None:
        player_id = visitor.player.id
        tournament, _ = await self._tournaments.seen_by(player_id, request.tournament)
        if request.entered or player_id != tournament.organiser:
            (await self._clubs.seen_by(player_id, request.club)).require_admin(player_id)

    async def _require_insider(self, visitor: Visitor, _: requests.Say) -> None:
        player_id = visitor.player.id
        tournament, club = await self._tournaments.seen_by(player_id, visitor.require_mirror().code)
        if not (
            may_organise(tournament, club, player_id) or await self._roster.has(tournament.id, player_id)
        ):
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("The chat is for the entrants. Sign up first."))

    async def _require_organiser(self, visitor: Visitor, request: _AboutTournament) -> None:
        tournament, club = await self._tournaments.seen_by(visitor.player.id, request.tournament)
        if not may_organise(tournament, club, visitor.player.id):
            if club:
                raise RefusedError(
                    ErrorCode.NOT_ALLOWED, Text("Only the club's owner and admins can do that.")
                )
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("Only the tournament's organiser can do that."))
