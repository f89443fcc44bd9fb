"""What kinds of message there are."""

from typing import ClassVar

from klondike_protocol.shapes import (
    Shape,
)


class Message(Shape):
    """Anything that the server sends. A message of an unknown type is read as this."""

    type: str


class Reply(Message):
    #: It is also sent unasked.
    is_event_too: ClassVar[bool] = False

    id: int | str | None = None
    """The request's, if it had one."""


class RoomEvent(Message):
    code: str
    race: int
