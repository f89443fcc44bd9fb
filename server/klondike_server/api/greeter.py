"""The requests that open a conversation and keep it alive."""

from klondike_protocol import limits, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.daily.handlers import DailyHandlers
from klondike_server.play.visitor import NOBODY, Message, Routes, Visitor
from klondike_server.players.players import Players
from klondike_server.races.seats import SeatIndex
from klondike_server.runtime import throttle
from klondike_server.runtime.clock import Clock
from klondike_server.runtime.refusal import RefusedError
from klondike_server.runtime.throttle import Throttle

FEATURES = [
    "races",
    "finish",
    "legal_moves",
    "winnable",
    "difficulty",
    "hints",
    "review",
    "daily",
    "leaderboards",
    "replays",
    "ghosts",
    "computers",
    "series",
    "chat",
    "spectators",
    "profiles",
    "link_codes",
]
LIMITS = {name: value for name, (value, _) in limits.DESCRIBED.items()}


class Greeter:
    def __init__(
        self,
        clock: Clock,
        players: Players,
        seats: SeatIndex,
        daily: DailyHandlers,
        limiter: Throttle,
        public_url: str | None,
    ) -> None:
        self._limiter = limiter
        self._public_url = public_url
        self._daily = daily
        self._clock = clock
        self._players = players
        self._seats = seats

    def routes(self) -> Routes:
        return {requests.Hello: self.hello, requests.Ping: self.ping, requests.AskGames: self.games}

    async def hello(self, visitor: Visitor, request: requests.Hello) -> Message:
        if visitor.player is not NOBODY:
            raise RefusedError(ErrorCode.BAD_REQUEST, "This connection has already said hello.")
        games = []
        if request.link_code is not None:
            with self._limiter.guessing(visitor.connection.address):
                player, token = await self._players.redeem_link_code(request.link_code)
        elif request.token is not None:
            player, token = await self._players.authenticate(request.token), request.token
        else:
            self._limiter.spend(throttle.IDENTITIES, visitor.connection.address)
            player, token = await self._players.register(request.name, request.bot)
        if request.link_code or request.token:
            games = await self._open_games(player.id)
        visitor.connection.has_greeted = True
        visitor.player, visitor.wants_legal = player, request.legal_moves
        return {
            "type": "welcome",
            "protocol": limits.PROTOCOL_VERSION,
            "player": player,
            "token": token,
            "now": self._clock.now(),
            "features": FEATURES,
            "limits": LIMITS,
            "games": games,
            "public_url": self._public_url,
        }

    async def games(self, visitor: Visitor, _: requests.AskGames) -> Message:
        return {"type": "games", "games": await self._open_games(visitor.player.id)}

    async def _open_games(self, player_id: str) -> list[Message]:
        return await self._daily.open_games(player_id) + await self._seats.open_games(player_id)

    async def ping(self, visitor: Visitor, _: requests.Ping) -> Message:
        return {"type": "pong", "now": self._clock.now()}
