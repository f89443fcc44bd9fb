"""A node: every part of the server, wired together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

import structlog

from klondike_server.api.entrance import Entrance
from klondike_server.api.greeter import Greeter
from klondike_server.api.http import Site
from klondike_server.api.identity import Identity
from klondike_server.api.session import Services
from klondike_server.app.settings import Settings
from klondike_server.daily.days import Days
from klondike_server.daily.handlers import DailyHandlers
from klondike_server.daily.mirror import DailyMirror
from klondike_server.daily.mirrors import DailyMirrors
from klondike_server.games.reader import GameReader
from klondike_server.net.server import SWEEP_S, Server
from klondike_server.play.coach import Coach
from klondike_server.play.referee import Referee
from klondike_server.players.players import Players
from klondike_server.races.handlers import RaceHandlers
from klondike_server.races.mirror import Surroundings
from klondike_server.races.mirrors import RaceMirrors
from klondike_server.races.pacers import Pacers
from klondike_server.races.rooms import Rooms
from klondike_server.races.seats import SeatIndex
from klondike_server.races.social import SocialHandlers
from klondike_server.records.leaderboard_requests import LeaderboardRequests
from klondike_server.records.leaderboards import Leaderboards
from klondike_server.records.profiles import Profiles
from klondike_server.records.ratings import Ratings
from klondike_server.records.results import Results
from klondike_server.runtime import keys
from klondike_server.runtime.background import Background
from klondike_server.runtime.calendar import Calendar
from klondike_server.runtime.clock import Clock, StoreClock
from klondike_server.runtime.heartbeats import Heartbeats
from klondike_server.runtime.jobs import JobRunner
from klondike_server.runtime.metrics import Metrics
from klondike_server.runtime.throttle import Throttle
from klondike_server.solving.dealer import Dealer
from klondike_server.solving.prover import Prover
from klondike_server.solving.workers import Worker
from klondike_server.store import StoreSetupError, StoreUnavailableError

log = structlog.get_logger()


class Node:
    def __init__(self, settings: Settings, clock: Clock | None = None, *, exclusive: bool = True) -> None:
        self.settings = settings
        self.port = settings.port
        self.store = store = settings.store(exclusive=exclusive)
        self.clock = clock = clock or StoreClock(store)
        self.metrics = metrics = Metrics()
        store.on_batch = metrics.commit.observe
        self.throttle = throttle = Throttle(enabled=not settings.no_rate_limits)
        self._is_draining = False
        self.background = background = Background()
        self.heartbeats = heartbeats = Heartbeats(store, settings.heartbeat_s)
        self.workers = workers = {
            "proofs": Worker("Finish proofs", queue_limit=64, niceness=0),
            "hints": Worker("hints", queue_limit=256, niceness=0),
            "deals": Worker("dealing", queue_limit=16, niceness=5),
            "reviews": Worker("reviews", queue_limit=3, niceness=10),
        }
        self.jobs = JobRunner(store, clock, background, metrics)

        self.dealer = dealer = Dealer(workers["deals"], background)
        self.players = players = Players(store, clock)
        archive = GameReader(store, clock)
        referee = Referee(store, Prover(workers["proofs"]))
        calendar = Calendar(clock, settings.timezone)

        rooms = Rooms(store, clock, heartbeats.node_id)
        rooms.on_race_end = lambda partition: background.insist(partial(self.jobs.start_due_in, partition))
        seats = SeatIndex(store, clock, players, rooms)
        self.hub = RaceMirrors(
            store, heartbeats, referee, Surroundings(heartbeats.node_id, store, clock, background, rooms)
        )
        races = RaceHandlers(
            clock, rooms, self.hub, seats, dealer, Pacers(archive, workers["deals"]), players, throttle
        )

        boards = Leaderboards(store, players, archive)
        self.results = results = Results(store, players, archive, boards, calendar)
        self.leaderboards = LeaderboardRequests(store, boards, calendar)
        profiles = Profiles(store, clock, players, archive, boards, calendar, rooms)
        self.identity = Identity(players, rooms, self.hub, seats, results)

        days = Days(store, clock, calendar, dealer)
        daily_room = partial(DailyMirror, store=store, clock=clock, archive=archive, results=results)
        self.daily = DailyMirrors(store, clock, days, archive, referee, results, daily_room)
        daily = DailyHandlers(store, calendar, days, self.daily, archive, boards, profiles)

        self.jobs.add(
            {
                "settle": rooms.settle,
                "result": results.record,
                "rate": Ratings(store, players, boards).rate,
                "attempt": self.daily.conclude_attempt,
                "forget": self.identity.forget,
            }
        )
        routes = {
            **Greeter(clock, players, seats, daily, throttle, settings.public_url).routes(),
            **Entrance(races, days, self.daily, referee).routes(),
            **Coach(
                store, referee, archive, background, hints=workers["hints"], reviews=workers["reviews"]
            ).routes(),
            **SocialHandlers(store, clock, rooms, heartbeats.node_id).routes(),
            **referee.routes(),
            **races.routes(),
            **daily.routes(),
            **profiles.routes(),
            **self.leaderboards.routes(),
            **self.identity.routes(),
        }
        site = Site(lambda: heartbeats.store_works and not self._is_draining, metrics.registry)
        self.server = Server(
            clock,
            site,
            Services(routes, referee, clock, throttle, metrics).converse,
            throttle,
            settings.trusted_proxies,
        )
        metrics.connections.set_function(lambda: len(self.server.connections))
        metrics.rooms.set_function(lambda: len(self.hub.live))
        metrics.store_up.set_function(lambda: heartbeats.store_works)

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Node"]:
        """Serve until the block ends; then stop in the reverse order of starting."""
        async with AsyncExitStack() as stack:
            await self.store.open()
            stack.push_async_callback(self.store.close)
            if await self.store.get(keys.IMPORTING):
                raise StoreSetupError(
                    f"An import into {self.store.description} did not finish. Run it again."
                )
            await self._beat()
            stack.push_async_callback(self._sign_off)
            for worker in self.workers.values():
                stack.push_async_callback(worker.close)
            stack.callback(self.hub.close)
            stack.push_async_callback(self.background.close)
            self.port = await self.server.listen(self.settings.host, self.settings.port)
            stack.push_async_callback(self.server.close)

            for work in (
                self._beat,
                self.hub.sweep,
                self.jobs.start_due,
                self.daily.beat,
                self.leaderboards.push,
            ):
                self.background.every(self.settings.heartbeat_s, work)
            self.background.every(SWEEP_S, self.server.sweep)
            self.background.every(SWEEP_S, self.throttle.sweep)
            self.background.spawn(self.metrics.probe_loop())
            for warning in await self.store.warnings():
                log.warning(warning)
            log.info("serving", node=self.heartbeats.node_id, port=self.port, store=self.store.description)
            yield self
            log.info("draining", connections=len(self.server.connections))
            self._is_draining = True
            await asyncio.sleep(self.settings.drain_s)

    async def _beat(self) -> None:
        await self.heartbeats.beat()
        await self.clock.synchronize()

    async def _sign_off(self) -> None:
        with suppress(StoreUnavailableError):  # the heartbeat expires by itself
            await self.heartbeats.sign_off()
