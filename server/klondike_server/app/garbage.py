"""Garbage collection in pauses too short for a player to feel."""

import asyncio
import gc
import sys

_YOUNG_EVERY_S = 0.5
_YOUNG_A_CHECK = 120
_NEVER = 2**30


async def collect_garbage() -> None:
    """Python collects when objects grow in number. Moves only replace them, so the young pile up unseen
    until one pause must visit them all: collect those by the clock. A full collection visits every
    connection, so it waits until the heap has doubled.
    """
    gc.freeze()
    gc.set_threshold(50_000, 20, _NEVER)
    blocks = sys.getallocatedblocks()
    while True:
        for _ in range(_YOUNG_A_CHECK):
            await asyncio.sleep(_YOUNG_EVERY_S)
            gc.collect(1)
        if sys.getallocatedblocks() > 2 * blocks:
            gc.collect()
            blocks = sys.getallocatedblocks()
