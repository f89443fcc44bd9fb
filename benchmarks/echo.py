"""The floor: a bare websockets server that answers every frame with a move-sized one."""

import asyncio
import sys
from contextlib import suppress

import uvloop
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

ANSWER = b'{"type":"moved","padding":"%s"}' % (b"x" * 320)


async def echo(websocket: ServerConnection) -> None:
    with suppress(ConnectionClosed):
        while True:
            await websocket.recv(decode=False)
            await websocket.send(ANSWER, text=True)


async def main(port: int) -> None:
    async with serve(echo, "127.0.0.1", port, compression=None, backlog=4096):
        print("listening", flush=True)
        await asyncio.Future()


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1])))
