"""A player's connection that mends itself."""

import asyncio
import random
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Any, Literal, Self, TypeVar

from klondike_client.address import DEFAULT_SERVER, Address
from klondike_client.channel import Channel
from klondike_client.errors import DisconnectedError, KlondikeError, RefusedError
from klondike_protocol import messages
from klondike_protocol.limits import CHAT_HISTORY, PROTOCOL_VERSION
from klondike_protocol.messages import Message
from klondike_protocol.shapes import ChatLine, Game, Player, Room, Standing
from klondike_protocol.text import normalize_code

_M = TypeVar("_M", bound=Message)

_EVENTS_KEPT = 1000
_PASSING_TROUBLE = ("unavailable", "rate_limited")
_SAFE_TO_REPEAT = {
    "resign",
    "step_out",
    "join",
    "ready",
    "configure",
    "ping",
    "hint",
    "review",
    "par",
    "join_daily",
    "leaderboard",
    "replay",
    "profile",
    "daily",
    "archive",
    "games",
    "watch",
    "rename",
    "identify",
    "devices",
    "my_data",
    "providers",
    "mute",
    "mutes",
    "moderation",
    "rating_history",
    "name_device",
    "quick_match",
    "list_room",
    "debrief",
    "live",
    "comments",
    "race",
    "club",
    "clubs",
    "members",
    "club_races",
    "join_club",
    "club_room",
    "tournament",
    "tournaments",
    "season",
    "calendar",
    "join_tournament",
    "join_challenge",
    "read_challenge",
    "challenges",
    "friends",
    "add_friend",
    "inbox",
    "mark_read",
    "stats",
}


class ConnectionChanged(Message):
    """An event of the client's own: the connection was lost, or is back."""

    type: Literal["connection"] = "connection"
    connected: bool


class Client:
    """Use it as ``async with Client("host:8765", name="Ada") as client``.

    When the connection is lost it reconnects, rejoins its room and sends again what is safe to
    repeat, for up to ``patience_s``. ``room``, ``game`` and ``standings`` are kept current.
    """

    def __init__(
        self,
        server: str = DEFAULT_SERVER,
        *,
        name: str | None = None,
        token: str | None = None,
        legal_moves: bool = False,
        bot: bool = False,
        invite: str | None = None,
        patience_s: float = 120,
    ) -> None:
        self.address = Address.parse(server)
        self.token = token
        self.room: Room | None = None
        self.game: Game | None = None
        self.standings: list[Standing] = []
        self.chat: list[ChatLine] = []
        self.connected = False
        self._spectating = False
        #: The request that waits for a quick race, to send again after a reconnect.
        self._queued: dict[str, Any] | None = None
        self._hello = {
            "type": "hello",
            "protocol": PROTOCOL_VERSION,
            "name": name,
            "legal_moves": legal_moves,
            "bot": bot,
            "standings_changes": True,
            "lean_moves": True,
            "invite": invite or (server if "/invite/" in server else None),
        }
        self._patience_s = patience_s
        self._events: deque[Message] = deque(maxlen=_EVENTS_KEPT)
        self._changed = asyncio.Event()
        self._failure: KlondikeError | None = None
        self._moving = asyncio.Lock()
        self._clock_offset = 0.0
        self._par: messages.Par | None = None

    async def __aenter__(self) -> Self:
        await self._connect()
        self._keeper = asyncio.create_task(self._stay_connected())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._keeper.cancel()
        await asyncio.wait([self._keeper])
        self._fail(DisconnectedError("The client is closed."))
        await self._channel.close()

    @property
    def player(self) -> Player:
        return self.welcome.player

    def invitation(self) -> str:
        """Return the link that brings others to the current room."""
        if self.room is None:
            raise KlondikeError("You are not in a room.")
        page = {"tournament": "t", "challenge": "c"}.get(self.room.kind, "r")
        return f"{self.welcome.public_url or self.address.http_url}/{page}/{self.room.code}"

    def now(self) -> int:
        """Estimate the server's clock, in Unix milliseconds."""
        return int(time.monotonic() * 1000 + self._clock_offset)

    # Requests

    async def request(self, kind: str, /, **fields: Any) -> Message:
        """Send any request and return its reply, or raise :class:`RefusedError`."""
        give_up_at = time.monotonic() + self._patience_s
        is_repeatable = kind in _SAFE_TO_REPEAT or (kind == "move" and fields.get("seq") is not None)
        while True:
            await self.wait_until(lambda: self.connected)
            try:
                reply = await self._channel.call({"type": kind, **fields})
                if kind in (
                    "join",
                    "create_room",
                    "join_daily",
                    "join_tournament",
                    "join_challenge",
                    "make_up",
                    "club_room",
                ):
                    self._spectating = fields.get("spectate", False)
                return reply
            except KlondikeError as error:
                if not is_repeatable or not _will_pass(error) or time.monotonic() > give_up_at:
                    raise
                await asyncio.sleep(_asked_wait_s(error) + random.uniform(0.1, 0.4))

    async def _ask(self, expected: type[_M], kind: str, /, **fields: Any) -> _M:
        reply = await self.request(kind, **fields)
        if not isinstance(reply, expected):
            raise KlondikeError(f"The server answered {kind} with {reply.type}.")
        return reply

    async def create_room(self, **settings: Any) -> Room:
        """Make a room and enter it. The settings are the fields of the ``create_room`` request."""
        return (await self._ask(messages.RoomSnapshot, "create_room", **settings)).room

    async def join(self, code: str, *, spectate: bool = False) -> Room:
        """Enter the room with this code, or invitation link."""
        code = (Address.parse(code).code or code) if "/" in normalize_code(code) else code
        return (await self._ask(messages.RoomSnapshot, "join", code=code, spectate=spectate)).room

    async def join_daily(self, draw: int = 1) -> Room:
        return (await self._ask(messages.RoomSnapshot, "join_daily", draw=draw)).room

    async def join_tournament(self, tournament: str) -> Room:
        """Sign up for the tournament with this id or link, and enter its room."""
        return (await self._ask(messages.RoomSnapshot, "join_tournament", tournament=tournament)).room

    async def quick_match(self, draw: int = 1) -> Room:
        """Wait for a race against whoever else waits, and return its room. Cancelling it ends the wait."""
        if self.room:
            await self.request("step_out")
            self._forget_room()
        self._spectating, self._queued = False, {"type": "quick_match", "draw": draw}
        try:
            await self.request("quick_match", draw=draw)
            await self.wait_until(lambda: self._queued is None)
        except asyncio.CancelledError:
            self._queued = None
            with suppress(KlondikeError):
                if self.connected:
                    await self.leave()
            raise
        finally:
            self._queued = None
        if self.room is None:
            raise KlondikeError("The wait for a race was ended, here or on another device.")
        return self.room

    async def start(self) -> Game:
        """Start the next race, and wait for its deal."""
        await self.request("start")
        return await self.dealt()

    async def move(self, move: str) -> messages.Moved:
        """Make a move. It is made once, however often it has to be sent."""
        async with self._moving:
            made_on = {"seq": self.game.seq, "game": self.game.id} if self.game else {}
            return await self._ask(messages.Moved, "move", move=move, **made_on)

    async def resign(self) -> None:
        game = self.game
        await self.request("resign", game=game and game.id)
        if game and self.game and self.game.id == game.id:
            self.game = self.game.model_copy(update={"status": "resigned"})

    async def leave(self) -> None:
        await self.request("leave")
        self._forget_room()

    async def par(self, **deal: Any) -> messages.Par:
        """Wait for a deal's par. The fields are those of the ``par`` request."""
        while True:
            self._par = None
            await self.request("par", **deal)
            await self.wait_until(lambda: self._par or not self.connected)
            if self._par:
                return self._par

    # Waiting

    async def events(self) -> AsyncIterator[Message]:
        """Yield each event once. Of those not yet read, the newest thousand are kept."""
        while True:
            await self.wait_until(lambda: bool(self._events))
            yield self._events.popleft()

    async def wait_until(self, condition: Callable[[], object]) -> None:
        """Wait for a condition on the client's state. Unlike an event, state cannot be missed."""
        while not condition():
            if self._failure:
                raise self._failure
            await self._changed.wait()

    async def dealt(self) -> Game:
        """Wait until there is a game to play, and return it."""
        await self.wait_until(lambda: self.room is None or (self.game and self.game.status == "playing"))
        if self.game is None:
            raise KlondikeError("You are not in a room.")
        return self.game

    async def race_over(self) -> list[Standing]:
        """Wait for the end of the race, and return its final standings."""
        await self.wait_until(lambda: self.room is None or self.room.phase == "finished")
        return self.standings

    # The connection

    async def _connect(self) -> None:
        self._channel = await Channel.open(self.address, self._take)
        try:
            await self._channel.call({**self._hello, "token": self.token})
            if self.room:
                await self._rejoin(self.room)
            elif self._queued:
                await self._channel.call(self._queued)
        except BaseException:
            await self._channel.close()
            raise
        self.connected = True

    async def _rejoin(self, room: Room) -> None:
        try:
            self._emit(
                await self._channel.call({"type": "join", "code": room.code, "spectate": self._spectating})
            )
        except RefusedError as error:
            if _will_pass(error):
                raise
            reason = "expired" if error.code == "room_not_found" else "host"
            gone = messages.Removed(
                type="removed", code=room.code, race=room.race, reason=reason, message=str(error)
            )
            self._take(gone, True)

    async def _stay_connected(self) -> None:
        while True:
            await asyncio.wait([self._channel.reader])
            if self._failure:
                return
            self.connected = False
            self._emit(ConnectionChanged(connected=False))
            give_up_at, longest_wait = time.monotonic() + self._patience_s, 0.5
            while not self.connected:
                # The wait is random so that a node's players do not all come back at once.
                await asyncio.sleep(random.uniform(0, longest_wait))
                longest_wait = min(longest_wait * 1.5, 2)
                try:
                    await self._connect()
                except KlondikeError as error:
                    if not _will_pass(error) or time.monotonic() > give_up_at:
                        self._fail(error)
                        return
            self._emit(ConnectionChanged(connected=True))

    def _take(self, message: Message, is_event: bool) -> None:
        match message:
            case messages.Welcome():
                self.welcome, self.token = message, message.token
                self._clock_offset = message.now - time.monotonic() * 1000
            case messages.Renamed() | messages.PlayerChanged():
                self.welcome.player = message.player
            case messages.RoomSnapshot():
                self.room, self.standings, self.game = message.room, message.standings, message.game
                self._queued = None
                self.chat = self.chat if message.chat is None else message.chat
            case messages.Chat():
                self.chat = [*self.chat, message][-CHAT_HISTORY:]
            case messages.Moved() | messages.Paused() | messages.Dealt() | messages.Error() if message.game:
                self.game = message.game
            case messages.Standings() | messages.RaceEnded():
                self.standings = message.standings
            case messages.Par():
                self._par = message
            case messages.Removed():
                self._forget_room()
            case messages.SignedOut() | messages.Banned():
                code = "banned" if message.type == "banned" else "bad_token"
                self._fail(RefusedError(messages.Error(type="error", code=code, message=message.message)))
        if is_event:
            self._events.append(message)
        self._notify()

    def _forget_room(self) -> None:
        self.room, self.game, self.standings, self._queued = None, None, [], None
        self._notify()

    def _emit(self, event: Message) -> None:
        self._events.append(event)
        self._notify()

    def _fail(self, error: KlondikeError) -> None:
        self._failure, self.connected = error, False
        self._notify()

    def _notify(self) -> None:
        self._changed.set()
        self._changed.clear()


def _will_pass(error: KlondikeError) -> bool:
    return (
        error.code in _PASSING_TROUBLE
        if isinstance(error, RefusedError)
        else isinstance(error, DisconnectedError)
    )


def _asked_wait_s(error: KlondikeError) -> float:
    return (error.retry_after_ms or 0) / 1000 if isinstance(error, RefusedError) else 0
