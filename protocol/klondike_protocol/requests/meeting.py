"""Meeting strangers: quick races, listed rooms, and talk about a daily."""

from typing import Annotated, Literal

from pydantic import Field

from klondike_protocol.fields import CommentText, Date, Draw, Identifier, Name, Offset, PageSize
from klondike_protocol.requests.base import Read, Request, Watchable


class QuickMatch(Request):
    """Wait for a race against whoever else waits. A `room` event and `dealt` follow, and `leave` cancels.

    It steps out of any room. With a quick race still in play, it leads back to that one.
    """

    type: Literal["quick_match"]
    draw: Draw = 1


class ListRoom(Request):
    """Show the room and its code to everyone, while someone is in it. A stand-in host can only unlist."""

    type: Literal["list_room"]
    name: Name | None
    """Null makes it private again."""


class AskLive(Watchable):
    """Read what is going on at this server."""

    reply = "live"
    type: Literal["live"]


class AskComments(Read):
    """Read the discussion of a revealed daily, oldest first, without those whom you have muted."""

    reply = "comments"
    type: Literal["comments"]
    date: Date
    draw: Draw = 1
    offset: Offset = 0
    limit: PageSize = 20


class PostComment(Request):
    """Add to the discussion of a revealed daily. Where the server has a provider, sign in first."""

    reply = "comment"
    type: Literal["comment"]
    date: Date
    draw: Draw = 1
    text: CommentText
    game: Identifier | None = None
    """A game of that daily, to point at its replay."""
    move: Annotated[int, Field(ge=0, le=10**6)] | None = None
    """With `game`: how many of its moves lead to the position."""


class DeleteComment(Request):
    """Delete a comment of your own."""

    type: Literal["delete_comment"]
    comment: Identifier
