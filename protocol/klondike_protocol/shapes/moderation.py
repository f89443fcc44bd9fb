"""The rows of a moderator's lists."""

from typing import Literal

from klondike_protocol.shapes.base import Shape
from klondike_protocol.shapes.identity import Player
from klondike_protocol.shapes.rooms import ChatLine, Standing


class Run(Shape):
    """A game that is held or reported."""

    result: Standing
    starts_at: int | None
    """Null if the game has expired."""
    struck: bool
    date: str | None
    has_replay: bool
    """A deal is secret from moderators too, until it is revealed."""


class LoggedAction(Shape):
    """Something that a moderator or the operator did."""

    action: str
    """Its id, for `undo_action`."""
    name: str
    """An `action` of `moderate`, or one of the operator's, such as `appoint`, `announce` or `invite`."""
    at: int
    by: Player | None
    """Null for the operator, here and in `undone_by`."""
    player: Player | None
    """Null if deleted, or if the action is about the whole site."""
    target: str
    old_name: str | None
    reason: str | None
    until: int | None
    undone_at: int | None
    undone_by: Player | None
    may_undo: bool = False


class Report(Shape):
    """An open report, with its evidence."""

    report: str
    kind: Literal["name", "message", "run", "comment", "room name", "club name", "tournament"]
    at: int
    player: Player
    """Under the name that they had then."""
    reporter: Player | None
    note: str | None
    lines: list[ChatLine]
    """The message, after those that the same player wrote before it."""
    comment: str | None = None
    """Its id, for `remove_comment`."""
    run: Run | None
    banned_until: int | None
    silenced_until: int | None
    name_now: str | None = None
    """Their name, if it is another by now."""
    done: list[LoggedAction]
    """What has been done to them since it was made."""


class Arrival(Shape):
    """A new player who came from where a banned one lately did. A school or an office is one such place."""

    player: Player
    at: int
    banned: Player
