"""Which nodes are alive, and whether this one can reach the store."""

import secrets
import time
from collections.abc import Collection

import structlog

from klondike_server.runtime import keys
from klondike_server.store import Store, StoreSetupError, StoreUnavailableError, ops

log = structlog.get_logger()

ACL_RULE = "~kr{* &kr{* +@all -@admin -client"
_BEATS_MISSED = 5
_STALLED_S = 5


class Heartbeats:
    def __init__(self, store: Store, beat_s: float, data_format: int) -> None:
        self._store = store
        self._lifetime_ms = int(beat_s * 1000 * _BEATS_MISSED)
        self._beat = b"%d" % data_format
        self.node_id = secrets.token_hex(6)
        self._failure: str | None = None
        self._beaten_at = time.monotonic()

    @property
    def trouble(self) -> str | None:
        """Why the store cannot be relied on, in one line."""
        if self._failure:
            return f"the store is unavailable: {self._failure}"
        if time.monotonic() - self._beaten_at > _STALLED_S + self._lifetime_ms / 1000:
            return "the heartbeat has stalled"
        return None

    async def check_channels(self) -> None:
        """A Redis user can have every right but this one, and then no room could be made."""
        channel = keys.heartbeat(self.node_id)
        try:
            await self._store.subscribe(channel, self)
        except StoreUnavailableError as error:
            raise StoreSetupError(
                f"Cannot use {self._store.description}: {str(error).rstrip('.')}. "
                f"A Redis user needs these rights: {ACL_RULE}"
            ) from None
        finally:
            self._store.unsubscribe(channel)

    def hear(self, news: bytes) -> None: ...

    def missed_news(self) -> None: ...

    async def beat(self) -> None:
        """It writes and publishes. A read would prove little: a full Redis still answers."""
        key = keys.heartbeat(self.node_id)
        try:
            await self._store.commit([ops.publish(key, b""), ops.put(key, self._beat, self._lifetime_ms)])
        except StoreUnavailableError as error:
            self._report(" ".join(str(error).split()))
            raise
        self._beaten_at = time.monotonic()
        self._report(self._store.damage)

    def _report(self, failure: str | None) -> None:
        before, self._failure = self._failure, failure
        if failure and not before:
            log.warning("the store is unavailable", reason=failure)
        elif before and not failure:
            log.info("the store is back")

    async def dead_among(self, node_ids: Collection[str]) -> set[str]:
        beats = await self._store.get_many(map(keys.heartbeat, node_ids))
        return {node_id for node_id, beat in zip(node_ids, beats, strict=True) if beat is None}

    async def sign_off(self) -> None:
        await self._store.commit([ops.delete(keys.heartbeat(self.node_id))])
