"""What handlers know of a connection."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_server.games.cached import CachedGame
from klondike_server.net.connection import Connection, text_frame
from klondike_server.players.conduct import Conduct
from klondike_server.players.player import Player
from klondike_server.runtime.refusal import RefusedError

if TYPE_CHECKING:
    from klondike_server.play.mirror import Mirror

NOBODY = Player("", "")
_BLAMELESS = Conduct()


def ok() -> dicts.Ok:
    return {"type": "ok"}


class Visitor:
    __slots__ = (
        "afterwards",
        "arrived_at",
        "conduct",
        "connection",
        "game",
        "mirror",
        "player",
        "standings",
        "token_hash",
        "visit",
        "wants_legal",
    )

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.player = NOBODY
        self.conduct = _BLAMELESS
        #: Of the token that it said hello with. Its rights last while the player has that token.
        self.token_hash = ""
        self.wants_legal = False
        #: The last list that it was sent, if it asked for changes.
        self.standings: Sequence[dicts.Standing] | None = None
        #: When the request in hand reached this node. Waiting in a queue costs a player no time.
        self.arrived_at = 0
        #: Work to do once the reply is sent, before the next request is read.
        self.afterwards: Callable[[], Awaitable[object]] | None = None
        #: The room that it is in.
        self.mirror: Mirror | None = None
        #: Names this stay in the room. A seat belongs to the visit that claimed it last.
        self.visit = ""
        #: The player's game there, once it is dealt.
        self.game: CachedGame | None = None

    def take_conduct(self, conduct: Conduct) -> None:
        self.conduct = _BLAMELESS if conduct == _BLAMELESS else conduct  # nearly all can share one

    def send(self, message: dicts.Message) -> None:
        self.connection.send(text_frame(message))
        if self.standings is not None:
            self.note_standings(message)

    def note_standings(self, message: Mapping[str, Any]) -> None:
        if "race" in message:  # a tournament's table is no list of a room's
            self.standings = message.get("standings", self.standings)

    def game_view(self) -> dicts.Game | None:
        return self.game.view(self.wants_legal) if self.game else None

    def require_mirror(self) -> "Mirror":
        if self.mirror is None:
            raise RefusedError(ErrorCode.NOT_IN_ROOM, "Create or join a room first.")
        return self.mirror

    def depart(self) -> None:
        if self.mirror is not None:
            self.mirror.depart(self)
