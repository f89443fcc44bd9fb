"""Which nodes are alive, and whether this one can reach the store."""

import secrets
from collections.abc import Collection

import structlog

from klondike_server.runtime import keys
from klondike_server.store import Store, StoreUnavailableError, ops

log = structlog.get_logger()

_BEATS_MISSED = 5


def format_of(beat: bytes) -> int:
    """A beat names the format that its node writes. The first release's says only "alive"."""
    return int(beat) if beat.isdigit() else 1


class Heartbeats:
    def __init__(self, store: Store, beat_s: float, data_format: int) -> None:
        self._store = store
        self._lifetime_ms = int(beat_s * 1000 * _BEATS_MISSED)
        self._beat = b"%d" % data_format
        self.node_id = secrets.token_hex(6)
        #: Whether the last heartbeat was written. A read would not do: a full Redis still answers.
        self.store_works = True

    async def beat(self) -> None:
        try:
            await self._store.commit([ops.put(keys.heartbeat(self.node_id), self._beat, self._lifetime_ms)])
        except StoreUnavailableError as error:
            if self.store_works:
                log.warning("the store is unavailable", reason=str(error))
            self.store_works = False
            raise
        if not self.store_works:
            log.info("the store is back")
        self.store_works = True

    async def dead_among(self, node_ids: Collection[str]) -> set[str]:
        beats = await self._store.get_many(map(keys.heartbeat, node_ids))
        return {node_id for node_id, beat in zip(node_ids, beats, strict=True) if beat is None}

    async def sign_off(self) -> None:
        await self._store.commit([ops.delete(keys.heartbeat(self.node_id))])
