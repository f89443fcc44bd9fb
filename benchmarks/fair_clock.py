"""The same play at several distances, through an outage, and by clients that only pretend to be far away."""

import asyncio
import tempfile
from pathlib import Path
from random import Random
from typing import Any

import orjson
import uvloop
from websockets.asyncio.client import ClientConnection, connect
from websockets.frames import Frame, Opcode

from klondike_engine import Game, solve
from klondike_engine.sight import Sight
from tests.support.deals import until_finish
from tests.support.processes import NodeProcess
from tests.support.proxy import Proxy

SEED = "42"


class Person:
    """Like a browser, it waits for the server only where a move shows a new card."""

    def __init__(self, port: int, seconds: float, pong_delay_s: float = 0) -> None:
        self._port, self._pong_delay_s = port, pong_delay_s
        game, random = Game(SEED), Random(0)
        self._line = [*until_finish(SEED, game.position.rules, solve(game.position).line), "finish"]
        shares = [random.uniform(0.4, 1.6) for _ in self._line]
        self._thoughts_s = [seconds * each / sum(shares) for each in shares]
        self._token = None
        self._heard: dict[str, Any] = {}
        self._news = asyncio.Condition()

    async def _connect(self, first: dict[str, Any]) -> None:
        self._socket = await connect(f"ws://127.0.0.1:{self._port}/ws", proxy=None, ping_interval=None)
        if self._pong_delay_s:
            _delay_pongs(self._socket, self._pong_delay_s)
        self._heard.clear()
        self._reader = asyncio.create_task(self._read())
        await self._send({"type": "hello", "protocol": 1, "token": self._token})
        await self._send(first)
        await self._until(lambda: "code" in self._heard)
        self._token = self._heard["token"]

    async def _read(self) -> None:
        async for frame in self._socket:
            message = orjson.loads(frame)
            if message["type"] == "error":
                raise RuntimeError(message["message"])
            async with self._news:
                self._heard |= {
                    name: message[name] for name in ("token", "code", "game") if message.get(name)
                }
                self._news.notify_all()

    async def _send(self, request: dict[str, Any]) -> None:
        await self._socket.send(orjson.dumps(request), text=True)

    async def _until(self, condition: Any) -> None:
        async with asyncio.timeout(10), self._news:
            await self._news.wait_for(condition)

    async def play(self, node: NodeProcess | None = None, down_s: float = 0) -> str:
        """With a ``node``, kill that half way, and start it again after so long."""
        await self._connect({"type": "create_room", "seed": SEED, "countdown_s": 0})
        await self._send({"type": "start"})
        await self._until(lambda: "game" in self._heard)
        game, code = Game(SEED), self._heard["code"]
        sight, loop = Sight(game.position), asyncio.get_running_loop()
        due = loop.time()
        for seq, (move, thought_s) in enumerate(zip(self._line, self._thoughts_s, strict=True), 1):
            await asyncio.sleep((due := due + thought_s) - loop.time())
            await self._send({"type": "move", "move": move})
            game.play(move)
            is_half_way = node and seq == len(self._line) // 2
            if sight.look(game.position) or game.won or is_half_way:
                await self._until(lambda seq=seq: self._heard["game"]["seq"] >= seq)
                due = loop.time()
            if node and is_half_way:
                self._reader.cancel()
                node.kill()
                await asyncio.sleep(down_s)
                await asyncio.to_thread(node.start)
                await self._connect({"type": "join", "code": code})
                due = loop.time()
        await self._socket.close()
        ended = self._heard["game"]
        time_s, credit_s, paused_s = (
            ended.get(name, 0) / 1000 for name in ("time_ms", "credit_ms", "paused_ms")
        )
        return f"{time_s:.2f} s, after {credit_s:.2f} s of credit and {paused_s:.1f} s of outage"


def _delay_pongs(socket: ClientConnection, seconds: float) -> None:
    send_frame = socket.protocol.send_frame

    def send_late(frame: Frame) -> None:
        send_frame(frame)
        socket.send_data()

    def send(frame: Frame) -> None:
        if frame.opcode is Opcode.PONG:
            asyncio.get_running_loop().call_later(seconds, send_late, frame)
        else:
            send_frame(frame)

    socket.protocol.send_frame = send  # type: ignore[method-assign]


async def main(steady: NodeProcess, failing: NodeProcess) -> None:
    async def at(round_trip_ms: int) -> str:
        async with Proxy(lambda: steady.port, round_trip_ms / 1000) as proxy:
            return await Person(proxy.port, 99).play()

    runs = {
        **{f"99 s of play at a round trip of {ms} ms": at(ms) for ms in (0, 100, 300)},
        "45 s of play, with the server down for 70 s": Person(failing.port, 45).play(failing, 70),
        "99 s of play, with pongs delayed by 300 ms": Person(steady.port, 99, 0.3).play(),
        "30 s of play, likewise": Person(steady.port, 30, 0.3).play(),
    }
    for name, outcome in zip(runs, await asyncio.gather(*runs.values()), strict=True):
        print(f"{name}: {outcome}")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        NodeProcess(Path(folder, "steady")) as one,
        NodeProcess(Path(folder, "failing")) as other,
    ):
        uvloop.run(main(one, other))
