"""Whether a node's memory, sockets and subscriptions return to their baseline as rooms come and go."""

import asyncio
import tempfile
from pathlib import Path

import psutil
import redis
import uvloop

from benchmarks.meters import resident
from klondike_cli.load.racers import Racer
from tests.support.processes import NodeProcess, RedisServer, wait_for

AT_ONCE = 100


async def one_room(node: NodeProcess) -> None:
    racer = Racer([], is_lean=False)
    await racer.greet(f"ws://127.0.0.1:{node.port}/ws")
    await racer.ask("create_room", "room", winnable=False, countdown_s=0)
    await racer.ask("start", "dealt")
    await racer.ask("move", "moved", move="draw")
    await racer.ask("leave", "ok")
    racer.wire.close()


async def churn(node: NodeProcess, store: RedisServer) -> None:
    client, done = redis.Redis(port=store.port), 0
    for rooms in (2_000, 10_000, 10_000, 10_000):
        for _ in range(rooms // AT_ONCE):
            await asyncio.gather(*(one_room(node) for _ in range(AT_ONCE)))
        await asyncio.to_thread(wait_for, lambda: not client.pubsub_shardchannels(), "no subscriptions")
        done += rooms
        files = psutil.Process(node.popen.pid).num_fds()
        print(f"after {done} rooms: {resident(node) / 1e6:.1f} MB, {files} open files, no subscriptions")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as name,
        RedisServer(Path(name)) as server,
        NodeProcess(Path(name), "--no-rate-limits", "--redis", server.url) as process,
    ):
        uvloop.run(churn(process, server))
