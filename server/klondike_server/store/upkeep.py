"""Periodic work that no failure can end."""

import asyncio
from collections.abc import Awaitable, Callable

import structlog

from klondike_server.store.base import StoreUnavailableError

log = structlog.get_logger()


async def repeat(seconds: float, work: Callable[[], Awaitable[object]]) -> None:
    """Pause and work in turn, until this very task is cancelled."""
    task = asyncio.current_task()
    while True:
        await asyncio.sleep(seconds)
        try:
            await work()
        except StoreUnavailableError:
            pass  # the heartbeat reports an outage, once
        except (Exception, asyncio.CancelledError):  # awaiting what another has cancelled raises the second
            if task is None or task.cancelling():
                raise
            log.exception("periodic work failed", work=getattr(work, "__qualname__", None))
