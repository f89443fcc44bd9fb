"""One node with 500 players and with 5,000: in races, in one daily room and after a crash; then two nodes."""

import argparse
import asyncio
import gc
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

import orjson
import redis
import uvloop

from benchmarks.meters import Figures, metered, prepare_generator, print_table, resident
from klondike_cli.load.generator import pace
from klondike_cli.load.racers import Racer, fill_rooms, open_room
from klondike_engine import Position
from klondike_engine.solver import any_win
from klondike_server.daily import keys
from tests.support.processes import NodeProcess, RedisServer

SECONDS = 10


def url_of(node: NodeProcess) -> str:
    return f"ws://127.0.0.1:{node.port}/ws"


async def races(node: NodeProcess, spare: NodeProcess, store: RedisServer, count: int) -> Figures:
    memory = resident(node)
    racers = await fill_rooms(count, partial(open_room, [url_of(node)]))
    figures = await metered(pace(racers, 1, SECONDS), [node], store)
    figures["resident kB"] = (resident(node) - memory) / count / 1000
    random, killed_at = Random(0), time.perf_counter()
    node.kill()

    async def come_back(racer: Racer) -> None:
        await asyncio.sleep(random.uniform(0, 0.5))
        await racer.greet(url_of(spare))
        seq = (await racer.ask("join", "room", code=racer.code))["game"]["seq"]
        if seq != racer.acknowledged:
            raise RuntimeError("An acknowledged move was lost.")
        await racer.ask("move", "moved", move=racer.line[seq], seq=seq)

    await asyncio.gather(*map(come_back, racers))
    return figures | {"all back in s": time.perf_counter() - killed_at}


async def spread(node: NodeProcess, spare: NodeProcess, store: RedisServer, count: int) -> Figures:
    """Every room has players on both nodes, so every move is published."""
    racers = await fill_rooms(count, partial(open_room, [url_of(node), url_of(spare)]))
    return await metered(pace(racers, 1, SECONDS), [node, spare], store)


async def daily(node: NodeProcess, spare: NodeProcess, store: RedisServer, count: int) -> Figures:
    async def enter() -> Racer:
        racer = Racer([])
        await racer.greet(url_of(node))
        racer.code = (await racer.ask("join_daily", "room"))["code"]
        await racer.ask("start", "dealt")
        return racer

    racers = [
        racer for _ in range(count // 100) for racer in await asyncio.gather(*(enter() for _ in range(100)))
    ]
    with redis.Redis(port=store.port) as client:
        seed = orjson.loads(client.get(keys.day(racers[0].code)) or b"")["deal"]["seed"]
    line = [move.text for move in any_win(Position.deal(seed), None).line or ()]
    for racer in racers:
        racer.line, racer.wire.received = line, 0
    figures = await metered(pace(racers, 1, SECONDS), [node], store)
    return figures | {
        "kB/s a player": sum(racer.wire.received for racer in racers) / count / figures["seconds"] / 1000
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    prepare_generator()
    results: dict[str, list[Figures]] = {}
    for _ in range(parser.parse_args().runs):
        for scenario, count in ((races, 500), (races, 5000), (spread, 2000), (daily, 500), (daily, 5000)):
            with (
                tempfile.TemporaryDirectory() as name,
                RedisServer(folder := Path(name), "--appendfsync", "everysec") as store,
            ):
                flags = "--no-rate-limits", "--redis", store.url
                with NodeProcess(folder, *flags) as node, NodeProcess(folder, *flags) as spare:
                    figures = uvloop.run(scenario(node, spare, store, count))
            results.setdefault(f"{scenario.__name__}, {count}", []).append(figures)
            gc.collect()
    print_table(results, ["CPU µs", "Redis µs", "p50 ms", "p99 ms", "rival p99 ms", "generator-bound"])
    print_table(results, ["resident kB", "kB/s a player", "all back in s"])


if __name__ == "__main__":
    main()
