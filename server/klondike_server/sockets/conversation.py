"""The requests that open a conversation, keep it alive, and lead into a room of any kind."""

from functools import cached_property, partial
from typing import cast

from klondike_protocol import dicts, limits, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.play.lean import LeanAcknowledgements
from klondike_server.play.presence import NOBODY, RoomNotFoundError, Visitor, ok
from klondike_server.players.conduct import Decision
from klondike_server.players.credentials import Admission
from klondike_server.players.limits import WRONG_KEYS
from klondike_server.runtime.refusal import RefusedError
from klondike_server.sockets.limits import IDENTITIES
from klondike_server.wiring.services import Services
from klondike_words import Text
from klondike_words.languages import language_for


class Conversation:
    def __init__(self, services: Services, public_url: str | None, bugs_url: str | None) -> None:
        self._services, self._door = services, services.door
        self._clock = services.clock
        self._credentials = services.credentials
        self._throttle = services.shared_throttle
        self._directory = services.directory
        self._features = services.features
        self._public_url = public_url
        self._bugs_url = bugs_url

    @cached_property
    def _offers(self) -> list[str]:
        return [offer for feature in self._features for offer in feature.offers]

    @cached_property
    def _limits(self) -> dict[str, int]:
        return {name: value for name, (value, _) in limits.DESCRIBED.items()} | self._features.limits

    async def hello(self, visitor: Visitor, request: requests.Hello) -> dicts.Welcome:
        if visitor.player is not NOBODY:
            raise RefusedError(ErrorCode.BAD_REQUEST, Text("This connection has already said hello."))
        visitor.language = await language_for(request.language or "")
        stored, token, is_fresh_visit = await self._admit(visitor.connection.address, request)
        if is_fresh_visit:
            await self._door.note_origin(stored.player.id, visitor.connection.address)
        player, is_known = stored.player, request.recovery_key or request.link_code or request.token
        games = await self._features.open_games(player.id) if is_known else []
        await self._directory.add(visitor, stored, token)
        visitor.connection.has_greeted, visitor.wants_legal = True, request.legal_moves
        visitor.lean = LeanAcknowledgements() if request.lean_moves else None
        visitor.standings = () if request.standings_changes else None
        if stored.untold:
            visitor.afterwards = partial(self._tell, visitor, stored.untold)
        switches, now = self._services.state.switches, self._clock.now()
        welcome: dicts.Welcome = {
            "type": "welcome",
            "protocol": limits.PROTOCOL_VERSION,
            "player": player.own_view(),
            "token": token,
            "device": stored.device_view(visitor.token_hash),
            "language": visitor.language.tag,
            "now": now,
            "features": self._offers,
            "limits": self._limits,
            "games": games,
            "public_url": self._public_url,
            "bugs_url": self._bugs_url,
            "site_name": self._services.site_name,
            "announcement": switches.announcement_at(now),
            "maintenance": switches.is_in_maintenance,
        }
        return cast(
            dicts.Welcome, {**welcome, **self._services.policy.rights_of(player, stored.conduct, now)}
        )

    async def _tell(self, visitor: Visitor, decisions: list[Decision]) -> None:
        for decision in decisions:
            visitor.send(dicts.Notice(type="notice", message=decision.message))
        await self._services.players.note_told(visitor.player.id, decisions)

    async def _admit(self, address: str, request: requests.Hello) -> Admission:
        if request.recovery_key is not None:
            async with self._throttle.guessing(address, WRONG_KEYS):
                return await self._credentials.recover(request.recovery_key)
        if request.link_code is not None:
            async with self._throttle.guessing(address):
                return await self._credentials.redeem_link_code(request.link_code)
        if request.token is not None:
            return await self._credentials.authenticate(request.token)
        self._features.vet_text("name", request.name or "")
        # A stranger who is turned away must not use up the allowance of a class behind the same address.
        if request.invite is None and (refusal := await self._door.refusal()):
            raise refusal
        await self._throttle.spend(IDENTITIES, address)
        return await self._door.let_in(request.name, request.bot, address, request.invite)

    async def ping(self, visitor: Visitor, _: requests.Ping) -> dicts.Pong:
        return {"type": "pong", "now": self._clock.now()}

    async def games(self, visitor: Visitor, _: requests.AskGames) -> dicts.Games:
        return {"type": "games", "games": await self._features.open_games(visitor.player.id)}

    async def join(self, visitor: Visitor, request: requests.Join) -> dicts.RoomSnapshot:
        for origin in self._features.origins.values():
            if origin.has_code(request.code):
                return await origin.join(visitor, request)
        async with self._throttle.guessing(visitor.connection.address):
            raise RoomNotFoundError

    async def step_out(self, visitor: Visitor, _: requests.StepOut) -> dicts.Ok:
        visitor.depart()
        return ok()
