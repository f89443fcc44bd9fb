"""Players race on three nodes while nodes, Redis and PostgreSQL fail. Run it with: make chaos"""

import argparse
import asyncio
import json
import re
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import cycle
from pathlib import Path
from random import Random

from klondike_client import Client, KlondikeError, RefusedError
from klondike_engine import Game, solve
from klondike_server.app.settings import Settings
from klondike_server.app.site import Site
from klondike_server.games import keys as game_keys
from klondike_server.games.stored import StoredGame
from klondike_server.runtime import documents, keys
from klondike_server.runtime.jobs import LEASE_MS
from klondike_server.store import StoreUnavailableError, ops
from tests.chaos.checker import History, problems_in
from tests.support.deals import until_finish
from tests.support.postgres import PostgresServer
from tests.support.processes import NodeProcess, SteppedClock
from tests.support.proxy import Proxy
from tests.support.topologies import Security, sentinels

MOVE_EVERY_S = 0.25
#: How long the rooms, and then the jobs, may take to finish once the faults are over.
WIND_DOWN_S = 120
#: How often each is drawn.
FAULTS = {
    "kill node": 3,
    "pause node": 2,
    "drain node": 2,
    "cut replies": 3,
    "restart redis": 1,
    "fail over": 1,
    "demote primary": 1,
    "fill redis": 1,
    "revoke channels": 1,
    "step clock": 2,
    "kill database": 2,
    "pause database": 2,
}
#: The command that causes each of these, and the one that ends it.
SPELLS = {
    "fill redis": ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
    "revoke channels": ("ACL SETUSER default resetchannels", "ACL SETUSER default allchannels"),
}


class Chaos:
    def __init__(self, seed, redis, nodes, proxy, services, clock=None, postgres=None):
        self.random = Random(seed)
        self.redis, self.nodes, self.proxy, self.store = redis, nodes, proxy, services.store
        self.services, self.clock, self.postgres = services, clock, postgres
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
        elif fault == "step clock":  # back, and the next time forward again
            self.clock.step(-3600 if self.faults[fault] % 2 else 3600)
        elif fault == "kill database":
            await asyncio.to_thread(self.postgres.kill)
            await asyncio.sleep(pause_s)
            await asyncio.to_thread(self.postgres.start)
        elif fault == "pause database":
            self.postgres.send_to_all(signal.SIGSTOP)
            await asyncio.sleep(pause_s)
            self.postgres.send_to_all(signal.SIGCONT)
        elif fault in SPELLS:
            await asyncio.to_thread(self._cast, *SPELLS[fault], pause_s / 2)
        elif fault == "demote primary":
            await asyncio.to_thread(self._demote)
        else:
            await asyncio.to_thread(self._break_redis, fail_over=fault == "fail over")

    def _cast(self, cause, cure, seconds):
        self.redis.wait_until_whole()
        ask, port = self.redis.security.ask, self.redis.primary().port
        assert ask(port, *cause.split())
        time.sleep(seconds)
        assert ask(port, *cure.split())

    def _demote(self):
        self.redis.wait_until_whole()
        self.redis.hand_over()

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
        """A room that cannot go on is a problem to report, and no reason to stop the others."""
        code = clients[0].room.code
        try:
            await (self._race if clients[0].room.kind == "race" else self._hold_tournaments)(clients, random)
        except* KlondikeError as errors:
            self.history.stopped[code] = str(errors.exceptions[0])

    async def wind_down(self, rooms, patience_s=WIND_DOWN_S):
        """``rooms`` has the players of each room, by its task."""
        self.is_over = True
        _, stalled = await asyncio.wait(rooms, timeout=patience_s)
        for task in stalled:
            games = [client.game and client.game.status for client in rooms[task]]
            why = f"its race did not end, and its players see their games as {games}"
            self.history.stopped[rooms[task][0].room.code] = why
            task.cancel()

    async def _race(self, clients, random):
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
            async with asyncio.TaskGroup() as playing:
                for client in clients:
                    playing.create_task(self._play(client, race, line, Random(random.random())))
            race += 1

    async def _hold_tournaments(self, clients, random):
        while True:
            code, deals = clients[0].room.code, {}
            async with asyncio.TaskGroup() as playing:
                for client in clients:
                    playing.create_task(self._play_tournament(client, deals, Random(random.random())))
            page = await final_table(clients[0], code)
            self.history.tournaments.append((deals, {row.player.id: row.points for row in page.standings}))
            if self.is_over:
                return
            await enter_tournament(clients)

    async def _play_tournament(self, client, deals, random):
        for deal in range(1, client.room.deals + 1):
            await client.wait_until(lambda deal=deal: client.room.race == deal and client.game)
            deals.setdefault(deal, {})[client.player.id] = client.game.id
            await self._play_game(client, await self._line_for(client.game.id), random)
        await client.race_over()

    async def _line_for(self, game_id):
        while True:
            with suppress(StoreUnavailableError):
                record = await documents.read(self.store, StoredGame, game_keys.game(game_id))
                if record is None:
                    raise KlondikeError(f"Game {game_id} was dealt, but the store does not have it.")
                deal = record.deal
                line = solve(Game(deal.seed, deal.rules).position).line
                return [*until_finish(deal.seed, deal.rules, line), "finish"]
            await asyncio.sleep(0.2)

    async def _play(self, client, race, line, random):
        await client.wait_until(lambda: client.room.race == race and client.game)
        await self._play_game(client, line, random)
        final = {
            row.game: (row.place, row.status, row.moves, row.time_ms) for row in await client.race_over()
        }
        self.history.standings.setdefault((client.room.code, race), []).append(final)

    async def _play_game(self, client, line, random):
        game_id = client.game.id
        moves = self.history.acknowledged[game_id] = []
        length = random.choice([len(line), len(line), random.randrange(1, len(line))])
        while len(moves) < length:
            if not self.is_over:
                await asyncio.sleep(random.uniform(0, 2 * MOVE_EVERY_S))
            elif moves:
                break
            await self.move(client, game_id, line[len(moves)])
        if client.game.status == "playing":
            await client.resign()

    async def move(self, client, game_id, move):
        """After a loss, note it and go on from what is stored, as a player would."""
        moves, asked = self.history.acknowledged[game_id], time.monotonic()
        try:
            # Not ``client.move``: a rejoin takes the stored seq, which would hide a loss.
            await client.request("move", move=move, game=game_id, seq=len(moves))
        except RefusedError as error:
            game = client.game
            if error.code != "out_of_sync" or not game or game.id != game_id or game.seq >= len(moves):
                raise
            self.history.losses.append(
                f"game {game_id}: acknowledged moves were lost, from seq {len(moves)} back to {game.seq}"
            )
            del moves[game.seq :]
        else:
            self.waits.append(time.monotonic() - asked)
            moves.append(move)

    async def _has_jobs(self):
        # Jobs for distant deadlines stay. Game time is read from the store, whose clock may be stepped.
        try:
            soon = json.loads(await self.store.get(keys.clock()))[0] + 3 * LEASE_MS
        except StoreUnavailableError:
            return True
        counts = (self.store.count(keys.jobs.at(partition), soon) for partition in ops.PARTITIONS)
        return any(await asyncio.gather(*counts, return_exceptions=True))  # or the store is not back yet

    async def problems(self):
        problems = []
        try:
            async with asyncio.timeout(WIND_DOWN_S):
                while await self._has_jobs():
                    await asyncio.sleep(0.2)
        except TimeoutError:
            problems.append(f"jobs were still queued after {WIND_DOWN_S} s")
        problems += await problems_in(self.services, self.history)
        logs = [node.log.read_text() for node in self.nodes]
        return problems + [f"a node logged: {log[-3000:]}" for log in logs if "Traceback" in log]


async def enter_tournament(clients):
    terms = {"name": "Chaos", "deals": 2, "rules": {"draw": 3}, "time_limit_s": 7200, "break_s": 10}
    while True:
        with suppress(KlondikeError):  # one whose answer is lost is left empty
            made = await clients[0].request("create_tournament", starts_at=clients[0].now(), **terms)
            break
        await asyncio.sleep(0.5)
    for client in clients:
        await client.join_tournament(made.tournament.id)


async def final_table(client, code):
    while True:
        with suppress(RefusedError):  # the database is down
            return await client.request("tournament", tournament=code)
        await asyncio.sleep(0.5)


def deposed_alive(sentinel_log):
    """Count the failovers in which the old primary came back before a replica had been promoted."""
    failovers = re.findall(r"\+try-failover(.*?)(\+promoted-slave|-failover-abort)", sentinel_log, re.DOTALL)
    return sum("-sdown master" in during and end == "+promoted-slave" for during, end in failovers)


def restart(node):
    """A node will not start while the store is out, so try again as a supervisor would."""
    for _ in range(30):
        with suppress(RuntimeError):
            return node.start()
    return node.start()


@asynccontextmanager
async def chaos_run(folder, *, seed, players, faults, replicas=None):
    """Race until the faults are over. The servers stay up for the checks that follow."""
    async with AsyncExitStack() as stack:
        durable = ("--appendonly", "yes", "--appendfsync", "always")
        redis = stack.enter_context(sentinels(folder, Security(folder, tls=False), *durable))
        postgres = stack.enter_context(PostgresServer(durable=True))
        env = {
            "KLONDIKE_REDIS": redis.url,
            "KLONDIKE_DATABASE": postgres.url,
            "KLONDIKE_WAIT_FOR_REPLICAS": str(replicas or ""),
        }
        clock = SteppedClock(folder)
        nodes = [
            stack.enter_context(NodeProcess(folder, "--no-rate-limits", env=env, klondike=clock.klondike))
            for _ in range(3)
        ]
        ports = cycle(node.port for node in nodes)
        proxy = await stack.enter_async_context(Proxy(lambda: next(ports)))
        site = Site(Settings(redis=redis.url, database=postgres.url))
        await stack.enter_async_context(site.opened())
        chaos = Chaos(seed, redis, nodes, proxy, site.services, clock, postgres)

        rooms = []
        for number in range(players // 4):
            clients = [await stack.enter_async_context(Client(f"127.0.0.1:{proxy.port}")) for _ in range(4)]
            room = await clients[0].create_room(
                rules={"draw": 3}, countdown_s=0, time_limit_s=None, finish_grace_s=None
            )
            for client in clients[1:]:
                await client.join(room.code)
            rooms.append((clients, Random(f"{seed} {number}")))
        await enter_tournament(rooms[0][0])  # in place of their race room

        async with asyncio.TaskGroup() as racing:
            tasks = {
                racing.create_task(chaos.run_room(clients, random)): clients for clients, random in rooms
            }
            for fault in faults:
                await asyncio.sleep(chaos.random.uniform(0.3, 1.5))
                await chaos.inflict(fault)
            await chaos.wind_down(tasks)
        await site.make_current()
        yield chaos


async def main(seed, players, count, replicas):
    started = time.monotonic()
    folder = Path(tempfile.mkdtemp(prefix="klondike-chaos-"))
    print(f"Logs and data are in {folder}, and stay there if anything goes wrong.", flush=True)
    faults = Random(seed).choices(list(FAULTS), FAULTS.values(), k=count)
    async with chaos_run(folder, seed=seed, players=players, faults=faults, replicas=replicas) as chaos:
        problems = await chaos.problems()
    deposed = deposed_alive((folder / "sentinel.log").read_text())
    if not problems:
        shutil.rmtree(folder)
    waits, history = sorted(chaos.waits), chaos.history
    print(f"{players} players, {time.monotonic() - started:.0f} s, faults: {dict(chaos.faults)}")
    print(
        f"{len(history.standings)} races, {len(history.tournaments)} tournaments, "
        f"{len(history.acknowledged)} games, {len(waits)} acknowledged moves"
    )
    if deposed:
        print(f"primaries deposed while alive: {deposed} (see docs/operations.md for what that can lose)")
    if waits:
        print(f"wait for a move: median {waits[len(waits) // 2] * 1000:.0f} ms, longest {waits[-1]:.1f} s")
    print(*problems, f"{len(problems)} problems", sep="\n")
    return bool(problems)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, default in (("--seed", 1), ("--players", 200), ("--faults", 100)):
        parser.add_argument(flag, type=int, default=default)
    parser.add_argument(
        "--replicas", type=int, choices=(1, 2), help="how many of two to wait for, if not the default"
    )
    sys.exit(asyncio.run(main(*vars(parser.parse_args()).values())))
