"""From a frame to a request, or to an error that names the cause."""

from collections.abc import Mapping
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


class BadFrameError(Exception):
    def __init__(self, message: str, request_id: RequestId | None, code: ErrorCode = ErrorCode.BAD_REQUEST):
        super().__init__(message)
        self.request_id = request_id
        self.code = code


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
        raise BadFrameError(_describe(error.errors()[0], sent), None) from None


def _unsupported(request_id: RequestId | None) -> BadFrameError:
    message = f"This server speaks protocol {PROTOCOL_VERSION}."
    return BadFrameError(message, request_id, ErrorCode.UNSUPPORTED_PROTOCOL)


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
    return BadFrameError(_describe(error, sent), request_id)


def _usable_id(value: object) -> RequestId | None:
    try:
        return _REQUEST_ID.validate_python(value, strict=True)
    except ValidationError:
        return None


def _describe(error: ErrorDetails, sent: dict[str, Any]) -> str:
    kind, path = error["type"], [str(part) for part in error["loc"][1:]]
    field = repr(".".join(path)[:60])
    if kind == "union_tag_not_found":
        return "A request needs a 'type'."
    if not path:
        return f"Unknown request type {str(sent.get('type'))[:40]!r}."
    if kind == "extra_forbidden":
        return f"Unknown field {field}."
    if kind == "missing":
        return f"The field {field} is required."
    if path[0] in _UNION_FIELDS and len(path) > 1:
        return f"The field {path[0]!r} must be {_UNION_FIELDS[path[0]]}."
    reason = error["msg"].removeprefix("Value error, ")
    return f"The field {field} is wrong: {reason[0].lower()}{reason[1:]}."
