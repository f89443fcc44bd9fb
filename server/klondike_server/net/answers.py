"""What HTTP answers share."""

import math

from fastapi import Request
from fastapi.responses import JSONResponse
from werkzeug.http import parse_etags

from klondike_protocol.errors import ErrorCode
from klondike_server.runtime.refusal import RefusedError

STATUSES = {
    ErrorCode.BAD_TOKEN: 403,
    ErrorCode.BANNED: 403,
    ErrorCode.NOT_ALLOWED: 403,
    ErrorCode.NOT_FOUND: 404,
    ErrorCode.ROOM_NOT_FOUND: 404,
    ErrorCode.WRONG_PHASE: 409,
    ErrorCode.RATE_LIMITED: 429,
    ErrorCode.UNAVAILABLE: 503,
}


def json_refusal(refusal: RefusedError) -> JSONResponse:
    body = {name: value for name, value in refusal.reply.items() if name != "type"}
    wait_ms = refusal.reply.get("retry_after_ms")
    headers = {"Retry-After": str(math.ceil(wait_ms / 1000))} if wait_ms else None
    return JSONResponse(body, STATUSES.get(refusal.code, 400), headers)


def header(request: Request, name: str) -> str:
    return ",".join(request.headers.getlist(name))


def has_already(request: Request, etag: str) -> bool:
    return parse_etags(header(request, "If-None-Match")).contains_weak(etag)
