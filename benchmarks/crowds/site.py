"""A node on a store, and people who come to it."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable
from contextlib import ExitStack, asynccontextmanager
from itertools import count
from pathlib import Path
from typing import Any

import orjson

from klondike_cli.load.generator import percentile
from klondike_cli.load.wire import Wire
from klondike_server.app.settings import Settings
from klondike_server.app.site import Site as ServerSite
from klondike_server.wiring.services import Services
from tests.support.postgres import PostgresServer
from tests.support.processes import NodeProcess, RedisServer

# One address may make 200 players at once. A larger crowd comes from several, as a real one would.
_PEOPLE_AN_ADDRESS = 100


class Person:
    """It reads only replies, so that a crowd of them costs the generator little."""

    def __init__(self) -> None:
        self.wire = Wire(self._receive, lambda: None)
        self.id = self.token = ""
        self.events: Counter[str] = Counter()
        self._ids = count(1)
        self._waiting: dict[int | str, asyncio.Future[Any]] = {}

    def _receive(self, frame: bytes) -> None:
        if b'"id":' in frame[-16:]:
            reply = orjson.loads(frame)
            if not (asked := self._waiting.pop(reply["id"])).cancelled():
                asked.set_result(reply)
            return
        self.events[kind := frame[9 : frame.index(b'"', 9)].decode()] += 1
        if awaited := self._waiting.pop(kind, None):
            awaited.set_result(orjson.loads(frame))

    def next(self, kind: str) -> asyncio.Future[Any]:
        return self._waiting.setdefault(kind, asyncio.get_running_loop().create_future())

    def attempt(self, kind: str, **fields: object) -> asyncio.Future[Any]:
        self.wire.send(orjson.dumps({"type": kind, "id": (number := next(self._ids)), **fields}))
        return self._waiting.setdefault(number, asyncio.get_running_loop().create_future())

    async def ask(self, kind: str, **fields: object) -> Any:
        if (reply := await self.attempt(kind, **fields))["type"] == "error":
            raise RuntimeError(f"{kind}: {reply['message']}")
        return reply

    async def deal_solo(self, **settings: object) -> Any:
        await self.ask("create_room", max_players=1, countdown_s=0, **settings)
        dealt = self.next("dealt")
        await self.ask("start")
        return await dealt


class Site(ExitStack):
    def __init__(self, folder: Path, store: str) -> None:
        super().__init__()
        self.folder = folder
        self.redis: RedisServer | None = None
        self.postgres: PostgresServer | None = None
        if store == "redis":
            self._use_servers()
        self._arrivals = count()

    def _use_servers(self) -> None:
        self.redis = self.redis or self.enter_context(RedisServer(self.folder, "--appendfsync", "everysec"))
        self.postgres = self.postgres or self.enter_context(PostgresServer(durable=True))

    @property
    def _servers(self) -> dict[str, str]:
        return (
            {"redis": self.redis.url, "database": self.postgres.url} if self.redis and self.postgres else {}
        )

    def start(self, **env: str) -> None:
        flags = [f"--{name}={url}" for name, url in self._servers.items()]
        self.node = self.enter_context(NodeProcess(self.folder, *flags, env=env))

    async def crowd_on_two_nodes(self, number: int) -> list[Person]:
        self._use_servers()
        self.start()
        first_port = self.node.port
        self.start()
        return [await self.person((first_port, self.node.port)[each % 2]) for each in range(number)]

    @asynccontextmanager
    async def services(self) -> AsyncIterator[Services]:
        """Reach the stores directly."""
        settings = Settings.model_validate({"redis": None, "data_dir": self.folder / "data", **self._servers})
        site = ServerSite(settings, exclusive=False)
        async with site.opened():
            await site.services.clock.synchronize()
            await site.make_current()
            yield site.services

    async def person(
        self, port: int = 0, *, changes: bool = True, token: str | None = None, home: str = ""
    ) -> Person:
        person, number = Person(), next(self._arrivals)
        home = home or f"127.0.0.{2 + number // _PEOPLE_AN_ADDRESS}"
        await person.wire.open(f"ws://127.0.0.1:{port or self.node.port}/ws", home)
        hello = {"name": f"Pupil {number}", "standings_changes": changes, "token": token}
        welcome = await person.ask("hello", protocol=1, **hello)
        person.id, person.token = welcome["player"]["id"], welcome["token"]
        return person

    async def people(self, number: int, *, changes: bool = True) -> list[Person]:
        return [await self.person(changes=changes) for _ in range(number)]

    @asynccontextmanager
    async def bystander(self) -> AsyncIterator[list[float]]:
        """Yield the waits of someone who moves twenty times a second while the block runs."""
        person, waits = await self.person(), list[float]()

        async def play() -> None:
            while True:
                if len(waits) % 4000 == 0:
                    await person.deal_solo(seed="42")
                waits.append(await timed(person.ask("move", move="draw")))
                await asyncio.sleep(0.05)

        playing = asyncio.create_task(play())
        yield waits
        if playing.done():
            playing.result()  # a refusal must not pass for a short wait
        playing.cancel()


def loop_cpu_s(site: Site) -> float:
    """psutil counts only in hundredths of a second."""
    return int(Path(f"/proc/{site.node.popen.pid}/schedstat").read_text().split()[0]) / 1e9


async def timed(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


def in_ms(waits: list[float]) -> str:
    median, p99, most = (percentile(waits, rank) * 1000 for rank in (50, 99, 100))
    return f"median {median:.1f}, p99 {p99:.1f}, longest {most:.1f} ms"
