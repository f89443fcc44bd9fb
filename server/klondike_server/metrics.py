"""What a node tells Prometheus."""

import asyncio
import time

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_LATENCIES_S = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
_LAG_PROBE_S = 0.25


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def histogram(name: str, meaning: str) -> Histogram:
            return Histogram(f"klondike_{name}_seconds", meaning, buckets=_LATENCIES_S, registry=registry)

        self.connections = Gauge("klondike_connections", "Open sockets.", registry=registry)
        self.rooms = Gauge("klondike_rooms", "Race rooms with someone on this node.", registry=registry)
        self.store_up = Gauge("klondike_store_up", "1 if the last heartbeat was stored.", registry=registry)
        self.moves = Counter("klondike_moves", "Moves acknowledged.", registry=registry)
        self.refusals = Counter("klondike_refusals", "Error replies.", ["code"], registry=registry)
        self.acknowledgement = histogram("acknowledgement", "From a move's arrival to its reply.")
        self.commit = histogram("commit", "A batch's round trip to the store.")
        self._loop_lag = histogram("loop_lag", "How late the event loop runs a timer.")

    async def probe_loop(self) -> None:
        while True:
            due = time.monotonic() + _LAG_PROBE_S
            await asyncio.sleep(_LAG_PROBE_S)
            self._loop_lag.observe(max(time.monotonic() - due, 0))
