"""HTTP calls that only this site's own page may make, and the cookies that go with them.

A browser sends JSON to another origin only after a preflight, which this server never grants.
"""

from hashlib import sha256
from typing import TypeVar

from fastapi import Request, Response
from pydantic import BaseModel, ValidationError

from klondike_protocol.errors import ErrorCode
from klondike_protocol.limits import FRAME_BYTES
from klondike_protocol.parsing import reason_for
from klondike_server.runtime.refusal import BadFieldError, RefusedError
from klondike_words import Text

_B = TypeVar("_B", bound=BaseModel)

NO_STORE = {"Cache-Control": "no-store"}


async def read_call(request: Request, model: type[_B]) -> _B:
    is_json = request.headers.get("Content-Type", "").partition(";")[0] == "application/json"
    if not is_json or request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        raise RefusedError(ErrorCode.NOT_ALLOWED, Text("Only this site's own page may call this, with JSON."))
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > FRAME_BYTES:
            raise RefusedError(ErrorCode.BAD_REQUEST, Text("That is too long to send."))
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        problem = error.errors()[0]
        if not problem["loc"]:
            raise RefusedError(ErrorCode.BAD_REQUEST, Text("A request is a JSON object.")) from None
        field = str(problem["loc"][0])
        message = Text("The field {field} is wrong: {reason}.", field=repr(field), reason=reason_for(problem))
        raise BadFieldError(field, message) from None


def cookie_of(request: Request) -> str:
    return request.cookies.get(_cookie_name(request), "")


def set_cookie(request: Request, response: Response, value: str, seconds: int) -> None:
    """With no path, it is sent only to the calls beside this one, under whatever sub-path they lie."""
    is_secure = request.headers.get("Origin", "").startswith("https:")
    response.set_cookie(
        _cookie_name(request), value, seconds, path=None, secure=is_secure, httponly=True, samesite="strict"
    )


def _cookie_name(request: Request) -> str:
    """Cookies ignore the port, and two servers on one host must not share one."""
    return f"klondike-{sha256(request.headers.get('Origin', '').encode()).hexdigest()[:8]}"
