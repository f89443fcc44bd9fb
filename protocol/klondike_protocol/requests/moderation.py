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
from klondike_protocol.requests.base import Read, Request


class Mute(Request):
    """Stop hearing a player's chat, on all your devices. They are not told."""

    reply = "mutes"
    type: Literal["mute"]
    player: Identifier
    muted: bool = True


class AskMutes(Read):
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
    """The id of a club, for its name and description."""
    tournament: Code | None = None
    """The id of a tournament, for its name and its notice."""
    note: ChatText | None = None


class AskModeration(Read):
    """Read the open reports, the held runs, new players from where a banned one came, or the log."""

    reply = "moderation"
    type: Literal["moderation"]
    list: Literal["reports", "held", "arrivals", "log"] = "reports"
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
    shown_name: Identifier | None = None
    """With `reset_name`: the name that you mean. If they have another by now, nothing is done."""


class AskRun(Request):
    """Read a game's result and the timing of its moves. It shows no card, so the deal may still be secret."""

    reply = "run"
    type: Literal["run"]
    game: Identifier


class PauseGuests(Request):
    """For a while, let in no new player who has neither an invitation nor a sign-in."""

    type: Literal["pause_guests"]
    for_s: Annotated[int, Field(ge=0, le=7 * 86_400)]
    """0 ends the pause."""


class UndoAction(Request):
    """Undo an action in the log."""

    type: Literal["undo_action"]
    action: Identifier
