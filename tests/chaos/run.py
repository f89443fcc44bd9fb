"""Players race on three nodes while nodes and Redis fail. Run it with: make chaos"""

import argparse
import asyncio
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import cycle
from pathlib import Path
from random import Random

from klondike_client import Client, KlondikeError
from klondike_engine import Game, solve
from klondike_server.app.settings import Settings
from klondike_server.games import keys as game_keys
from klondike_server.games.stored import StoredGame
from klondike_server.runtime import documents, keys
from klondike_server.store import StoreUnavailableError, ops
from tests.chaos.checker import History, problems_in
from tests.support.deals import until_finish
from tests.support.processes import NodeProcess
from tests.support.proxy import Proxy
from tests.support.topologies import Security, sentinels

MOVE_EVERY_S = 0.25
FAULTS = ["kill node", "pause node", "drain node", "cut replies", "restart redis", "fail over"]
WEIGHTS = [3, 2, 2, 3, 1, 1]


class Chaos:
    def __init__(self, seed, redis, nodes, proxy, store):
        self.random = Random(seed)
        self.redis, self.nodes, self.proxy, self.store = redis, nodes, proxy, store
        self.history = History()
        self.faults = Counter()
        self.waits = []
        self.is_over = False

    async def inflict(self, fault):
        node, pause_s = self.random.choice(self.nodes), self.random.uniform(1, 7)
        self.faults[fault] += 1
        if fault == "cut replies":
            self.proxy.cuts += 10
        elif fault == "pause node":
            node.popen.send_signal(signal.SIGSTOP)
            await asyncio.sleep(pause_s)
            node.popen.send_signal(signal.SIGCONT)
        elif fault in ("kill node", "drain node"):
            node.popen.send_signal(signal.SIGKILL if fault == "kill node" else signal.SIGTERM)
            await asyncio.to_thread(node.popen.wait)
            await asyncio.to_thread(restart, node)
        else:
            await asyncio.to_thread(self._break_redis, fail_over=fault == "fail over")

    def _break_redis(self, fail_over):
        self.redis.wait_until_whole()
        victim = self.redis.fail_over() if fail_over else self.redis.primary()
        victim.kill()
        # It comes back in the role that Sentinel has for it, as a rewritten configuration would see to.
        victim.command = (
            victim.command[: victim.command.index("--replicaof")]
            if "--replicaof" in victim.command
            else victim.command
        )
        if (primary := self.redis.primary()) is not victim:
            victim.command += ["--replicaof", "127.0.0.1", str(primary.port)]
        victim.start()

    async def run_room(self, clients, random):
        race = 1
        while not self.is_over or clients[0].room.phase == "racing":
            while not (clients[0].room.race == race and clients[0].game):
                host = next(client for client in clients if client.player.id == clients[0].room.host)
                # A start whose answer is lost may have happened; the snapshot tells.
                with suppress(KlondikeError):
                    await host.request("start")
                await clients[0].join(clients[0].room.code)
            # A deal that no replica has yet can vanish in a failover. Joining confirms it.
            for client in clients:
                await client.join(client.room.code)
            if not all(client.room.race == race and client.game for client in clients):
                continue
            line = await self._line_for(clients[0].game.id)
            await asyncio.gather(
                *(self._play(client, race, line, Random(random.random())) for client in clients)
            )
            race += 1

    async def _line_for(self, game_id):
        while True:
            with suppress(StoreUnavailableError):
                deal = (await documents.read(self.store, StoredGame, game_keys.game(game_id))).deal
                line = solve(Game(deal.seed, deal.rules).position).line
                return [*until_finish(deal.seed, deal.rules, line), "finish"]
            await asyncio.sleep(0.2)

    async def _play(self, client, race, line, random):
        await client.wait_until(lambda: client.room.race == race and client.game)
        moves = self.history.acknowledged[client.game.id] = []
        for move in line[: random.choice([len(line), len(line), random.randrange(1, len(line))])]:
            if not self.is_over:
                await asyncio.sleep(random.uniform(0, 2 * MOVE_EVERY_S))
            elif moves:
                break
            asked = time.monotonic()
            await client.move(move)
            self.waits.append(time.monotonic() - asked)
            moves.append(move)
        if client.game.status == "playing":
            await client.resign()
        final = {
            row.game: (row.place, row.status, row.moves, row.time_ms) for row in await client.race_over()
        }
        self.history.standings.setdefault((client.room.code, race), []).append(final)

    async def _has_jobs(self):
        counts = (self.store.count(keys.jobs.at(partition)) for partition in ops.PARTITIONS)
        return any(await asyncio.gather(*counts, return_exceptions=True))  # or the store is not back yet

    async def problems(self):
        while await self._has_jobs():
            await asyncio.sleep(0.2)
        logs = [node.log.read_text() for node in self.nodes]
        return await problems_in(self.store, self.history) + [
            f"a node logged: {log[-3000:]}" for log in logs if "Traceback" in log
        ]


def restart(node):
    """A node will not start while the store is out, so try again as a supervisor would."""
    for _ in range(30):
        with suppress(RuntimeError):
            return node.start()
    return node.start()


@asynccontextmanager
async def chaos_run(folder, *, seed, players, faults, replicas=2):
    """Race until the faults are over. The servers stay up for the checks that follow."""
    async with AsyncExitStack() as stack:
        durable = ("--appendonly", "yes", "--appendfsync", "always")
        redis = stack.enter_context(sentinels(folder, Security(folder, tls=False), *durable))
        env = {"KLONDIKE_REDIS": redis.url, "KLONDIKE_WAIT_FOR_REPLICAS": str(replicas)}
        nodes = [stack.enter_context(NodeProcess(folder, "--no-rate-limits", env=env)) for _ in range(3)]
        ports = cycle(node.port for node in nodes)
        proxy = await stack.enter_async_context(Proxy(lambda: next(ports)))
        store = Settings(redis=redis.url).store()
        await store.open()
        stack.push_async_callback(store.close)
        chaos = Chaos(seed, redis, nodes, proxy, store)

        rooms = []
        for number in range(players // 4):
            clients = [await stack.enter_async_context(Client(f"127.0.0.1:{proxy.port}")) for _ in range(4)]
            room = await clients[0].create_room(
                rules={"draw": 3}, countdown_s=0, time_limit_s=None, finish_grace_s=None
            )
            for client in clients[1:]:
                await client.join(room.code)
            rooms.append(chaos.run_room(clients, Random(f"{seed} {number}")))

        async with asyncio.timeout(120 + 20 * len(faults)), asyncio.TaskGroup() as racing:
            for room in rooms:
                racing.create_task(room)
            for fault in faults:
                await asyncio.sleep(chaos.random.uniform(0.3, 1.5))
                await chaos.inflict(fault)
            chaos.is_over = True
        yield chaos


async def main(seed, players, count, replicas):
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        faults = Random(seed).choices(FAULTS, WEIGHTS, k=count)
        async with chaos_run(
            Path(folder), seed=seed, players=players, faults=faults, replicas=replicas
        ) as chaos:
            problems = await asyncio.wait_for(chaos.problems(), 120)
    waits, history = sorted(chaos.waits), chaos.history
    print(f"{players} players, {time.monotonic() - started:.0f} s, faults: {dict(chaos.faults)}")
    print(
        f"{len(history.standings)} races, {len(history.acknowledged)} games, {len(waits)} acknowledged moves"
    )
    print(f"wait for a move: median {waits[len(waits) // 2] * 1000:.0f} ms, longest {waits[-1]:.1f} s")
    print(*problems, f"{len(problems)} problems", sep="\n")
    return bool(problems)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, default in (("--seed", 1), ("--players", 200), ("--faults", 100)):
        parser.add_argument(flag, type=int, default=default)
    parser.add_argument("--replicas", type=int, choices=(1, 2), default=2, help="how many of two to wait for")
    sys.exit(asyncio.run(main(*vars(parser.parse_args()).values())))
