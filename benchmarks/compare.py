"""This server against a bare echo, Colyseus and boardgame.io, interleaved in one run."""

import argparse
import asyncio
import gc
import re
import signal
import statistics
import sys
import tempfile
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random

import redis
import uvloop

from benchmarks import drivers
from benchmarks.chart import bar_chart
from benchmarks.meters import Figures, metered, prepare_generator, print_table, resident
from klondike_cli.load.generator import Player, pace, saturate
from klondike_cli.load.racers import MOST_DEALS, KnownDeal, fill_rooms, open_room
from klondike_server.games import keys
from tests.support.processes import NodeProcess, Process, RedisServer, free_port, wait_for

HERE = Path(__file__).parent
OURS = "Klondike Race, Redis"
SERVERS = [
    OURS,
    "Klondike Race, SQLite",
    "websockets echo",
    "Colyseus, Redis",
    "Colyseus, in memory",
    "boardgame.io",
]
PACE, PACED_S = 2, 5
CPU = ("CPU µs", "saturated CPU µs")

OpenRoom = Callable[[KnownDeal], Awaitable[Sequence[Player]]]


def launch(name: str, folder: Path, store: RedisServer, peers: Path) -> tuple[Process, OpenRoom]:
    with_redis = [store.url] if name.endswith("Redis") else []
    if name.startswith("Klondike"):
        node = NodeProcess(folder, "--no-rate-limits", *(f"--redis={url}" for url in with_redis))
        return node, partial(open_room, [f"ws://127.0.0.1:{node.port}/ws"])
    port, script = free_port(), ["node", "--expose-gc"]
    rooms: OpenRoom
    if name == "websockets echo":
        command, rooms = [sys.executable, str(HERE / "echo.py")], partial(drivers.echo_room, port)
    elif name == "boardgame.io":
        command, rooms = [*script, str(peers / "boardgame.js")], partial(drivers.boardgame_room, port)
    else:
        command, rooms = [*script, str(peers / "colyseus.js")], partial(drivers.colyseus_room, port)
    return Process(
        [*command, str(port), *with_redis], folder / "log", "listening", {"NODE_ENV": "production"}
    ), rooms


def live_heap(server: Process) -> int:
    """Ask a Node server for its heap after a collection."""
    if server.command[0] != "node":
        return 0
    known = server.log.read_text().count("heap")
    server.popen.send_signal(signal.SIGHUP)
    wait_for(lambda: server.log.read_text().count("heap") > known, "the heap's size")
    return int(re.findall(r"heap (\d+)", server.log.read_text())[-1])


async def measure(server: Process, store: RedisServer, rooms: OpenRoom, count: int) -> Figures:
    """Play whole games: flat out to a different point for each player, paced for a while, then flat out."""
    warming_up = await fill_rooms(20, rooms, first_deal=MOST_DEALS)  # for compilers and workers
    await saturate(warming_up, lambda player: len(player.line))
    await asyncio.sleep(0.5)
    heap, memory, stored = live_heap(server), resident(server), redis_memory(store)
    players, random = await fill_rooms(count, rooms), Random(0)
    opening = await metered(
        saturate(players, lambda player: random.randrange(len(player.line) - 25)), [server], store
    )
    paced = await metered(pace(players, PACE, PACED_S), [server], store)
    figures = {
        "resident kB": (resident(server) - memory) / count / 1000,
        "live heap kB": (live_heap(server) - heap) / count / 1000,
    }
    closing = await metered(saturate(players, lambda player: len(player.line)), [server], store)
    moves = opening["moves"] + closing["moves"]
    for name in ("CPU µs", "Redis µs"):
        figures[f"saturated {name}"] = (
            opening[name] * opening["moves"] + closing[name] * closing["moves"]
        ) / moves
    await asyncio.sleep(0.5)
    return (
        figures
        | paced
        | {
            "moves a second": moves / (opening["seconds"] + closing["seconds"]),
            "saturated generator-bound": max(opening["generator-bound"], closing["generator-bound"]),
            "Redis kB a player": max(redis_memory(store) - stored, 0) / count / 1000,
            "Redis kB a game": bytes_a_game(store) / 1000,
        }
    )


def redis_memory(store: RedisServer) -> int:
    with redis.Redis(port=store.port) as client:
        used: int = client.info("memory")["used_memory"]
        return used


def bytes_a_game(store: RedisServer) -> float:
    """What a finished game's own keys take: its record, its progress and its moves."""
    with redis.Redis(port=store.port) as client:
        games = [key.decode().rpartition(":")[2] for key in client.scan_iter("*}game:*", count=1000)]
        return sum(client.memory_usage(key) or 0 for game in games for key in keys.of_game(game)) / (
            len(games) or 1
        )


def print_ratios(results: dict[str, list[Figures]]) -> None:
    """Compare within each round, since a shared machine changes speed from one to the next."""
    names = (*CPU, "resident kB")
    ratios = {
        f"Against {other}": [
            {name: ours[name] / theirs[name] for name in names}
            for ours, theirs in zip(results[OURS], runs, strict=True)
        ]
        for other, runs in results.items()
        if other != OURS
    }
    print_table(ratios, names, places=2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--players", type=int, default=600)
    parser.add_argument("--only", default="", help="a pattern for the servers' names")
    parser.add_argument("--chart", type=Path, help="write an SVG of the CPU figures")
    parser.add_argument("--peers", type=Path, default=HERE / "peers", help="a copy, with other versions")
    options = parser.parse_args()
    prepare_generator()
    results: dict[str, list[Figures]] = {name: [] for name in SERVERS if re.search(options.only, name)}
    for _ in range(options.runs):
        for name, runs in results.items():
            with (
                tempfile.TemporaryDirectory() as folder,
                RedisServer(Path(folder), "--appendfsync", "everysec") as store,
            ):
                server, rooms = launch(name, Path(folder), store, options.peers)
                with server:  # boardgame.io is so much slower that a third of the players takes as long
                    runs.append(
                        uvloop.run(
                            measure(
                                server, store, rooms, options.players // (3 if name == "boardgame.io" else 1)
                            )
                        )
                    )
            gc.collect()
    print_table(results, ["CPU µs", "Redis µs", "p50 ms", "p99 ms", "rival p99 ms", "generator-bound"])
    print_table(
        results, ["saturated CPU µs", "saturated Redis µs", "moves a second", "saturated generator-bound"]
    )
    print_table(results, ["resident kB", "live heap kB", "Redis kB a game", "Redis kB a player"])
    if OURS in results:
        print_ratios(results)
    if options.chart:
        medians = {
            name: [statistics.median(run[key] for run in runs) for key in CPU]
            for name, runs in results.items()
        }
        options.chart.write_text(bar_chart(medians), "utf-8")


if __name__ == "__main__":
    main()
