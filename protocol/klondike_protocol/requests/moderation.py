"""Mutes, reports and sanctions."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from klondike_protocol.fields import (
    ChatText,
    Code,
    Identifier,
    Offset,
    PageSize,
)
from klondike_protocol.requests.base import Request


class Mute(Request):
    """Stop hearing a player's chat, on all your devices. They are not told."""

    reply = "mutes"
    type: Literal["mute"]
    player: Identifier
    muted: bool = True


class AskMutes(Request):
    """List those whom you have muted."""

    reply = "mutes"
    type: Literal["mutes"]


class MakeReport(Request):
    """Show the moderators a name, a message, a run or a comment. Give one field besides `note`."""

    type: Literal["report"]
    player: Identifier | None = None
    """For their name."""
    line: Identifier | None = None
    """Of a message in your room."""
    game: Identifier | None = None
    comment: Identifier | None = None
    room: Code | None = None
    """The code of a listed room."""
    club: Code | None = None
    """The id of a club, for its name."""
    note: ChatText | None = None


class AskModeration(Request):
    """Read the open reports, the held runs or the log."""

    reply = "moderation"
    type: Literal["moderation"]
    list: Literal["reports", "held", "log"] = "reports"
    offset: Offset = 0
    limit: PageSize = 20


ModeratorAction: TypeAlias = Literal[
    "reset_name",
    "purge_chat",
    "silence",
    "ban",
    "strike",
    "strike_all",
    "release",
    "close_report",
    "remove_comment",
]


class Moderate(Request):
    """Act on a player who is no moderator. It is logged, and can be undone."""

    type: Literal["moderate"]
    action: ModeratorAction
    target: Identifier
    """The id of the game to `strike` or `release`, of the report or the comment, and else of a player."""
    for_s: Annotated[int, Field(ge=1, le=3650 * 86_400)] | None = None
    """How long a `silence` or a `ban` lasts."""
    reason: ChatText | None = None
    """For the log and the player."""


class UndoAction(Request):
    """Undo an action in the log."""

    type: Literal["undo_action"]
    action: Identifier
