"""Nodes in the test's own process, on one store and one manual clock."""

import asyncio
from contextlib import AsyncExitStack
from itertools import accumulate
from random import Random

from klondike_server.app import backup
from klondike_server.app.node import Node
from klondike_server.app.settings import Settings
from klondike_server.runtime import keys
from klondike_server.runtime.jobs import LEASE_MS
from klondike_server.signin.providers import Provider
from klondike_server.store.ops import PARTITIONS
from tests.support.clock import ManualClock
from tests.support.commands import klondike
from tests.support.deals import SHORTEST, line_of, rules_of
from tests.support.wire import Wire, eventually

KNOWN_DEAL = {"seed": SHORTEST["seed"], "rules": rules_of(SHORTEST)}
KNOWN_LINE = SHORTEST["line"]


class World:
    def __init__(self, **settings):
        self.clock = ManualClock()
        self.settings = {
            "port": 0,
            "heartbeat_s": 0.2,
            "no_rate_limits": True,
            "credit_cap_ms": 0,
            "trust_new_guests": True,
            **settings,
        }
        self.nodes = []
        self._running = {}
        self._wires = []

    @property
    def node(self):
        return self.nodes[0]

    async def add_node(self, **settings):
        node, stack = Node(Settings(**self.settings | settings), self.clock), AsyncExitStack()
        await stack.enter_async_context(node.running())
        self.nodes.append(node)
        self._running[node] = stack
        return node

    async def far_node(self):
        """A second node where the store allows one."""
        if "redis" in self.settings and len(self.nodes) == 1:
            await self.add_node()
        return self.nodes[-1]

    async def stop(self, node):
        self.nodes.remove(node)
        await self._running.pop(node).aclose()

    async def restart(self, **settings):
        for node in list(self.nodes):
            await self.stop(node)
        await self.add_node(**settings)

    async def close(self):
        try:
            for wire in self._wires:
                await wire.close()
        finally:
            for node in list(self.nodes):
                await self.stop(node)

    async def connect(self, node=None, **options):
        self._wires.append(await Wire.open((node or self.node).port, **options))
        return self._wires[-1]

    async def player(self, name=None, node=None, **hello):
        return await (await self.connect(node)).hello(name, **hello)

    async def again(self, wire, node=None):
        return await self.player(node=node, token=wire.token)

    async def lobby(self, *names, **settings):
        """Seat players in a new room, all but the host on a far node. Return its code and them."""
        host = await self.player(names[0])
        code = (await host.ask("create_room", **{"countdown_s": 0, **settings}))["room"]["code"]
        guests = [await self.player(name, await self.far_node()) for name in names[1:]]
        for guest in guests:
            await guest.ask("join", code=code)
        return code, host, *guests

    async def race(self, *names, **settings):
        code, *players = await self.lobby(*names, **settings)
        await deal(*players)
        return code, *players

    def mirror(self, node, code):
        return next(
            each.mirror for each in node.services.directory if each.mirror and each.mirror.code == code
        )

    async def winning_line(self, wire):
        """Solve a player's secret deal by reading the server's mind."""
        visitors = (visitor for node in self.nodes for visitor in node.services.directory)
        game = next(visitor.game for visitor in visitors if visitor.player.id == wire.id and visitor.game)
        return line_of(game.deal.seed, game.deal.rules)

    async def win(self, wire, after_s=60):
        """Win in that time, unevenly, as a person would."""
        line, random, start = await self.winning_line(wire), Random(0), self.clock.now()
        shares = list(accumulate(random.uniform(0.3, 2) for _ in line))
        return await self.play_at(
            wire, line, [start + round(after_s * 1000 * s / shares[-1]) for s in shares]
        )

    async def play_at(self, wire, line, instants):
        for move, instant in zip(line, instants, strict=True):
            self.clock.set(max(instant, self.clock.now()))
            game = (await wire.ask("move", move=move))["game"]
        return game

    async def jobs_done(self):
        """Wait until no job is due or leased."""

        async def none_left():
            self.clock.advance(0.5)
            await self.node.services.jobs.start_due()
            soon, count = self.clock.now() + LEASE_MS + 1, self.node.store.count
            return not any(await asyncio.gather(*(count(keys.jobs.at(each), soon) for each in PARTITIONS)))

        await eventually(none_left)

    async def operate(self, *words, status=0):
        """Run one of the operator's commands on this store and clock, as a process of its own."""
        names = {"redis", "database", "data_dir"} & self.settings.keys()
        stores = [f"--{name.replace('_', '-')}={self.settings[name]}" for name in names]
        return await klondike(*words, *stores, status=status, now=self.clock.now())

    async def mark_signed_in(self, wire):
        await self.node.site.logins.claim(wire.id, Provider("oidc", "", "", None), wire.id)
        await self.node.services.follow_rename(wire.id)

    async def rule_on(self, game_id, **ruling):
        services = self.node.services
        owner = await services.players.read((await services.games.find(game_id)).game.player.id)
        await self.node.site.records.results.rule_on(owner.player, [game_id], **ruling)
        await self.jobs_done()

    async def export(self, file):
        """Write a backup, and return its text."""
        await backup.export(self.node.site, file, lambda _: None)
        return file.read_text("utf-8")

    async def ttl_of(self, key):
        return {info.key: info.ttl_ms async for info in self.node.store.scan()}[key]


async def deal(host, *guests):
    await host.ask("start")
    for player in (host, *guests):
        player.game = (await player.event("dealt"))["game"]


def rows(message, *fields):
    """Read standings as tuples of a name and some fields."""
    listed = message["standings"] if "standings" in message else message["entries"]
    return [(row["player"]["name"], *(row[field] for field in fields)) for row in listed]
