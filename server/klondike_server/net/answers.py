"""What HTTP answers share."""

import math

from fastapi import Request
from starlette.responses import Response
from werkzeug.http import parse_accept_header, parse_etags

from klondike_protocol.errors import ErrorCode
from klondike_server.net.frames import encoded
from klondike_server.runtime.refusal import RefusedError
from klondike_words.languages import Language, language_for

STATUSES = {
    ErrorCode.BAD_TOKEN: 403,
    ErrorCode.BANNED: 403,
    ErrorCode.MEMBERS_ONLY: 403,
    ErrorCode.NOT_ALLOWED: 403,
    ErrorCode.NOT_FOUND: 404,
    ErrorCode.ROOM_NOT_FOUND: 404,
    ErrorCode.WRONG_PHASE: 409,
    ErrorCode.RATE_LIMITED: 429,
    ErrorCode.UNAVAILABLE: 503,
    ErrorCode.RESULTS_UNAVAILABLE: 503,
}


def json_refusal(request: Request, refusal: RefusedError) -> Response:
    body = {name: value for name, value in refusal.reply.items() if name != "type"}
    wait_ms = refusal.reply.get("retry_after_ms")
    headers = {"Retry-After": str(math.ceil(wait_ms / 1000))} if wait_ms else None
    return Response(
        encoded(body, request.state.language), STATUSES.get(refusal.code, 400), headers, "application/json"
    )


def header(request: Request, name: str) -> str:
    return ",".join(request.headers.getlist(name))


async def accepted_language(request: Request) -> Language:
    accepted = parse_accept_header(header(request, "Accept-Language")[:500])
    return await language_for(*(tag for tag, quality in accepted if quality))


def has_already(request: Request, etag: str) -> bool:
    return parse_etags(header(request, "If-None-Match")).contains_weak(etag)


def bearer_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token if scheme.lower() == "bearer" else None
