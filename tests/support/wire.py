"""A bare WebSocket client for tests. It checks every frame that it sees against the schemas."""

import asyncio
import inspect
import json
from contextlib import suppress
from itertools import count

from jsonschema_rs import Draft202012Validator
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from klondike_protocol.schemas import REQUEST_MODELS, SERVER_MODELS, client_schema, server_schema

PATIENCE_S = 30


def _validators(schema, models):
    """Make a validator for each type. Unknown fields are for later servers, so here they are drift."""
    for definition in schema["$defs"].values():
        definition["additionalProperties"] = False
    return {
        kind: Draft202012Validator({"$defs": schema["$defs"], "$ref": f"#/$defs/{model.__name__}"})
        for kind, model in models.items()
    }


FROM_SERVER = _validators(server_schema(), SERVER_MODELS)
FROM_CLIENT = _validators(client_schema(), REQUEST_MODELS)


def schema_faults(frame):
    message = json.loads(frame)
    return [fault.message for fault in FROM_SERVER[message["type"]].iter_errors(message)]


async def eventually(condition):
    """Wait for a condition, which may be async, and return its value."""
    async with asyncio.timeout(PATIENCE_S):
        while True:
            value = condition()
            if value := await value if inspect.isawaitable(value) else value:
                return value
            await asyncio.sleep(0.01)


class Wire:
    def __init__(self, websocket):
        self.websocket = websocket
        self.frames = []
        self.events = []
        self._replies = asyncio.Queue()
        self._ids = count(1)
        self.reader = asyncio.create_task(self._read())

    @staticmethod
    async def open(port, **options):
        return Wire(await connect(f"ws://127.0.0.1:{port}/ws", proxy=None, close_timeout=1, **options))

    async def close(self):
        await self.websocket.close()
        await self.reader

    async def _read(self):
        try:
            with suppress(ConnectionClosed):
                async for frame in self.websocket:
                    message = json.loads(frame)
                    FROM_SERVER[message["type"]].validate(message)
                    self.frames.append(frame)
                    if "id" in message or message["type"] == "error":
                        self._replies.put_nowait(message)
                    else:
                        self.events.append(message)
        finally:
            self._replies.put_nowait(None)

    async def send(self, kind, **fields):
        request = {"type": kind, "id": next(self._ids), **fields}
        await self.websocket.send(json.dumps(request))
        return request

    async def reply(self):
        reply = await asyncio.wait_for(self._replies.get(), PATIENCE_S)
        if reply is None:
            await self.reader
            raise ConnectionResetError("The server closed the socket.")
        return reply

    async def attempt(self, kind, **fields):
        request = await self.send(kind, **fields)
        reply = await self.reply()
        assert reply["id"] == request["id"]
        if reply["type"] != "error":
            FROM_CLIENT[kind].validate(request)
            assert reply["type"] == REQUEST_MODELS[kind].reply
        return reply

    async def ask(self, kind, **fields):
        reply = await self.attempt(kind, **fields)
        assert reply["type"] != "error", reply
        return reply

    async def refusal(self, kind, **fields):
        reply = await self.attempt(kind, **fields)
        assert reply["type"] == "error", reply
        return reply["code"]

    async def hello(self, name=None, **fields):
        self.welcome = await self.ask("hello", protocol=1, name=name, **fields)
        self.id, self.token = self.welcome["player"]["id"], self.welcome["token"]
        return self

    async def event(self, kind, where=lambda event: True):
        """Take the oldest matching event, waiting for one if need be."""
        found = await eventually(
            lambda: next((e for e in self.events if e["type"] == kind and where(e)), None)
        )
        self.events.remove(found)
        return found

    async def play(self, moves):
        """Send moves without waiting for each, and return the game after the last."""
        for move in moves:
            await self.send("move", move=move)
        replies = [await self.reply() for _ in moves]
        assert [reply for reply in replies if reply["type"] != "moved"] == []
        return replies[-1]["game"]
