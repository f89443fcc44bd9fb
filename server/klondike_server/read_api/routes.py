"""Answering the read API."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from hashlib import sha256
from typing import Any

import orjson
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse, StreamingResponse

from klondike_protocol.errors import ErrorCode
from klondike_protocol.parsing import BadFrameError, request_from_text
from klondike_server.net.answers import bearer_token, has_already, json_refusal
from klondike_server.net.frames import encoded
from klondike_server.read_api import limits, reference
from klondike_server.read_api.endpoints import ENDPOINTS, PREFIX, REPLAYS, Endpoint
from klondike_server.read_api.tables import CsvTable, as_csv, first_line
from klondike_server.records.profiles import Profiles
from klondike_server.runtime.refusal import BadFieldError, RefusedError, out_of_reach
from klondike_server.store import StoreUnavailableError
from klondike_server.wiring.reader import Reader
from klondike_server.wiring.services import Services
from klondike_words import Text, text_in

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
#: Rows of a CSV file, and replays, that count as one read.
_CSV_PAGE, _REPLAYS_A_READ = 200, 20
_CSV = "text/csv; charset=utf-8"
_PAGE_POLICY = {"Content-Security-Policy": "default-src 'none'; style-src 'self'; base-uri 'none'"}

_Answer = Callable[[Request], Awaitable[Response]]


class ReadApi:
    def __init__(self, services: Services, reader: Reader, profiles: Profiles) -> None:
        self._throttle = services.throttle
        self._reader = reader
        self._players = services.players
        self._profiles = profiles
        self.router = router = APIRouter()
        answers: dict[str, _Answer] = {
            "/openapi.json": _document,
            "/": _page,
            "/docs": _page,
            REPLAYS: self._replays,
        }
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

    async def _pace(self, request: Request) -> None:
        """A download that has begun cannot be refused, so it waits for its address's allowance."""
        while True:
            try:
                return self._throttle.spend(limits.READS, request.state.address)
            except RefusedError as refusal:
                await asyncio.sleep((refusal.reply["retry_after_ms"] or 0) / 1000)

    async def _ask(self, endpoint: Endpoint, request: Request, **paging: object) -> Any:
        query = {name: value for name, value in request.query_params.items() if name != "watch"}
        if unknown := query.keys() - set(endpoint.query_fields):
            known = ", ".join(endpoint.query_fields) or "-"
            field = min(unknown)[:60]
            raise BadFieldError(
                field, Text("Unknown field {field}. This takes {known}.", field=repr(field), known=known)
            )
        try:
            asked = request_from_text(endpoint.request, query | request.path_params).model_copy(update=paging)
        except BadFrameError as error:
            code = ErrorCode.NOT_FOUND if error.field in request.path_params else error.code
            raise RefusedError(code, text_in(error), field=error.field) from None
        reply = await self._reader.ask(asked, request.state.address, bearer_token(request), endpoint.event)
        if reply["type"] == "daily" and reply["date"] != request.path_params.get("date", reply["date"]):
            raise RefusedError(
                ErrorCode.NOT_FOUND, Text("That date has had no daily.")
            )  # the socket gives today's
        return reply

    async def _json(self, endpoint: Endpoint, request: Request) -> Response:
        self._throttle.spend(limits.READS, request.state.address)
        return _cacheable(
            request, encoded(await self._ask(endpoint, request), request.state.language), "application/json"
        )

    async def _csv(self, endpoint: Endpoint, table: CsvTable, request: Request) -> Response:
        is_whole = "limit" in endpoint.query_fields and "limit" not in request.query_params
        self._throttle.spend(limits.READS, request.state.address)
        reply = await self._ask(endpoint, request, **({"limit": _CSV_PAGE} if is_whole else {}))
        if is_whole and reply["total"] > _CSV_PAGE:
            response: Response = StreamingResponse(
                self._pages_of_csv(endpoint, table, request, reply), media_type=_CSV
            )
        else:
            headings = table.headings(reply)
            response = _cacheable(
                request, first_line(headings) + as_csv(headings, map(table.cells, reply[table.rows])), _CSV
            )
        words = re.findall(r"[A-Za-z0-9_]+", request.scope["path"].removeprefix(PREFIX))[:-1]
        if reply["type"] == "leaderboard":  # so that two boards are not saved under one name
            words += [f"draw{reply['draw']}", *filter(None, [reply.get("date")])]
        name = "-".join(words)[:80]
        response.headers["Content-Disposition"] = f'attachment; filename="{name}.csv"'
        return response

    async def _pages_of_csv(
        self, endpoint: Endpoint, table: CsvTable, request: Request, reply: Any
    ) -> AsyncIterator[bytes]:
        headings, offset = table.headings(reply), int(float(request.query_params.get("offset", 0)))
        yield first_line(headings)
        while True:
            rows = reply[table.rows]
            yield as_csv(headings, map(table.cells, rows))
            offset += _CSV_PAGE
            if reply["type"] == "history" and len(rows) == _CSV_PAGE:
                paging = {"offset": 0, "before": rows[-1]["game"]}
            elif reply["type"] != "history" and offset < reply["total"]:
                paging = {"offset": offset}
            else:
                return
            await self._pace(request)
            reply = await self._ask(endpoint, request, limit=_CSV_PAGE, **paging)

    async def _replays(self, request: Request) -> Response:
        self._throttle.spend(limits.READS, request.state.address)
        await self._reader.reader_with(bearer_token(request))
        player = (await self._players.named(request.path_params["player"])).player
        games = self._profiles.all_games(player.id, "")
        first = await anext(games, None)  # so that a database that is down is told by the status

        async def lines() -> AsyncIterator[bytes]:
            found, count = first, 0
            while found:
                if replay := found[1]["replay"]:
                    yield orjson.dumps(replay, option=orjson.OPT_APPEND_NEWLINE)
                if (count := count + 1) % _REPLAYS_A_READ == 0:
                    await self._pace(request)
                found = await anext(games, None)

        return StreamingResponse(lines(), media_type="application/x-ndjson")


def _cacheable(request: Request, body: bytes, kind: str) -> Response:
    etag = sha256(body).hexdigest()[:24]
    headers = {"ETag": f'"{etag}"', "Vary": "Authorization, Accept-Language"}
    return Response(None, 304, headers) if has_already(request, etag) else Response(body, 200, headers, kind)


def _for_any_origin(answer: _Answer) -> _Answer:
    async def answer_any(request: Request) -> Response:
        try:
            response = await answer(request)
        except RefusedError as refusal:
            response = json_refusal(request, refusal)
        except StoreUnavailableError as error:
            response = json_refusal(request, out_of_reach(error))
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
        raise RefusedError(
            ErrorCode.NOT_FOUND,
            Text("There is nothing at this address. See {address}.", address=PREFIX + "/"),
        )
    response = json_refusal(
        request, RefusedError(ErrorCode.BAD_REQUEST, Text("This API only reads. Use the socket to play."))
    )
    response.status_code, response.headers["Allow"] = 405, _ALLOWED
    return response
