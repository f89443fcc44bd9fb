"""What a node tells Prometheus."""

import asyncio
import time
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from klondike_protocol.errors import ErrorCode

_BOUNDS_S = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0)
_LAG_PROBE_S = 0.25


class Latency:
    """A histogram for the event loop alone. The library's takes two locks, which a move would feel."""

    def __init__(self, name: str, meaning: str) -> None:
        self._name, self._meaning = f"klondike_{name}_seconds", meaning
        self.counts = [0] * (len(_BOUNDS_S) + 1)
        self._sum = 0.0

    def observe(self, seconds: float) -> None:
        self.counts[bisect_left(_BOUNDS_S, seconds)] += 1
        self._sum += seconds

    def family(self) -> Metric:
        buckets = list(zip([*map(str, _BOUNDS_S), "+Inf"], accumulate(self.counts), strict=True))
        return HistogramMetricFamily(self._name, self._meaning, buckets, self._sum)


class Metrics(Collector):
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        self.connections = Gauge("klondike_connections", "Open sockets.", registry=registry)
        self.rooms = Gauge("klondike_rooms", "Race rooms with someone on this node.", registry=registry)
        self.store_up = Gauge("klondike_store_up", "1 if the last heartbeat was stored.", registry=registry)
        self.store_at_risk = Gauge(
            "klondike_store_at_risk", "1 while Redis can lose games.", ["cause"], registry=registry
        )
        self.database_up = Gauge("klondike_database_up", "1 if the database answers.", registry=registry)
        self.disk_full = Gauge(
            "klondike_disk_full", "1 if new games are refused for space.", registry=registry
        )
        self.held_wins = Gauge("klondike_held_wins", "Wins that await review.", registry=registry)
        self.refusals = Counter("klondike_refusals", "Error replies.", ["code"], registry=registry)
        for code in ErrorCode:
            self.refusals.labels(code.value)  # a series that starts at 1 shows no increase
        self.job_failures = Counter(
            "klondike_job_failures", "Failed runs of jobs.", ["kind"], registry=registry
        )
        self.acknowledgement = Latency("acknowledgement", "From a move's arrival to its reply.")
        self.commit = Latency("commit", "A batch's round trip to the store.")
        self._loop_lag = Latency("loop_lag", "How late the event loop runs a timer.")
        registry.register(self)
        ProcessCollector(registry=registry)

    def collect(self) -> Iterator[Metric]:
        yield CounterMetricFamily("klondike_moves", "Moves acknowledged.", sum(self.acknowledgement.counts))
        for latency in (self.acknowledgement, self.commit, self._loop_lag):
            yield latency.family()

    async def probe_loop(self) -> None:
        due = time.monotonic() + _LAG_PROBE_S
        await asyncio.sleep(_LAG_PROBE_S)
        self._loop_lag.observe(max(time.monotonic() - due, 0))
