"""The requests that open a conversation and keep it alive."""

from klondike_protocol import limits, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.clock import Clock
from klondike_server.players import Players
from klondike_server.races.seats import SeatIndex
from klondike_server.refusal import RefusedError
from klondike_server.visitor import NOBODY, Message, Routes, Visitor

FEATURES = ["races", "finish", "legal_moves", "winnable", "difficulty", "hints", "review"]
LIMITS = {
    "frame_bytes": limits.FRAME_BYTES,
    "name_length": limits.NAME_LENGTH,
    "seed_length": limits.SEED_LENGTH,
    "players_per_race": limits.PLAYERS_PER_RACE,
    "moves_per_game": limits.MOVES_PER_GAME,
}


class Greeter:
    def __init__(self, clock: Clock, players: Players, seats: SeatIndex) -> None:
        self._clock = clock
        self._players = players
        self._seats = seats

    def routes(self) -> Routes:
        return {requests.Hello: self.hello, requests.Ping: self.ping}

    async def hello(self, visitor: Visitor, request: requests.Hello) -> Message:
        if visitor.player is not NOBODY:
            raise RefusedError(ErrorCode.BAD_REQUEST, "This connection has already said hello.")
        if request.token is None:
            player, token = await self._players.register(request.name, request.bot)
            games = []
        else:
            player, token = await self._players.authenticate(request.token), request.token
            games = await self._seats.open_games(player.id)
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
        }

    async def ping(self, visitor: Visitor, _: requests.Ping) -> Message:
        return {"type": "pong", "now": self._clock.now()}
