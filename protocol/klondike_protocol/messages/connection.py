"""Being connected."""

from typing import Literal

from klondike_protocol.messages.base import Message, Reply
from klondike_protocol.shapes import (
    Device,
    Game,
    OpenGame,
    Player,
)


class Welcome(Reply):
    """Who you are, and what this server offers."""

    type: Literal["welcome"]
    protocol: int
    player: Player
    token: str
    """Keep it secret: whoever has it is the player."""
    device: Device | None = None
    """What the token is listed as."""
    moderator: bool = False
    now: int
    features: list[str]
    limits: dict[str, int]
    games: list[OpenGame]
    """Games that `join` resumes."""
    public_url: str | None
    """Where other people reach this server, if its operator has said."""
    bugs_url: str | None = None
    """Where its operator wants bugs reported."""


class Games(Reply):
    """Games that `join` resumes."""

    type: Literal["games"]
    games: list[OpenGame]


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
    """For a person to read. Its words may change, so a program decides by `code` and `field`."""
    field: str | None = None
    """The request's field that is at fault, if there is just one, such as `name` or `rules.draw`."""
    reason: str | None = None
    """What is wrong with that field's value, for a person who typed it: `it must be at most 50`."""
    game: Game | None = None
    retry_after_ms: int | None = None


class Notice(Message):
    """Words from the server's operator, for the player to read."""

    type: Literal["notice"]
    message: str


class PlayerChanged(Message):
    """Your player was changed from another connection."""

    type: Literal["player_changed"]
    player: Player


class SignedOut(Message):
    """This connection's token is void, and the socket closes with 4001. Do not use the token again."""

    type: Literal["signed_out"]
    reason: str
    """The player was `deleted`, or this `device` was signed out."""
    message: str


class Banned(Message):
    """The socket closes with 4002, and `hello` is refused until the ban ends. Keep the token."""

    type: Literal["banned"]
    message: str
