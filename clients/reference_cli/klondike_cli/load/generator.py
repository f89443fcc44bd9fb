"""Driving many players, as fast as they are answered or at a set pace."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from klondike_cli.load.wire import Wire

_BUSY = 0.9
_LATE_S = 0.01


class LoadError(Exception):
    """The server refused a player, or dropped one."""


@dataclass
class Measurement:
    seconds: float = 0
    #: Seconds from when each move was due to its acknowledgement.
    waits: list[float] = field(default_factory=list)
    #: Seconds from when a move was due until a rival heard of it, for one player in each room.
    news: list[float] = field(default_factory=list)
    #: Seconds by which the generator itself sent each move late.
    lateness: list[float] = field(default_factory=list)
    generator_cpu_s: float = 0

    @property
    def generator_was_the_limit(self) -> bool:
        return self.generator_cpu_s > _BUSY * self.seconds or percentile(self.lateness, 99) > _LATE_S


def percentile(values: Sequence[float], rank: float) -> float:
    return sorted(values)[min(int(len(values) * rank / 100), len(values) - 1)] if values else 0.0


class Player(ABC):
    """One connection that plays a line. A subclass speaks one server's protocol."""

    def __init__(self, line: Sequence[str]) -> None:
        self.line = line
        self.sent = self.acknowledged = 0
        #: The player whose moves this one listens for.
        self.rival: Player | None = None
        self.is_watched = False
        self.measurement = Measurement()
        self.failure: str | None = None
        self.keep_going_until = 0
        self._due: deque[float] = deque()
        self._unheard: deque[tuple[int, float]] = deque()
        self._awaited: tuple[Callable[[bytes], bool], asyncio.Future[bytes]] | None = None

    @abstractmethod
    def send_move(self, move: str) -> None: ...

    @abstractmethod
    def take(self, frame: bytes) -> None:
        """Read a frame, and call ``acknowledge`` or ``hear`` as it warrants."""

    async def connect(self, url: str) -> None:
        self.wire = Wire(self.receive, lambda: self.fail("the server closed a connection"))
        await self.wire.open(url)

    def expect(self, is_wanted: Callable[[bytes], bool]) -> asyncio.Future[bytes]:
        self._awaited = is_wanted, asyncio.get_running_loop().create_future()
        return self._awaited[1]

    def receive(self, frame: bytes) -> None:
        if self._awaited and self._awaited[0](frame):
            (_, wanted), self._awaited = self._awaited, None
            wanted.set_result(frame)
        else:
            self.take(frame)

    def fail(self, reason: str) -> None:
        self.failure = self.failure or reason
        if self._awaited and not self._awaited[1].done():
            self._awaited[1].set_exception(LoadError(reason))
        self._awaited = None

    def play(self, due: float) -> None:
        self._due.append(due)
        if self.is_watched:
            self._unheard.append((self.sent + 1, due))
        self.send_move(self.line[self.sent])
        self.sent += 1

    def acknowledge(self) -> None:
        now = time.perf_counter()
        self.acknowledged += 1
        self.measurement.waits.append(now - self._due.popleft())
        if self.sent < self.keep_going_until:
            self.play(now)

    def hear(self, rivals_moves: int) -> None:
        while self.rival and self.rival._unheard and self.rival._unheard[0][0] <= rivals_moves:
            self.measurement.news.append(time.perf_counter() - self.rival._unheard.popleft()[1])


def introduce(room: Sequence[Player]) -> None:
    room[1].rival, room[0].is_watched = room[0], True


def _begin(players: Sequence[Player]) -> Measurement:
    measurement = Measurement(-time.perf_counter(), generator_cpu_s=-time.process_time())
    for player in players:
        player.measurement = measurement
        player._unheard.clear()
    return measurement


async def _end(players: Sequence[Player], measurement: Measurement) -> Measurement:
    for player in players:
        while player.acknowledged < player.sent and not player.failure:  # noqa: ASYNC110 (cheaper than a future a move)
            await asyncio.sleep(0.005)
        if player.failure:
            raise LoadError(player.failure)
    measurement.seconds += time.perf_counter()
    measurement.generator_cpu_s += time.process_time()
    return measurement


async def saturate(players: Sequence[Player], until: Callable[[Player], int]) -> Measurement:
    """Have each player move again as soon as they are answered, up to a move number."""
    measurement = _begin(players)
    for player in players:
        player.keep_going_until = until(player)
        if player.sent < player.keep_going_until:
            player.play(time.perf_counter())
    return await _end(players, measurement)


async def pace(players: Sequence[Player], moves_per_s: float, seconds: float) -> Measurement:
    """Send moves at random times, answered or not, so that a stall shows in the waits and not in the rate."""
    measurement, random = _begin(players), Random(len(players))
    due = started = time.perf_counter()
    while (due := due + random.expovariate(moves_per_s * len(players))) < started + seconds:
        if (early := due - time.perf_counter()) > 0:
            await asyncio.sleep(max(early, 0.001))
        player = random.choice(players)
        if player.sent < len(player.line):
            now = time.perf_counter()
            measurement.lateness.append(now - due)
            player.play(min(due, now))
    return await _end(players, measurement)
