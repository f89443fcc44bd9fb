"""What every request has."""

from typing import ClassVar

from pydantic import BaseModel, ConfigDict

from klondike_protocol.fields import (
    RequestId,
)


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True, defer_build=True)


class Request(Strict):
    #: The type of the reply, unless it is an error.
    reply: ClassVar[str] = "ok"

    id: RequestId | None = None
    """An integer or short text, which the reply repeats."""
