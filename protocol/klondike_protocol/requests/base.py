"""What every request has."""

from typing import ClassVar

from pydantic import BaseModel, ConfigDict

from klondike_protocol.fields import (
    Identifier,
    RequestId,
)


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True, defer_build=True)


class Request(Strict):
    #: The type of the reply, unless it is an error.
    reply: ClassVar[str] = "ok"

    id: RequestId | None = None
    """An integer or short text, which the reply repeats."""


class Read(Request):
    """It changes nothing, so the server can answer it again whenever the answer would be different."""

    follow: Identifier | None = None
    """A name of your own, under which to [follow](#following) the answer."""


class Watchable(Read):
    watch: bool | None = None
    """True: also send this reply as an event when it changes, in place of any other of its type. False: stop.
    """
