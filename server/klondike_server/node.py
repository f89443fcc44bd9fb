"""A node: every part of the server, wired together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from klondike_server.background import Background
from klondike_server.clock import Clock, StoreClock
from klondike_server.games.archive import Archive
from klondike_server.games.coach import Coach
from klondike_server.games.dealer import Dealer
from klondike_server.games.prover import Prover
from klondike_server.games.referee import Referee
from klondike_server.greeter import Greeter
from klondike_server.jobs import JobRunner
from klondike_server.net.http import Site
from klondike_server.net.server import SWEEP_S, Server
from klondike_server.players import Players
from klondike_server.presence import Presence
from klondike_server.races.handlers import RaceHandlers
from klondike_server.races.hub import Hub
from klondike_server.races.live import Surroundings
from klondike_server.races.rooms import Rooms
from klondike_server.races.seats import SeatIndex
from klondike_server.session import converse
from klondike_server.settings import Settings
from klondike_server.store import StoreUnavailableError
from klondike_server.workers import Worker


class Node:
    def __init__(self, settings: Settings, clock: Clock | None = None) -> None:
        self.settings = settings
        self.port = settings.port
        self.store = store = settings.store()
        self.clock = clock = clock or StoreClock(store)
        self.background = background = Background()
        self.presence = presence = Presence(store, settings.heartbeat_s)
        self.workers = workers = {
            "proofs": Worker("Finish proofs", queue_limit=64, niceness=0),
            "hints": Worker("hints", queue_limit=256, niceness=0),
            "deals": Worker("dealing", queue_limit=16, niceness=5),
            "reviews": Worker("reviews", queue_limit=3, niceness=10),
        }
        self.dealer = Dealer(workers["deals"], background)
        archive = Archive(store, clock)

        players = Players(store)
        referee = Referee(store, Prover(workers["proofs"]))
        rooms = Rooms(store, clock, presence.node_id)
        seats = SeatIndex(store, clock)
        self.hub = Hub(store, presence, referee, Surroundings(presence.node_id, clock, background, rooms))
        self.jobs = JobRunner(store, clock)
        self.jobs.handlers["settle"] = rooms.settle

        routes = {
            **Greeter(clock, players, seats).routes(),
            **referee.routes(),
            **RaceHandlers(clock, rooms, self.hub, seats, self.dealer).routes(),
            **Coach(
                store, referee, archive, background, hints=workers["hints"], reviews=workers["reviews"]
            ).routes(),
        }
        self.server = Server(clock, Site(lambda: presence.store_works), partial(converse, routes=routes))

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Node"]:
        """Serve until the block ends; then stop in the reverse order of starting."""
        async with AsyncExitStack() as stack:
            await self.store.open()
            stack.push_async_callback(self.store.close)
            await self._beat()
            stack.push_async_callback(self._sign_off)
            for worker in self.workers.values():
                stack.push_async_callback(worker.close)
            stack.callback(self.hub.close)
            stack.push_async_callback(self.background.close)
            self.port = await self.server.listen(self.settings.host, self.settings.port)
            stack.push_async_callback(self.server.close)

            for work in (self._beat, self.hub.sweep, self.jobs.run_due):
                self.background.every(self.settings.heartbeat_s, work)
            self.background.every(SWEEP_S, self.server.sweep)
            yield self

    async def _beat(self) -> None:
        await self.presence.beat()
        await self.clock.synchronize()

    async def _sign_off(self) -> None:
        with suppress(StoreUnavailableError):  # the heartbeat expires by itself
            await self.presence.sign_off()
