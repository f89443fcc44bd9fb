"""From a frame to a request, or to an error that names the cause."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, from_json

from klondike_protocol.errors import ErrorCode
from klondike_protocol.fields import RequestId
from klondike_protocol.limits import PROTOCOL_VERSION
from klondike_protocol.requests import Hello, Request
from klondike_protocol.schemas import REQUEST_MODELS

_ANY_REQUEST: Any = reduce(or_, REQUEST_MODELS.values())
REQUESTS: TypeAdapter[Request] = TypeAdapter(Annotated[_ANY_REQUEST, Field(discriminator="type")])
_REQUEST_ID: TypeAdapter[RequestId] = TypeAdapter(RequestId)
_validate = REQUESTS.validator.validate_json

_UNION_FIELDS = {"id": "an integer up to 2^53, or text of up to 64 characters", "seed": "text or an integer"}


#: What a person is told of a value, by the type of pydantic's error.
_REASONS = {
    "int_type": "it must be a whole number",
    "bool_type": "it must be on or off",
    "greater_than_equal": "it must be at least {ge}",
    "less_than_equal": "it must be at most {le}",
    "literal_error": "it must be {expected}",
    "value_error": "{error}",
}


@dataclass(eq=False)
class BadFrameError(Exception):
    message: str
    request_id: RequestId | None
    field: str | None = None
    code: ErrorCode = ErrorCode.BAD_REQUEST
    reason: str | None = None

    def __str__(self) -> str:
        return self.message


def parse_request(frame: bytes) -> Request:
    try:
        request: Request = _validate(frame)
    except ValidationError as error:
        raise _explain(frame, error.errors()[0]) from None
    if type(request) is Hello and request.protocol != PROTOCOL_VERSION:
        raise _unsupported(request.id)
    return request


def request_from_text(kind: str, fields: Mapping[str, str]) -> Request:
    """Make a request of fields that are all text, as a query's are."""
    sent = {**fields, "type": kind}
    try:
        return REQUESTS.validate_python(sent, strict=False)
    except ValidationError as error:
        raise _describe(error.errors()[0], sent, None) from None


def _unsupported(request_id: RequestId | None) -> BadFrameError:
    message = f"This server speaks protocol {PROTOCOL_VERSION}."
    return BadFrameError(message, request_id, "protocol", ErrorCode.UNSUPPORTED_PROTOCOL)


def _explain(frame: bytes, error: ErrorDetails) -> BadFrameError:
    try:
        sent = from_json(frame)
    except ValueError as problem:
        return BadFrameError(f"The frame is not JSON: {problem}.", None)
    if not isinstance(sent, dict):
        return BadFrameError("A request is a JSON object.", None)
    request_id = _usable_id(sent.get("id"))
    # A later version's hello may have fields that this one lacks; the version is the real cause.
    version = sent.get("protocol")
    if sent.get("type") == "hello" and type(version) is int and version != PROTOCOL_VERSION:
        return _unsupported(request_id)
    return _describe(error, sent, request_id)


def _usable_id(value: object) -> RequestId | None:
    try:
        return _REQUEST_ID.validate_python(value, strict=True)
    except ValidationError:
        return None


def _describe(error: ErrorDetails, sent: dict[str, Any], request_id: RequestId | None) -> BadFrameError:
    kind = error["type"]
    path = [str(part) for part in error["loc"][1:]]
    field = ".".join(path)[:60]
    if kind == "union_tag_not_found":
        field, message = "type", "A request needs a 'type'."
    elif not path:
        field, message = "type", f"Unknown request type {str(sent.get('type'))[:40]!r}."
    elif kind == "extra_forbidden":
        message = f"Unknown field {field!r}."
    elif kind == "missing":
        message = f"The field {field!r} is required."
    elif path[0] in _UNION_FIELDS and len(path) > 1:
        field, message = path[0], f"The field {path[0]!r} must be {_UNION_FIELDS[path[0]]}."
    else:
        reason = error["msg"][0].lower() + error["msg"][1:]
        plain = _REASONS[kind].format_map(error.get("ctx", {})) if kind in _REASONS else reason
        message = f"The field {field!r} is wrong: {plain if kind == 'value_error' else reason}."
        return BadFrameError(message, request_id, field, reason=plain)
    return BadFrameError(message, request_id, field)
