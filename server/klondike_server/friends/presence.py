"""Who is online. Each node notes who has come and gone, and a dead node's notes count for nothing."""

import asyncio
import time
from collections.abc import Sequence

from klondike_server.friends import keys
from klondike_server.runtime.clock import DAY
from klondike_server.store import ops
from klondike_server.wiring.services import Services

_RENEW_S, _KEPT_MS = 86_400, 2 * DAY
_AT_ONCE = 50  # moves wait behind these


class Presence:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._node_id = services.node_id
        self._heartbeats = services.heartbeats
        self._directory = services.directory
        self._noted: set[str] = set()
        self._renewed_at = time.monotonic()

    async def note(self) -> None:
        here = set(self._directory.player_ids())
        if time.monotonic() - self._renewed_at > _RENEW_S:
            self._noted, self._renewed_at = self._noted - here, time.monotonic()
        changed = list(here ^ self._noted)
        for first in range(0, len(changed), _AT_ONCE):
            await asyncio.gather(
                *(self._note(each, is_here=each in here) for each in changed[first : first + _AT_ONCE])
            )

    async def _note(self, player_id: str, *, is_here: bool) -> None:
        key = keys.online(player_id)
        if is_here:
            await self._store.commit([ops.rank(key, self._node_id, 0), ops.expire(key, _KEPT_MS)])
            self._noted.add(player_id)
        else:
            await self._store.commit([ops.unrank(key, self._node_id)])
            self._noted.discard(player_id)

    async def online_among(self, player_ids: Sequence[str]) -> set[str]:
        found = await asyncio.gather(*(self._store.whole(keys.online(each)) for each in player_ids))
        nodes = {
            each: {node_id for node_id, _ in ranking} for each, ranking in zip(player_ids, found, strict=True)
        }
        dead = await self._heartbeats.dead_among(set().union(*nodes.values()))
        return {each for each in player_ids if nodes[each] - dead}
