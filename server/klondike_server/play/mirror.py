"""A room of any kind, as one node sees it."""

from abc import abstractmethod
from typing import ClassVar

from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_server.games.cached import CachedGame
from klondike_server.games.progress import Progress
from klondike_server.net.connection import text_frame
from klondike_server.play.subscriptions import Subscriber
from klondike_server.play.visitor import Visitor
from klondike_server.players.player import Player
from klondike_server.runtime.keys import KeyKind, by_name
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store.ops import Op

#: By a room's code: the channel of its news.
news_channel = KeyKind("news", by_name)

_REMOVALS = {
    "replaced": "You joined this room from somewhere else.",
    "host": "The host removed you from the room.",
    "expired": "The room has expired.",
    "club": "This is for a club of which you are no longer a member.",
    "cancelled": "The tournament was cancelled.",
    "disqualified": "The organiser has disqualified you.",
}


class RoomNotFoundError(RefusedError):
    def __init__(self) -> None:
        super().__init__(ErrorCode.ROOM_NOT_FOUND, "No room has that code. Check it, or ask for a new link.")


class Mirror(Subscriber):
    #: The kind of room, as its feature names it.
    origin: ClassVar[str]

    def __init__(self, code: str) -> None:
        self.code = code
        self.channel = news_channel(code)
        #: Those who can play here, by player id.
        self.visitors: dict[str, Visitor] = {}
        self.spectators: set[Visitor] = set()

    @property
    @abstractmethod
    def race_number(self) -> int: ...

    @property
    def club(self) -> str | None:
        """The id of the club whose members the room is for."""
        return None

    @abstractmethod
    def depart(self, visitor: Visitor) -> None:
        """Let a connection go, as if it were lost: the seat and the game wait."""

    @abstractmethod
    async def refresh(self) -> None:
        """Catch up with the store."""

    @abstractmethod
    def ops_for(self, game: CachedGame, progress: Progress) -> list[Op]:
        """Return what the room adds to a commit that brings a game to ``progress``."""

    @abstractmethod
    def progressed(self, visitor: Visitor, game: CachedGame) -> None:
        """Hear that such a commit was stored."""

    async def before_hint(self, game: CachedGame) -> None:
        """Store what a hint costs, before it is given."""

    @property
    def is_idle(self) -> bool:
        return not (self.visitors or self.spectators)

    def listeners(self) -> list[Visitor]:
        return [*self.visitors.values(), *self.spectators]

    def has_seat(self, visitor: Visitor) -> bool:
        return bool(visitor.visit)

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
        visitor.send(
            dicts.Removed(
                type="removed",
                code=self.code,
                race=self.race_number,
                reason=reason,
                message=_REMOVALS[reason],
            )
        )
        self.release(visitor)

    def dealt_event(self, visitor: Visitor, game: CachedGame) -> dicts.Dealt:
        return {
            "type": "dealt",
            "code": self.code,
            "race": self.race_number,
            "game": game.view(visitor.wants_legal),
        }

    def finish_events(self, player: Player, place: int, progress: Progress) -> list[dicts.Event]:
        who, time_ms = player.view(), progress.time_ms or 0
        pressed = dicts.AutoFinish(
            type="auto_finish",
            code=self.code,
            race=self.race_number,
            player=who,
            time_ms=time_ms,
            cards=progress.auto_cards,
        )
        finished = dicts.PlayerFinished(
            type="player_finished",
            code=self.code,
            race=self.race_number,
            player=who,
            time_ms=time_ms,
            place=place,
            moves=progress.moves,
        )
        return [pressed, finished] if progress.auto_cards else [finished]

    def broadcast(self, message: dicts.Event) -> None:
        frame = text_frame(message)
        for visitor in self.listeners():
            visitor.connection.send(frame)
            if visitor.standings is not None:
                visitor.note_standings(message)
