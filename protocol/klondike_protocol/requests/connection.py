"""Being connected."""

from typing import Annotated, Literal

from pydantic import Field

from klondike_protocol.fields import (
    Code,
    Identifier,
    LanguageTag,
    LinkedCode,
    Name,
)
from klondike_protocol.requests.base import Read, Request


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
    link_code: Code | None = None
    """From `link_code` on another device, to be that player here too."""
    recovery_key: Code | None = None
    """To be its player here, with a token of this device's own. Case, spaces and dashes do not matter."""
    invite: LinkedCode | None = None
    """An invitation, or its link. On a site for members, a new player needs one."""
    legal_moves: bool = False
    """List the legal moves in every Game on this connection."""
    standings_changes: bool = False
    """Send `standings_changed` in place of most `standings` and `room` events."""
    lean_moves: bool = False
    """Answer most moves with `moved_lean`, which holds only what changed."""
    bot: bool = False
    """Make the new player a bot, for good."""
    language: LanguageTag | None = None
    """A BCP 47 tag, such as `pt-BR`. Sentences for a person then come in the nearest
    [language](languages.md).
    """


class Ping(Request):
    """Check the connection and read the server's clock. Allowed before `hello`."""

    reply = "pong"
    type: Literal["ping"]


class AskGames(Read):
    """List the games that can be resumed, as `welcome` does."""

    reply = "games"
    type: Literal["games"]


class Unfollow(Request):
    """Stop following."""

    type: Literal["unfollow"]
    names: Annotated[list[Identifier], Field(max_length=100)]
