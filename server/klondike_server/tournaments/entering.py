"""The requests of those who play in a tournament."""

import asyncio

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.play.presence import RoomNotFoundError, Visitor, ok
from klondike_server.play.subscriptions import Subscriptions
from klondike_server.races.parts import Races
from klondike_server.runtime.background import run_each
from klondike_server.runtime.refusal import RefusedError
from klondike_server.tournaments.mirror import TournamentMirror, tournament_mirror
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.tournaments.tournaments import TournamentNotFoundError
from klondike_server.wiring.services import Services
from klondike_words import Text


class Entering:
    def __init__(self, services: Services, parts: TournamentParts, races: Races) -> None:
        self._services, self._parts, self._races = services, parts, races
        self._tournaments, self._roster = parts.tournaments, parts.roster
        self.mirrors: Subscriptions[TournamentMirror] = Subscriptions(services.store)

    async def join_tournament(self, visitor: Visitor, request: requests.JoinTournament) -> dicts.RoomSnapshot:
        return await self._enter(visitor, request.tournament, spectate=False, club=request.club)

    async def join(self, visitor: Visitor, request: requests.Join) -> dicts.RoomSnapshot:
        try:
            if request.spectate:
                await self._tournaments.seen_by(visitor.player.id, request.code)
            else:
                await self._roster.require_eligible(visitor.player, request.code)
        except TournamentNotFoundError:
            raise RoomNotFoundError from None
        return await self._enter(visitor, request.code, spectate=request.spectate)

    async def _enter(
        self, visitor: Visitor, tournament_id: str, *, spectate: bool, club: str | None = None
    ) -> dicts.RoomSnapshot:
        tournament = await self._tournaments.existing(tournament_id)
        if tournament.is_cancelled:
            raise RefusedError(ErrorCode.WRONG_PHASE, Text("The tournament was cancelled."))
        if not spectate:
            await self._roster.sign_up(visitor.player.id, visitor.connection.address, tournament, club)
        async with self.mirrors.hold(TournamentMirror(tournament, self._services, self._parts)) as mirror:
            await mirror.advance_if_behind(tournament)
            await mirror.catch_up_with_chat()
            await mirror.enter(visitor, spectate=spectate)
            if not spectate and await mirror.deal_on_request(visitor, only_together=True):
                self._tell_of_deal(visitor, mirror)
        return mirror.snapshot_for(visitor)

    def _tell_of_deal(self, visitor: Visitor, mirror: TournamentMirror) -> None:
        if visitor.game:  # after the reply
            asyncio.get_running_loop().call_soon(visitor.send, mirror.dealt_event(visitor, visitor.game))

    async def start(self, visitor: Visitor, _: requests.Start) -> dicts.Ok:
        mirror = tournament_mirror(visitor)
        if mirror.tournament.terms.open_s is None:
            raise RefusedError(
                ErrorCode.NOT_ALLOWED, Text("This tournament starts by itself, for all together.")
            )
        await self._services.storage.admit(visitor.connection.address, 0)
        if not await mirror.deal_on_request(visitor, only_together=False):
            why = (
                Text("You have had your one attempt at this deal.")
                if visitor.game
                else Text("No deal is open now.")
            )
            raise RefusedError(ErrorCode.WRONG_PHASE, why)
        self._tell_of_deal(visitor, mirror)
        return ok()

    async def leave(self, visitor: Visitor, _: requests.Leave) -> dicts.Ok:
        mirror, was_entered = tournament_mirror(visitor), bool(visitor.visit)
        await mirror.give_up(visitor)
        if was_entered and self._services.clock.now() < mirror.tournament.terms.starts_at:
            await self._roster.strike_off(visitor.player.id, mirror.tournament)
        return ok()

    async def chat(self, visitor: Visitor, request: requests.Say) -> dicts.Ok:
        code = tournament_mirror(visitor).code
        if author := await self._races.name_copies.note(visitor.player.id, code):
            await self._races.chats.add(code, visitor, author, request.text)
        return ok()

    async def beat(self) -> None:
        self.mirrors.sweep()
        await run_each(map(_beat, self.mirrors))


async def _beat(mirror: TournamentMirror) -> None:
    await mirror.advance()
    await mirror.beat()
