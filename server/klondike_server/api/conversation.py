"""The requests that open a conversation, keep it alive, and lead into a room of any kind."""

from functools import cached_property

from klondike_protocol import dicts, limits, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.api.limits import IDENTITIES
from klondike_server.play.mirror import RoomNotFoundError
from klondike_server.play.services import Services
from klondike_server.play.visitor import NOBODY, Visitor, ok
from klondike_server.runtime.refusal import RefusedError


class Conversation:
    def __init__(self, services: Services, public_url: str | None) -> None:
        self._clock = services.clock
        self._players = services.players
        self._throttle = services.throttle
        self._directory = services.directory
        self._features = services.features
        self._public_url = public_url

    @cached_property
    def _offers(self) -> list[str]:
        return [offer for feature in self._features for offer in feature.offers]

    @cached_property
    def _limits(self) -> dict[str, int]:
        return {name: value for name, (value, _) in limits.DESCRIBED.items()} | self._features.limits

    async def hello(self, visitor: Visitor, request: requests.Hello) -> dicts.Welcome:
        if visitor.player is not NOBODY:
            raise RefusedError(ErrorCode.BAD_REQUEST, "This connection has already said hello.")
        games = []
        if request.link_code is not None:
            with self._throttle.guessing(visitor.connection.address):
                player, token = await self._players.redeem_link_code(request.link_code)
        elif request.token is not None:
            player, token = await self._players.authenticate(request.token), request.token
        else:
            self._throttle.spend(IDENTITIES, visitor.connection.address)
            player, token = await self._players.register(request.name, request.bot)
        if request.link_code or request.token:
            games = await self._open_games(player.id)
        await self._directory.add(visitor, player, token)
        visitor.connection.has_greeted, visitor.wants_legal = True, request.legal_moves
        return {
            "type": "welcome",
            "protocol": limits.PROTOCOL_VERSION,
            "player": player.view(),
            "token": token,
            "now": self._clock.now(),
            "features": self._offers,
            "limits": self._limits,
            "games": games,
            "public_url": self._public_url,
        }

    async def ping(self, visitor: Visitor, _: requests.Ping) -> dicts.Pong:
        return {"type": "pong", "now": self._clock.now()}

    async def games(self, visitor: Visitor, _: requests.AskGames) -> dicts.Games:
        return {"type": "games", "games": await self._open_games(visitor.player.id)}

    async def _open_games(self, player_id: str) -> list[dicts.OpenGame]:
        return [
            game for origin in self._features.origins.values() for game in await origin.open_games(player_id)
        ]

    async def join(self, visitor: Visitor, request: requests.Join) -> dicts.RoomSnapshot:
        for origin in self._features.origins.values():
            if origin.has_code(request.code):
                return await origin.join(visitor, request)
        with self._throttle.guessing(visitor.connection.address):
            raise RoomNotFoundError

    async def step_out(self, visitor: Visitor, _: requests.StepOut) -> dicts.Ok:
        visitor.depart()
        return ok()
