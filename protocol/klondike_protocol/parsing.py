"""From a frame to a request, or to an error that names the cause."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, from_json

from klondike_protocol.errors import ErrorCode
from klondike_protocol.fields import RequestId, too_long
from klondike_protocol.limits import PROTOCOL_VERSION
from klondike_protocol.requests import Hello, Request
from klondike_protocol.schemas import REQUEST_MODELS
from klondike_words import Text, text_in

_ANY_REQUEST: Any = reduce(or_, REQUEST_MODELS.values())
REQUESTS: TypeAdapter[Request] = TypeAdapter(Annotated[_ANY_REQUEST, Field(discriminator="type")])
_REQUEST_ID: TypeAdapter[RequestId] = TypeAdapter(RequestId)
_validate = REQUESTS.validator.validate_json

_UNION_FIELDS = {
    "id": Text("The field 'id' must be an integer up to 2^53, or text of up to 64 characters."),
    "seed": Text("The field 'seed' must be text or an integer."),
}
#: What a person is told of a value, by the type of pydantic's error and from its details.
_REASONS: dict[str, Callable[[Any], Text]] = {
    "int_type": lambda _: Text("it must be a whole number"),
    "bool_type": lambda _: Text("it must be on or off"),
    "string_type": lambda _: Text("it must be text"),
    "list_type": lambda _: Text("it must be a list"),
    "model_type": lambda _: Text("it must be an object"),
    "greater_than_equal": lambda details: Text("it must be at least {least}", least=details["ge"]),
    "less_than_equal": lambda details: Text("it must be at most {most}", most=details["le"]),
    "literal_error": lambda details: Text(
        "it must be one of {choices}", choices=details["expected"].replace(" or ", ", ")
    ),
    "string_too_long": lambda details: too_long(details["max_length"]),
    "too_long": lambda details: Text("its length must be at most {most}", most=details["max_length"]),
    "too_short": lambda details: Text("its length must be at least {least}", least=details["min_length"]),
    "value_error": lambda details: text_in(details["error"]),
}


def reason_for(error: ErrorDetails) -> Text:
    """Say what is wrong with a value, as the end of a sentence."""
    reason = _REASONS.get(error["type"].replace("_parsing", "_type"))
    return reason(error.get("ctx")) if reason else Text("it does not have the right form")


@dataclass(eq=False)
class BadFrameError(Exception):
    message: Text
    request_id: RequestId | None
    field: str | None = None
    code: ErrorCode = ErrorCode.BAD_REQUEST
    reason: Text | None = None
    #: The one that a ``hello`` asked for.
    language: str | None = None

    def __str__(self) -> str:
        return self.message


def parse_request(frame: bytes) -> Request:
    try:
        request: Request = _validate(frame)
    except ValidationError as error:
        raise _explain(frame, error.errors()[0]) from None
    if type(request) is Hello and request.protocol != PROTOCOL_VERSION:
        raise _unsupported(request.id, request.language)
    return request


def request_from_text(kind: str, fields: Mapping[str, str]) -> Request:
    """Make a request of fields that are all text, as a query's are."""
    sent = {**fields, "type": kind}
    try:
        return REQUESTS.validate_python(sent, strict=False)
    except ValidationError as error:
        raise _describe(error.errors()[0], sent, None) from None


def _unsupported(request_id: RequestId | None, language: str | None) -> BadFrameError:
    message = Text("This server speaks protocol {version}.", version=PROTOCOL_VERSION)
    return BadFrameError(message, request_id, "protocol", ErrorCode.UNSUPPORTED_PROTOCOL, language=language)


def _explain(frame: bytes, error: ErrorDetails) -> BadFrameError:
    try:
        sent = from_json(frame)
    except ValueError as problem:
        return BadFrameError(Text("The frame is not JSON: {problem}.", problem=str(problem)), None)
    if not isinstance(sent, dict):
        return BadFrameError(Text("A request is a JSON object."), None)
    request_id = _usable_id(sent.get("id"))
    # A later version's hello may have fields that this one lacks; the version is the real cause.
    version = sent.get("protocol")
    if sent.get("type") != "hello":
        return _describe(error, sent, request_id)
    language = str(sent.get("language", ""))[:100]
    if type(version) is int and version != PROTOCOL_VERSION:
        return _unsupported(request_id, language)
    return replace(_describe(error, sent, request_id), language=language)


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
        field, message = "type", Text("A request needs a 'type'.")
    elif not path:
        field, message = "type", Text("Unknown request type {name}.", name=repr(str(sent.get("type"))[:40]))
    elif kind == "extra_forbidden":
        message = Text("Unknown field {field}.", field=repr(field))
    elif kind == "missing":
        message = Text("The field {field} is required.", field=repr(field))
    elif path[0] in _UNION_FIELDS and len(path) > 1:
        field, message = path[0], _UNION_FIELDS[path[0]]
    else:
        reason = reason_for(error)
        message = Text("The field {field} is wrong: {reason}.", field=repr(field), reason=reason)
        return BadFrameError(message, request_id, field, reason=reason)
    return BadFrameError(message, request_id, field)
