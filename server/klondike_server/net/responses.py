"""Plain HTTP answers."""

from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Response

_TEXT = "text/plain; charset=utf-8"


def response(status: int, body: bytes, content_type: str = _TEXT, **more: str) -> Response:
    headers = {
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-cache",
        "X-Content-Type-Options": "nosniff",
    } | {name.replace("_", "-"): value for name, value in more.items()}
    return Response(status, HTTPStatus(status).phrase, Headers(headers), body)
