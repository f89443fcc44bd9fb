"""What a client sends."""

from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from klondike_protocol import limits
from klondike_protocol.fields import (
    Code,
    Countdown,
    Draw,
    Grace,
    Identifier,
    Name,
    PlayerCount,
    RequestId,
    Seed,
    TimeLimit,
)


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True, defer_build=True)


class Request(_Strict):
    #: The type of the reply, unless it is an error.
    reply: ClassVar[str] = "ok"

    id: RequestId | None = None
    """An integer or short text, which the reply repeats."""


class RulesChoice(_Strict):
    """Rules. Name only what differs."""

    draw: Draw = 1
    """Cards turned at a time."""
    passes: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    """Trips through the stock in all; null is no limit."""
    undo: bool = True
    """Whether undo and restart are allowed."""
    scoring: Literal["standard", "vegas"] = "standard"


class Hello(Request):
    """Open the conversation, as a new player or a known one."""

    reply = "welcome"
    type: Literal["hello"]
    protocol: int
    """Must be 1."""
    name: Name | None = None
    """A new player's name. A known player keeps theirs."""
    token: Identifier | None = None
    """From an earlier `welcome`, to be that player again."""
    legal_moves: bool = False
    """List the legal moves in every Game on this connection."""
    bot: bool = False
    """Make the new player a bot, for good."""


class SettingsChoice(Request):
    rules: RulesChoice | None = None
    seed: Seed | None = None
    """The next race's seed. It is dealt as it is, shown from the start and never rated."""
    winnable: bool = True
    """Pick only deals proven winnable under the rules."""
    difficulty: Literal["easy", "medium", "hard"] | None = None
    """Pick only winnable deals of this grade."""
    hints: bool | None = None
    """Allow hints. By default they are on in a solo room and off otherwise."""
    countdown_s: Countdown = 3
    time_limit_s: TimeLimit | None = 1800
    finish_grace_s: Grace | None = 300
    """How long the others have once someone has won."""
    max_players: PlayerCount = limits.PLAYERS_PER_RACE
    """1 makes a solo room."""


class CreateRoom(SettingsChoice):
    """Make a room, and enter it as its host."""

    reply = "room"
    type: Literal["create_room"]


class Configure(SettingsChoice):
    """Host: change settings between races. What is not named stays as it is."""

    reply = "room"
    type: Literal["configure"]


class Join(Request):
    """Take a seat, or return to one. The reply is a whole snapshot, so this also resyncs."""

    reply = "room"
    type: Literal["join"]
    code: Code
    """Case, spaces and dashes do not matter."""


class Ready(Request):
    """Mark yourself ready for the next race. The host may start regardless."""

    type: Literal["ready"]
    ready: bool = True


class Start(Request):
    """Host: start the next race."""

    type: Literal["start"]


class NewDeal(Request):
    """Alone in a room: give up the game in play, if any, and start the next."""

    type: Literal["new_deal"]


class MakeMove(Request):
    """Make a move. It is stored before it is acknowledged."""

    reply = "moved"
    type: Literal["move"]
    move: str
    """`draw`, `7H t3`, `AS f`, `7H`, `undo`, `restart` or `finish`."""
    seq: Annotated[int, Field(ge=0)] | None = None
    """The `game.seq` that the move was made on. With it, sending the move again is safe."""
    game: Identifier | None = None
    """The id of the game that the move is meant for."""


class Resign(Request):
    """Give up the game and keep the seat."""

    type: Literal["resign"]
    game: Identifier | None = None


class Leave(Request):
    """Give up the seat, and a game in play with it."""

    type: Literal["leave"]


class RemovePlayer(Request):
    """Host: put a player out of the room for good."""

    type: Literal["remove_player"]
    player: Identifier
    """The player's id."""


class EndRace(Request):
    """Host: end the race now."""

    type: Literal["end_race"]


class AskHint(Request):
    """Ask for one good move, where the room allows hints."""

    reply = "hint"
    type: Literal["hint"]


class AskReview(Request):
    """Ask which move lost a game whose deal is revealed. A `review` event answers, in about 10 s at most."""

    type: Literal["review"]
    game: Identifier


class Ping(Request):
    """Check the connection and read the server's clock. Allowed before `hello`."""

    reply = "pong"
    type: Literal["ping"]


AnyRequest = (
    Hello
    | CreateRoom
    | Configure
    | Join
    | Ready
    | Start
    | NewDeal
    | MakeMove
    | Resign
    | Leave
    | RemovePlayer
    | EndRace
    | AskHint
    | AskReview
    | Ping
)
