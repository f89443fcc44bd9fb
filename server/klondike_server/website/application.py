"""The HTTP application. Its handlers are all async, so none leaves the event loop for a thread."""

import math
import time
from collections.abc import Callable
from functools import cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import orjson
import structlog
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse
from prometheus_client import generate_latest
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from klondike_protocol.asyncapi import asyncapi_document
from klondike_protocol.schemas import client_schema, known_server_schema, server_schema
from klondike_server.net.answers import accepted_language, bearer_token, json_refusal
from klondike_server.net.http import USUAL_HEADERS
from klondike_server.players.door import members_only
from klondike_server.runtime.budgets import Budgets
from klondike_server.runtime.refusal import RefusedError, out_of_reach
from klondike_server.store import StoreUnavailableError
from klondike_server.website import pages
from klondike_server.website.branding import Brand
from klondike_server.wiring.services import Services

log = structlog.get_logger()

_READ = ["GET", "HEAD"]
_SCHEMAS = {
    "client": client_schema,
    "server": server_schema,
    "server-known": known_server_schema,
    "asyncapi": asyncapi_document,
}
_PROXIED = {"forwarded", "x-forwarded-for", "x-real-ip"}
_WARN_EVERY_S = 60
#: Of any HTTP request, in the units of its address's budget. One that reads the stores pays for that too.
_REQUEST_COST = 4


def application(
    services: Services, trouble: Callable[[], str | None], public_url: str | None, brand: Brand
) -> ASGIApp:
    sub_path = urlsplit(public_url or "").path
    app = FastAPI(
        openapi_url=None,
        exception_handlers={
            HTTPException: _refusal,
            RefusedError: _json_refusal,
            StoreUnavailableError: _json_refusal,
            Exception: _failure,
        },
    )
    app.include_router(_own_routes(trouble, services))
    for feature in services.features:
        if feature.http:
            app.include_router(feature.http)
    app.include_router(pages.router)
    app.include_router(
        pages.pages_and_files(services.features, public_url, brand)
    )  # last, since it takes any path
    return _with_usual_headers(_within(services.budgets, _under(sub_path, app) if sub_path else app))


def _own_routes(trouble: Callable[[], str | None], services: Services) -> APIRouter:
    router, warned_at = APIRouter(include_in_schema=False), -math.inf

    @router.api_route("/healthz", methods=_READ)
    async def health() -> Response:
        return PlainTextResponse("alive\n")

    @router.api_route("/readyz", methods=_READ)
    async def readiness() -> Response:
        if cause := trouble():
            return PlainTextResponse(f"not ready: {cause}\n", 503)
        # Games go on through these, so a proxy must keep sending players.
        if services.database.trouble:
            return PlainTextResponse("ready, but the database is unavailable; the log says why\n")
        if services.storage.is_nearly_full:
            return PlainTextResponse("ready, but the disk is nearly full, so no new game starts\n")
        return PlainTextResponse("ready\n")

    @router.api_route("/metrics", methods=_READ)
    async def metrics(request: Request) -> Response:
        if services.policy.is_for_members:
            await _require_operator(services, request)
        return Response(
            generate_latest(services.metrics.registry), media_type="text/plain; version=0.0.4; charset=utf-8"
        )

    @router.api_route("/schema/{name}.json", methods=_READ)
    async def schema(name: str) -> Response:
        if name not in _SCHEMAS:
            raise HTTPException(404)
        return Response(_schema(name), 200, {"Access-Control-Allow-Origin": "*"}, "application/json")

    @router.api_route("/ws", methods=_READ)
    async def socket_without_upgrade(request: Request) -> Response:
        nonlocal warned_at
        # A WebSocket client sends its key and the upgrade together, so something between took one off.
        if "Sec-WebSocket-Key" in request.headers and time.monotonic() - warned_at > _WARN_EVERY_S:
            warned_at = time.monotonic()
            log.warning(
                "a proxy dropped the Upgrade header, so nobody behind it can play; "
                "have it pass on Upgrade and Connection, as deploy/nginx.conf does",
                proxy=request.client and request.client.host,
            )
        advice = "This is a WebSocket, and the request lacks its Upgrade or Connection header.\n"
        return PlainTextResponse(advice, 426, {"Upgrade": "websocket"})

    return router


async def _require_operator(services: Services, request: Request) -> None:
    """Or a scraper on this machine, which has not come through a proxy."""
    if request.client and ip_address(request.client.host).is_loopback and not _PROXIED & set(request.headers):
        return
    token = bearer_token(request)
    if not (token and (await services.credentials.holder_of_token(token)).conduct.is_operator):
        raise members_only()


@cache
def _schema(name: str) -> bytes:
    return orjson.dumps(_SCHEMAS[name](), option=orjson.OPT_INDENT_2)


async def _refusal(request: Request, error: HTTPException) -> Response:
    headers, text = dict(error.headers or {}), error.detail
    if error.status_code == 404:
        text = "There is nothing at this address."
    elif error.status_code == 405:
        headers["Allow"] = ", ".join(sorted(headers["Allow"].split(", ")))
        text = f"This address takes only {headers['Allow']}."
    return PlainTextResponse(f"{text}\n", error.status_code, headers)


async def _json_refusal(request: Request, error: Exception) -> Response:
    refusal = error if isinstance(error, RefusedError) else out_of_reach(error)
    return json_refusal(request, refusal)


async def _failure(request: Request, error: Exception) -> Response:
    # A download that an outage cut off is no bug. Its client sees that it ended too soon.
    if not isinstance(error.__cause__, StoreUnavailableError | RefusedError):
        log.error("an HTTP request failed", exc_info=error)
    return PlainTextResponse("The server failed at that request, and has logged why.\n", 500)


def _under(sub_path: str, app: ASGIApp) -> ASGIApp:
    """Answer with ``sub_path`` before a path or without it, since some proxies take it off."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] == sub_path:
            await RedirectResponse(f"{sub_path}/")(scope, receive, send)
            return
        # A proxy hides the metrics at one address, so they get no second.
        if scope["raw_path"].startswith(f"{sub_path}/".encode()) and scope["path"] != f"{sub_path}/metrics":
            scope["path"], scope["raw_path"] = (
                scope["path"][len(sub_path) :],
                scope["raw_path"][len(sub_path) :],
            )
        await app(scope, receive, send)

    return answer


def _within(budgets: Budgets, app: ASGIApp) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        await budgets.wait_as_address(scope["state"]["address"], _REQUEST_COST)
        scope["state"]["language"] = await accepted_language(Request(scope))
        await app(scope, receive, send)

    return answer


def _with_usual_headers(app: ASGIApp) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in USUAL_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await app(scope, receive, send_with_headers)

    return answer
