"""Who is where on this node: each connection as handlers see it, and the room that it is in."""

import asyncio
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, ClassVar

from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_server.games.cached import CachedGame
from klondike_server.games.progress import Progress
from klondike_server.net.connection import Connection
from klondike_server.net.frames import Frames, text_frame
from klondike_server.play.lean import Acknowledgement, LeanAcknowledgements
from klondike_server.play.subscriptions import Subscriber
from klondike_server.players.conduct import Conduct
from klondike_server.players.player import Player
from klondike_server.runtime.clock import SECOND
from klondike_server.runtime.keys import KeyKind, by_name
from klondike_server.runtime.phrases import minutes_and_seconds
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store.ops import Op
from klondike_words import Text
from klondike_words.languages import ENGLISH

NOBODY = Player("", "")
_BLAMELESS, _NEW = Conduct(), Conduct(is_new=True)


def ok() -> dicts.Ok:
    return {"type": "ok"}


class Visitor:
    __slots__ = (
        "_told_of_outage",
        "afterwards",
        "arrived_at",
        "conduct",
        "connection",
        "game",
        "language",
        "lean",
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
        self.language = ENGLISH
        self.wants_legal = False
        self.lean: LeanAcknowledgements | None = None
        self._told_of_outage = 0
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
        # Nearly all can share one of two.
        self.conduct = _BLAMELESS if conduct == _BLAMELESS else _NEW if conduct == _NEW else conduct

    def send(self, message: dicts.Message) -> None:
        self.connection.send(text_frame(message, self.language))
        if self.standings is not None:
            self.note_standings(message)

    def note_standings(self, message: Mapping[str, Any]) -> None:
        if "race" in message:  # a tournament's table is no list of a room's
            self.standings = message.get("standings", self.standings)

    def acknowledgement(self, game: CachedGame, played: list[str]) -> Acknowledgement:
        if self.lean and (changes := self.lean.next(game, played, self.wants_legal)):
            return changes
        return {"type": "moved", "played": played, "game": game.view(self.wants_legal)}

    def game_view(self) -> dicts.Game | None:
        return self.game.view(self.wants_legal) if self.game else None

    def tell_of_outage(self) -> None:
        lost_ms = self.game.lost_since_last_move_ms() if self.game else 0
        if self.game and lost_ms >= SECOND and self._told_of_outage != self.game.uptime.last_ended:
            self._told_of_outage = self.game.uptime.last_ended
            lost = minutes_and_seconds(lost_ms)
            message = Text(
                "We could take no moves for {time}, so every clock stood still. You lost no time.", time=lost
            )
            self.send(dicts.Notice(type="notice", message=message))

    def require_mirror(self) -> "Mirror":
        if self.mirror is None:
            raise RefusedError(ErrorCode.NOT_IN_ROOM, Text("Create or join a room first."))
        return self.mirror

    def depart(self) -> None:
        if self.mirror is not None:
            self.mirror.depart(self)


#: By a room's code: the channel of its news.
news_channel = KeyKind("news", by_name)

_REMOVALS = {
    "replaced": Text("You joined this room from somewhere else."),
    "host": Text("The host removed you from the room."),
    "expired": Text("The room has expired."),
    "club": Text("This is for a club of which you are no longer a member."),
    "cancelled": Text("The tournament was cancelled."),
}


class RoomNotFoundError(RefusedError):
    def __init__(self) -> None:
        super().__init__(
            ErrorCode.ROOM_NOT_FOUND, Text("No room has that code. Check it, or ask for a new link.")
        )


class Mirror(Subscriber):
    """A room of any kind, as one node sees it."""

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

    def show_anew(self, visitor: Visitor) -> None:
        """Send a visitor the room as it is now, if it has anything to show."""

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
        asyncio.get_running_loop().call_soon(visitor.tell_of_outage)  # after the reply

    def release(self, visitor: Visitor) -> None:
        if visitor.mirror is self:
            if visitor.visit:
                del self.visitors[visitor.player.id]
            self.spectators.discard(visitor)
            visitor.mirror = visitor.game = None

    def put_out(self, visitor: Visitor, reason: str, message: Text | None = None) -> None:
        visitor.send(
            dicts.Removed(
                type="removed",
                code=self.code,
                race=self.race_number,
                reason=reason,
                message=message or _REMOVALS[reason],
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
            credit_ms=progress.credit_ms,
            held=bool(progress.held),
        )
        return [pressed, finished] if progress.auto_cards else [finished]

    def broadcast(self, message: dicts.Event) -> None:
        frames = Frames(message)
        for visitor in self.listeners():
            visitor.connection.send(frames[visitor.language])
            if visitor.standings is not None:
                visitor.note_standings(message)
