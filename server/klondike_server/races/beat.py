"""When rooms send their standings."""

import asyncio
import time
from collections.abc import Callable

_DELAY_S = 0.12
_GATHER_S = 0.02
_MOST_ROOMS = 24  # moves wait while these send


class StandingsBeat:
    """Rooms that change at about the same time share a timer: waking costs more than one room's work."""

    def __init__(self) -> None:
        self._gathered: list[Callable[[], None]] = []
        self._gathers_until = 0.0

    def call_later(self, send: Callable[[], None]) -> None:
        if (now := time.monotonic()) >= self._gathers_until or len(self._gathered) >= _MOST_ROOMS:
            self._gathered, self._gathers_until = [], now + _GATHER_S
            asyncio.get_running_loop().call_later(_DELAY_S, _call_each, self._gathered)
        self._gathered.append(send)


def _call_each(callbacks: list[Callable[[], None]]) -> None:
    loop = asyncio.get_running_loop()
    for callback in callbacks:
        loop.call_soon(callback)  # so that one room's failure silences no other
