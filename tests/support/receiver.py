"""A stand-in on loopback for Discord, Slack or a club's own program."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager
from types import SimpleNamespace

import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from tests.support.wire import eventually


class Receiver:
    def __init__(self):
        self.posts = []
        #: For the next posts: a status with its headers and any body, or "hang".
        self.answers = []
        self._closing = asyncio.Event()

    @asynccontextmanager
    async def running(self):
        app = Starlette(routes=[Route("/{path:path}", self._take, methods=["GET", "POST"])])
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            self.discord, self.slack = (
                f"{self.url}/api/webhooks/12/s3cret",
                f"{self.url}/services/T1/B1/s3cret",
            )
            serving = asyncio.create_task(server.serve([listener]))
            await eventually(lambda: server.started)
            try:
                yield self
            finally:
                self._closing.set()
                server.should_exit = True
                await serving

    async def _take(self, request):
        body = await request.body()
        self.posts.append(
            SimpleNamespace(
                url=request.url, headers=request.headers, body=body, json=json.loads(body or "{}")
            )
        )
        answer = self.answers.pop(0) if self.answers else (200, {})
        if answer == "hang":
            await self._closing.wait()
            return Response(status_code=504)
        return Response(json.dumps(answer[2]) if answer[2:] else None, *answer[:2])
