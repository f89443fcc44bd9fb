"""What handlers know of a connection, and what they need of the room that it is in."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from klondike_protocol.errors import ErrorCode
from klondike_server.games.cached import CachedGame
from klondike_server.games.progress import Progress
from klondike_server.net.connection import Connection, text_frame
from klondike_server.players.players import Player
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store.ops import Op

Message: TypeAlias = dict[str, Any]
Handler: TypeAlias = Callable[["Visitor", Any], Awaitable[Message]]
Routes: TypeAlias = dict[type, Handler]

NOBODY = Player("", "")

_REMOVALS = {
    "replaced": "You joined this room from somewhere else.",
    "host": "The host removed you from the room.",
    "expired": "The room has expired.",
}


def ok() -> Message:
    return {"type": "ok"}


class Visitor:
    __slots__ = ("afterwards", "arrived_at", "connection", "game", "mirror", "player", "visit", "wants_legal")

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.player = NOBODY
        self.wants_legal = False
        #: When the request in hand reached this node. Waiting in a queue costs a player no time.
        self.arrived_at = 0
        #: Work to do once the reply is sent, before the next request is read.
        self.afterwards: Callable[[], Awaitable[object]] | None = None
        self.mirror: Mirror | None = None
        #: Names this stay in the mirror. A seat belongs to the visit that claimed it last.
        self.visit = ""
        #: The player's game there, once it is dealt.
        self.game: CachedGame | None = None

    def send(self, message: Message) -> None:
        self.connection.send(text_frame(message))

    def game_view(self) -> Message | None:
        return self.game.view(self.wants_legal) if self.game else None

    def require_mirror(self) -> "Mirror":
        if self.mirror is None:
            raise RefusedError(ErrorCode.NOT_IN_ROOM, "Create or join a room first.")
        return self.mirror

    def depart(self) -> None:
        if self.mirror is not None:
            self.mirror.depart(self)


class Mirror(ABC):
    """A room as one node sees it."""

    def __init__(self, code: str) -> None:
        self.code = code
        #: Those who can play here, by player id.
        self.visitors: dict[str, Visitor] = {}
        self.spectators: set[Visitor] = set()

    @property
    @abstractmethod
    def race_number(self) -> int: ...

    @abstractmethod
    def depart(self, visitor: Visitor) -> None:
        """Let a connection go, as if it were lost: the seat and the game wait."""

    @abstractmethod
    async def refresh(self) -> None:
        """Catch up with the store."""

    @abstractmethod
    def ops_for(self, game: CachedGame, progress: Progress) -> list[Op]:
        """Return what the mirror adds to a commit that brings a game to ``progress``."""

    @abstractmethod
    def progressed(self, visitor: Visitor, game: CachedGame) -> None:
        """Hear that such a commit was stored."""

    @property
    def is_empty(self) -> bool:
        return not (self.visitors or self.spectators)

    def admit(self, visitor: Visitor, visit: str, game: CachedGame | None) -> None:
        """Let a visitor in; with no ``visit``, as a spectator."""
        visitor.mirror, visitor.visit, visitor.game = self, visit, game
        if not visit:
            self.spectators.add(visitor)
            return
        if older := self.visitors.get(visitor.player.id):
            self.put_out(older, "replaced")
        self.visitors[visitor.player.id] = visitor

    def release(self, visitor: Visitor) -> None:
        if visitor.mirror is self:
            if visitor.visit:
                del self.visitors[visitor.player.id]
            self.spectators.discard(visitor)
            visitor.mirror = visitor.game = None

    def put_out(self, visitor: Visitor, reason: str) -> None:
        visitor.send(self.event("removed", reason=reason, message=_REMOVALS[reason]))
        self.release(visitor)

    def event(self, kind: str, **fields: object) -> Message:
        return {"type": kind, "code": self.code, "race": self.race_number, **fields}

    def finish_events(self, player: Player, place: int, progress: Progress) -> list[Message]:
        result = {"player": player, "time_ms": progress.time_ms}
        auto = [self.event("auto_finish", **result, cards=progress.auto_cards)] if progress.auto_cards else []
        return [*auto, self.event("player_finished", **result, place=place, moves=progress.moves)]

    def broadcast(self, message: Message) -> None:
        frame = text_frame(message)
        for visitor in self.visitors.values():
            visitor.connection.send(frame)
        for visitor in self.spectators:
            visitor.connection.send(frame)
