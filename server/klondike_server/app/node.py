"""A node: a list of features, the services that they share, and a port."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import structlog

from klondike_server.app import formats
from klondike_server.app.safety import RiskWatch, keep_a_closed_site_closed, require_a_safe_store
from klondike_server.app.settings import Settings
from klondike_server.app.site import Site
from klondike_server.net.server import SWEEP_S, Server
from klondike_server.runtime.clock import Clock
from klondike_server.runtime.uptime import CHECK_EVERY_S
from klondike_server.sockets.router import Router
from klondike_server.sockets.session import Session
from klondike_server.store import StoreSetupError, StoreUnavailableError
from klondike_server.website.application import application

log = structlog.get_logger()


class Node:
    def __init__(self, settings: Settings, clock: Clock | None = None) -> None:
        self.settings = settings
        self.port = settings.port
        self.site = Site(settings, clock)
        self.services = services = self.site.services
        self.store = store = services.store
        for feature in services.features:
            services.jobs.add(feature.jobs)
        self._is_draining = False
        #: Whoever runs the node ends the ``running`` block once this is set.
        self.should_stop = asyncio.Event()
        #: Why it cannot go on, if it cannot.
        self.failure: StoreSetupError | None = None
        router, metrics = Router(services, self.site.following), services.metrics
        self.server = Server(
            services.clock,
            application(services, self._trouble, settings.public_url, self.site.brand),
            lambda connection: Session(connection, services, router).ended,
            services.throttle,
            settings.trusted_proxies,
        )
        store.on_batch = metrics.commit.observe
        metrics.connections.set_function(lambda: len(self.server))
        metrics.store_up.set_function(lambda: not services.heartbeats.trouble)
        metrics.database_up.set_function(lambda: not services.database.trouble)
        metrics.disk_full.set_function(lambda: services.storage.is_nearly_full)

    def _trouble(self) -> str | None:
        """Why this node should be sent no players, if there is a reason."""
        if self._is_draining:
            return "the node is stopping"
        return self.services.heartbeats.trouble or self.server.trouble

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Node"]:
        """Serve until the block ends; then stop in the reverse order of starting."""
        services, background = self.services, self.services.background
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(self.site.opened(needs_database=True))
            if not self.settings.allow_data_loss:
                require_a_safe_store(self.store)
            await self.site.make_current(database_may_be_down=True)
            await keep_a_closed_site_closed(self.store, self.settings)
            await services.calendar.settle()
            await services.storage.measure()
            await services.state.read()
            await services.heartbeats.check_channels()
            await self._beat()
            stack.push_async_callback(self._sign_off)
            stack.push_async_callback(services.workers.close)
            for feature in services.features:
                if feature.on_stop:
                    stack.callback(feature.on_stop)
            stack.push_async_callback(background.close)
            await services.uptime.start()
            self.port = await self.server.listen(self.settings.host, self.settings.port)
            stack.push_async_callback(self.server.close)

            periodic = [work for feature in services.features for work in feature.every_heartbeat]
            for work in (
                self._beat,
                self._check_format,
                self.site.pairing.watch,
                RiskWatch(self.store, services.metrics).look,
                services.calendar.read,
                services.jobs.start_due,
                *periodic,
            ):
                background.every(self.settings.heartbeat_s, work)
            background.every(self.settings.heartbeat_s, self.server.keep_listening)
            background.every(CHECK_EVERY_S, services.uptime.check_all)
            background.every(SWEEP_S, self.server.sweep)
            background.every(SWEEP_S, services.throttle.sweep)
            background.every(SWEEP_S, services.budgets.sweep)
            background.every(0, services.metrics.probe_loop)
            await self.site.console.nodes.report()
            log.info(
                "serving",
                node=services.node_id,
                port=self.port,
                store=self.store.description,
                database=services.database.description,
            )
            yield self
            if self.failure:
                raise self.failure
            log.info("draining", connections=len(self.server.connections))
            self._is_draining = True
            await asyncio.sleep(self.settings.drain_s)

    def work_ahead(self) -> None:
        """From now on, prepare what players will ask for."""
        for feature in self.services.features:
            for work in feature.ahead:
                self.services.background.every(self.settings.heartbeat_s, work)

    async def _beat(self) -> None:
        await self.services.heartbeats.beat()
        await self.services.clock.synchronize()
        await self.services.clock.record()

    async def _check_format(self) -> None:
        """A node that was paused, or cut off, can come back to a store that has been migrated."""
        try:
            await formats.check_store(self.store)
        except StoreSetupError as error:
            self.failure = error
            self.should_stop.set()

    async def _sign_off(self) -> None:
        with suppress(StoreUnavailableError):  # the heartbeat expires by itself
            await self.site.console.nodes.sign_off()
            await self.services.heartbeats.sign_off()
