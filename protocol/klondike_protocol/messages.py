"""What the server sends: replies, and events."""

from typing import Literal

from klondike_protocol.shapes import Game, OpenGame, Player, Room, Shape, Standing


class Message(Shape):
    """Anything that the server sends. A message of an unknown type is read as this."""

    type: str


class Reply(Message):
    id: int | str | None = None
    """The request's, if it had one."""


class RoomEvent(Message):
    code: str
    race: int


class Welcome(Reply):
    """Who you are, and what this server offers."""

    type: Literal["welcome"]
    protocol: int
    player: Player
    token: str
    """Keep it secret: it is the player's only credential."""
    now: int
    features: list[str]
    limits: dict[str, int]
    games: list[OpenGame]
    """Games that can be resumed, newest first."""


class Ok(Reply):
    """Done, or begun."""

    type: Literal["ok"]


class Pong(Reply):
    """The server's clock."""

    type: Literal["pong"]
    now: int


class Error(Reply):
    """A refusal."""

    type: Literal["error"]
    code: str
    message: str
    """For a person to read."""
    game: Game | None = None


class Moved(Reply):
    """The move is stored."""

    type: Literal["moved"]
    played: list[str]
    """In full notation: one move, Finish's whole line, or nothing for a repeated request."""
    game: Game


class Hint(Reply):
    """A suggestion, made from only what the player has seen."""

    type: Literal["hint"]
    move: str | None
    """Null when nothing is worth suggesting."""
    reason: str
    seq: int
    """The `game.seq` that it is for."""


class RoomSnapshot(Reply, RoomEvent):
    """A whole snapshot. Also an event, when membership, host, settings or phase change."""

    type: Literal["room"]
    room: Room
    standings: list[Standing]
    game: Game | None


class Dealt(RoomEvent):
    """Your game, at `starts_at` and never before. Who joins later finds it in the `room` reply."""

    type: Literal["dealt"]
    game: Game


class Standings(RoomEvent):
    """Someone's progress changed. Changes are coalesced."""

    type: Literal["standings"]
    standings: list[Standing]
    total: int


class AutoFinish(RoomEvent):
    """Someone pressed Finish."""

    type: Literal["auto_finish"]
    player: Player
    time_ms: int
    cards: int
    """How many cards Finish played up."""


class PlayerFinished(RoomEvent):
    """Someone won, by hand or by Finish."""

    type: Literal["player_finished"]
    player: Player
    place: int
    time_ms: int
    moves: int


class RaceEnded(RoomEvent):
    """Everyone is done, or time is up. Places are final."""

    type: Literal["race_ended"]
    standings: list[Standing]
    seed: str


class Removed(RoomEvent):
    """This connection is no longer in the room. Do not rejoin unless the player asks."""

    type: Literal["removed"]
    reason: str
    """`replaced` by a newer connection, removed by the `host`, or the room `expired`."""
    message: str


class Review(Message):
    """The answer to `review`. Moves that were taken back are left out of account."""

    type: Literal["review"]
    game: str
    verdict: Literal["won", "winnable", "lost", "dead", "unknown"]
    """`winnable`: to the end. `lost`: by one move. `dead`: from the deal."""
    message: str
    index: int | None
    """How many of the replay's moves lead to the last position known to be winnable."""
    move: str | None
    """The losing move, `moves[index]`."""
    better: str | None
    """A move that would have kept the game alive."""
    line: list[str] | None
    """A winning line from that position."""


REPLIES: tuple[type[Reply], ...] = (Welcome, Ok, Pong, Error, Moved, Hint, RoomSnapshot)
EVENTS: tuple[type[Message], ...] = (Dealt, Standings, AutoFinish, PlayerFinished, RaceEnded, Removed, Review)
