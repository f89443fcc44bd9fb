"""Server CPU for a stored move, against a bare websockets echo."""

import asyncio
import statistics
import sys
import tempfile
from pathlib import Path

import orjson
import psutil
import uvloop
from websockets.asyncio.client import ClientConnection, connect

from klondike_engine import Position, Rules, solve
from tests.support.processes import NodeProcess, Process, RedisServer, free_port

PLAYERS, MOVES, RUNS = 400, 100, 3
SEED = "benchmark"
LINES = {draw: solve(Position.deal(SEED, Rules(draw=draw))).line or () for draw in (1, 3)}


async def ask(websocket: ClientConnection, kind: str, expected: bytes, **fields: object) -> bytes:
    await websocket.send(orjson.dumps({"type": kind, **fields}), text=True)
    while not (frame := await websocket.recv(decode=False)).startswith(b'{"type":"%s"' % expected):
        if frame.startswith(b'{"type":"error"'):
            raise RuntimeError(frame)
    return frame


async def seat(room: list[ClientConnection], draw: int) -> None:
    for player in room:
        await ask(player, "hello", b"welcome", protocol=1)
    created = await ask(room[0], "create_room", b"room", seed=SEED, rules={"draw": draw}, countdown_s=0)
    for player in room[1:]:
        await ask(player, "join", b"room", code=orjson.loads(created)["code"])
    await ask(room[0], "start", b"dealt")


async def play(player: ClientConnection, draw: int) -> None:
    for move in LINES[draw][:MOVES]:
        await ask(player, "move", b"moved", move=move.text)


async def measure(server: Process, port: int, *, is_game: bool) -> float:
    players = [await connect(f"ws://127.0.0.1:{port}/ws", proxy=None, max_queue=None) for _ in range(PLAYERS)]
    draws = [(1, 3)[number // 4 % 2] for number in range(PLAYERS)]
    if is_game:
        await asyncio.gather(
            *(seat(players[first : first + 4], draws[first]) for first in range(0, PLAYERS, 4))
        )
    process = psutil.Process(server.popen.pid)
    before = sum(process.cpu_times()[:2])
    await asyncio.gather(*map(play, players, draws))
    spent = sum(process.cpu_times()[:2]) - before
    await asyncio.gather(*(player.close() for player in players))
    return spent / (PLAYERS * MOVES) * 1e6


def main() -> None:
    results: dict[str, list[float]] = {"echo": [], "Redis": [], "SQLite": []}
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as name, RedisServer(folder := Path(name)) as redis:
            port = free_port()
            command = [sys.executable, str(Path(__file__).with_name("echo.py")), str(port)]
            with Process(command, folder / "echo.log", "listening") as echo:
                results["echo"].append(uvloop.run(measure(echo, port, is_game=False)))
            for store, flags in (("Redis", ["--redis", redis.url]), ("SQLite", [])):
                with NodeProcess(folder, "--no-rate-limits", *flags) as node:
                    results[store].append(uvloop.run(measure(node, node.port, is_game=True)))
    floor = statistics.median(results["echo"])
    for server, costs in results.items():
        print(
            f"{server:8}{statistics.median(costs):6.0f} µs a move  {statistics.median(costs) / floor:.2f} x"
        )


if __name__ == "__main__":
    main()
