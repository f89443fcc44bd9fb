"""The GET routes that share the WebSocket's port."""

from collections.abc import Callable
from functools import cache

import orjson
from prometheus_client import CollectorRegistry, generate_latest
from websockets.http11 import Request, Response

from klondike_protocol.asyncapi import asyncapi_document
from klondike_protocol.schemas import client_schema, server_schema
from klondike_server.api.web import WebClient
from klondike_server.net.responses import response


@cache
def _document(build: Callable[[], object]) -> bytes:
    return orjson.dumps(build(), option=orjson.OPT_INDENT_2)


class Site:
    def __init__(self, is_ready: Callable[[], bool], registry: CollectorRegistry) -> None:
        self._registry = registry
        self._is_ready = is_ready
        self._web = WebClient()
        self._documents = {
            "/schema/client.json": client_schema,
            "/schema/server.json": server_schema,
            "/schema/asyncapi.json": asyncapi_document,
        }

    def answer(self, request: Request, path: str) -> Response:
        if request.method not in ("GET", "HEAD"):
            return response(405, b"Only GET and HEAD are served.\n", Allow="GET, HEAD")
        answer = self._get(request, path)
        if request.method == "HEAD":
            answer.body = b""
        return answer

    def _get(self, request: Request, path: str) -> Response:
        if path == "/healthz":
            return response(200, b"alive\n")
        if path == "/readyz":
            return response(200, b"ready\n") if self._is_ready() else response(503, b"not ready\n")
        if path == "/metrics":
            return response(200, generate_latest(self._registry), "text/plain; version=0.0.4; charset=utf-8")
        if build := self._documents.get(path):
            return response(200, _document(build), "application/json", Access_Control_Allow_Origin="*")
        return self._web.answer(request, path) or response(404, b"There is nothing at this address.\n")
