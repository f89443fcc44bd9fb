"""What is going on, and what is said about a daily."""

from typing import Literal

from klondike_protocol.messages.base import Reply
from klondike_protocol.shapes import Comment, DailyLeaders, PublicRoom


class Live(Reply):
    """What is going on, over all nodes, as of a second or two ago. Also an event, for those who watch it."""

    is_event_too = True
    type: Literal["live"]
    playing: int
    """People who are at a game now."""
    open_rooms: list[PublicRoom]
    """With a free seat, between races. The fullest come first."""
    races: list[PublicRoom]
    """Under way. `join` one with `spectate`."""
    leaders: list[DailyLeaders]
    """One for each draw, or none while results are unavailable."""


class Comments(Reply):
    """A page of a daily's discussion."""

    type: Literal["comments"]
    comments: list[Comment]
    offset: int
    total: int
    needs_sign_in: bool
    """You must sign in before you can post."""


class Commented(Reply):
    """The comment is stored."""

    type: Literal["comment"]
    comment: Comment
