"""Telling someone that they wait, and are not forgotten."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

FIRST_AFTER_S, THEN_EVERY_S = 0.5, 2


@contextmanager
def reminding(tell: Callable[[], None]) -> Iterator[None]:
    """Call ``tell`` now and then, if the block takes long."""
    loop = asyncio.get_running_loop()
    timer: asyncio.TimerHandle

    def remind() -> None:
        nonlocal timer
        timer = loop.call_later(THEN_EVERY_S, remind)
        tell()

    timer = loop.call_later(FIRST_AFTER_S, remind)
    try:
        yield
    finally:
        timer.cancel()
