"""Answering the read API."""

import re
from collections.abc import Awaitable, Callable
from functools import partial
from hashlib import sha256
from typing import Any

import orjson
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from klondike_protocol.errors import ErrorCode
from klondike_protocol.parsing import BadFrameError, request_from_text
from klondike_server.net.answers import has_already, json_refusal
from klondike_server.read_api import limits, reference
from klondike_server.read_api.endpoints import ENDPOINTS, PREFIX, Endpoint
from klondike_server.read_api.tables import CsvTable, as_csv
from klondike_server.runtime.refusal import BadFieldError, RefusedError, StoreOutOfReachError
from klondike_server.store import StoreUnavailableError
from klondike_server.wiring.reader import Reader
from klondike_server.wiring.services import Services

_READ = ["GET", "HEAD"]
_ALLOWED = "GET, HEAD, OPTIONS"
# No cookie is read, so any page may ask.
_CORS = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "ETag, Retry-After"}
_PREFLIGHT = {
    "Allow": _ALLOWED,
    "Access-Control-Allow-Methods": _ALLOWED,
    "Access-Control-Allow-Headers": "Authorization, If-None-Match, Content-Type, Cache-Control",
    "Access-Control-Max-Age": "86400",
}
_CSV_PAGE = 100
_PAGE_POLICY = {"Content-Security-Policy": "default-src 'none'; style-src 'self'; base-uri 'none'"}

_Answer = Callable[[Request], Awaitable[Response]]


class ReadApi:
    def __init__(self, services: Services, reader: Reader) -> None:
        self._throttle = services.throttle
        self._reader = reader
        self.router = router = APIRouter()
        answers: dict[str, _Answer] = {"/openapi.json": _document, "/": _page, "/docs": _page}
        answers |= {
            f"{each.path}.csv": partial(self._csv, each, each.table) for each in ENDPOINTS if each.table
        }
        answers |= {each.path: partial(self._json, each) for each in ENDPOINTS}
        for path, answer in answers.items():
            router.add_route(PREFIX + path, _for_any_origin(answer), _READ)
        router.add_route("/api", _to_page("api/v1/"), _READ)
        router.add_route(PREFIX, _to_page("v1/"), _READ)
        methods = [*_READ, "OPTIONS", "POST", "PUT", "PATCH", "DELETE"]
        router.add_route("/api/{rest:path}", _for_any_origin(_anything_else), methods)

    async def _ask(self, endpoint: Endpoint, request: Request, **overrides: str) -> Any:
        self._throttle.spend(limits.READS, request.state.address)
        query = {name: value for name, value in request.query_params.items() if name != "watch"}
        if unknown := query.keys() - set(endpoint.query_fields):
            known = ", ".join(endpoint.query_fields) or "nothing"
            field = min(unknown)[:60]
            raise BadFieldError(field, f"Unknown field {field!r}. This takes {known}.")
        try:
            asked = request_from_text(endpoint.request, query | request.path_params | overrides)
        except BadFrameError as error:
            code = ErrorCode.NOT_FOUND if error.field in request.path_params else error.code
            raise RefusedError(code, str(error), field=error.field) from None
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        reply = await self._reader.ask(
            asked, request.state.address, token if scheme.lower() == "bearer" else None
        )
        if reply["type"] == "daily" and reply["date"] != request.path_params.get("date", reply["date"]):
            raise RefusedError(ErrorCode.NOT_FOUND, "That date has had no daily.")  # the socket gives today's
        return reply

    async def _json(self, endpoint: Endpoint, request: Request) -> Response:
        return _cacheable(request, orjson.dumps(await self._ask(endpoint, request)), "application/json")

    async def _csv(self, endpoint: Endpoint, table: CsvTable, request: Request) -> Response:
        is_whole = "limit" in endpoint.query_fields and "limit" not in request.query_params
        paging = {"limit": str(_CSV_PAGE)} if is_whole else {}
        reply = await self._ask(endpoint, request, **paging)
        rows = [table.cells(row) for row in reply[table.rows]]
        if is_whole:
            first = int(float(request.query_params.get("offset", 0)))
            for offset in range(first + _CSV_PAGE, min(reply["total"], first + limits.CSV_ROWS), _CSV_PAGE):
                reply = await self._ask(endpoint, request, offset=str(offset), **paging)
                rows += [table.cells(row) for row in reply[table.rows]]
        response = _cacheable(request, as_csv(table.headings(reply), rows), "text/csv; charset=utf-8")
        words = re.findall(r"[A-Za-z0-9_]+", request.scope["path"].removeprefix(PREFIX))[:-1]
        if reply["type"] == "leaderboard":  # so that two boards are not saved under one name
            words += [f"draw{reply['draw']}", *filter(None, [reply.get("date")])]
        name = "-".join(words)[:80]
        response.headers["Content-Disposition"] = f'attachment; filename="{name}.csv"'
        return response


def _cacheable(request: Request, body: bytes, kind: str) -> Response:
    etag = sha256(body).hexdigest()[:24]
    headers = {"ETag": f'"{etag}"', "Vary": "Authorization"}
    return Response(None, 304, headers) if has_already(request, etag) else Response(body, 200, headers, kind)


def _for_any_origin(answer: _Answer) -> _Answer:
    async def answer_any(request: Request) -> Response:
        try:
            response = await answer(request)
        except RefusedError as refusal:
            response = json_refusal(refusal)
        except StoreUnavailableError:
            response = json_refusal(StoreOutOfReachError())
        response.headers.update(_CORS)
        return response

    return answer_any


async def _document(request: Request) -> Response:
    return _cacheable(request, orjson.dumps(reference.document()), "application/json")


async def _page(request: Request) -> Response:
    return Response(reference.page(), 200, _PAGE_POLICY, "text/html; charset=utf-8")


def _to_page(relative: str) -> _Answer:
    async def redirect(request: Request) -> Response:
        return RedirectResponse(relative)

    return redirect


async def _anything_else(request: Request) -> Response:
    if request.method == "OPTIONS":
        return Response(None, 204, _PREFLIGHT)
    if request.method in _READ:
        raise RefusedError(ErrorCode.NOT_FOUND, f"There is nothing at this address. See {PREFIX}/.")
    response = json_refusal(
        RefusedError(ErrorCode.BAD_REQUEST, "This API only reads. Use the socket to play.")
    )
    response.status_code, response.headers["Allow"] = 405, _ALLOWED
    return response
