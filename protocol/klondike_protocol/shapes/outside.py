"""The rows of a stream, and webhooks."""

from typing import Literal

from klondike_protocol.shapes.base import Shape


class StreamRow(Shape):
    """A runner, with nothing that leads to their room."""

    name: str
    face: str = ""
    """The end of the player's id, from which their face is drawn."""
    bot: bool
    place: int
    status: Literal["waiting", "playing", "won", "resigned", "timed_out"]
    foundation: int
    face_down: int
    time_ms: int | None
    points: int | None
    held: bool = False


class Webhook(Shape):
    """Where a club's news is posted."""

    id: str
    kind: Literal["discord", "slack", "json"]
    host: str
    language: str = "en"
    waiting: int
    """Posts that are yet to be delivered."""
    delivered_at: int | None
    failed_at: int | None
    failure: str | None
    """The last, for a person to read."""
    stopped: bool
    """The other side has said that it is gone, so it is not used again."""
