"""Being connected."""

from typing import Any, Literal

from klondike_protocol.messages.base import Message, Reply
from klondike_protocol.shapes import (
    Device,
    Game,
    OpenGame,
    Player,
)
from klondike_protocol.shapes.identity import Rights


class Welcome(Reply, Rights):
    """Who you are, and what this server offers."""

    type: Literal["welcome"]
    protocol: int
    player: Player
    token: str
    """Keep it secret: whoever has it is the player."""
    device: Device | None = None
    """What the token is listed as."""
    language: str = "en"
    """The one that this connection is spoken to in."""
    now: int
    features: list[str]
    limits: dict[str, int]
    games: list[OpenGame]
    """Games that `join` resumes."""
    public_url: str | None
    """Where other people reach this server, if its operator has said."""
    bugs_url: str | None = None
    """Where its operator wants bugs reported."""
    site_name: str = "Klondike Race"
    announcement: str | None = None
    maintenance: bool = False


class SiteChanged(Message):
    """The operator's announcement is different, or maintenance has begun or ended."""

    type: Literal["site_changed"]
    announcement: str | None
    maintenance: bool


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


class Changed(Message):
    """The answer to a request that you [follow](#following) is now different."""

    type: Literal["changed"]
    follow: str
    reply: dict[str, Any]
    """What that request would get now, which may be an `error`."""


class PlayerChanged(Message, Rights):
    """Your player was changed, from another connection or by a moderator."""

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
