"""Proven deals in the store, ready for any node. Each is taken once."""

import random
from typing import NamedTuple

from klondike_engine import Rules
from klondike_engine.grading import Difficulty
from klondike_server.runtime.clock import DAY
from klondike_server.solving import keys
from klondike_server.store import Store, ops

_KEPT_MS = 30 * DAY


class Kind(NamedTuple):
    """All that decides which seeds will do."""

    draw: int
    passes: int | None
    difficulty: Difficulty | None

    @property
    def rules(self) -> Rules:
        return Rules(self.draw, self.passes)


class Stock:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def _key(self, kind: Kind) -> str:
        # A store that restarted or failed over may have back a seed that was taken, so its stock is left.
        return keys.deals(*map(str, kind), await self._store.incarnation(ops.PARTITIONS[0]))

    async def size(self, kind: Kind) -> int:
        return await self._store.count(await self._key(kind))

    async def add(self, kind: Kind, seed: str) -> None:
        key = await self._key(kind)
        await self._store.commit([ops.rank(key, seed, 0), ops.expire(key, _KEPT_MS)])

    async def take(self, kind: Kind) -> str | None:
        key = await self._key(kind)
        while size := await self._store.count(key):
            # At random, so that a crowd does not all reach for the same one.
            for seed, _ in await self._store.page(key, random.randrange(size), 1):
                if await self._store.commit([ops.expect_score(key, seed, 0), ops.unrank(key, seed)]):
                    return seed
        return None
