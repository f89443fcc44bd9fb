"""Refusing a start that would lose games or open a closed site, and raising the alarm at a later risk."""

from collections.abc import Collection
from urllib.parse import urlsplit

import structlog

from klondike_server.app.settings import Settings
from klondike_server.runtime import keys
from klondike_server.runtime.metrics import Metrics
from klondike_server.store import Store, StoreSetupError, ops
from klondike_server.store.base import Risk

log = structlog.get_logger()


def require_a_safe_store(store: Store) -> None:
    faults = sorted(risk for risk in store.risks if risk.remedy)
    if not faults:
        return
    error = StoreSetupError(" ".join(f"{fault.meaning}." for fault in faults))
    is_one_server = urlsplit(store.description).scheme in ("redis", "rediss")
    command = f"redis-cli -u {store.description}" if is_one_server else "redis-cli -h HOST -p PORT"
    for line in (
        # Restarted with the file switched on, Redis would load that, which is empty, and not its snapshot.
        f"Tell the Redis at {store.description} while it runs, so that it keeps what it holds:",
        *(f"    {command} CONFIG SET {fault.remedy}" for fault in faults),
        "Then put this in its redis.conf, and in that of each replica:",
        *(f"    {fault.remedy}" for fault in faults),
        "To serve from it as it is, give --allow-data-loss or set KLONDIKE_ALLOW_DATA_LOSS=1.",
    ):
        error.add_note(line)
    raise error


async def keep_a_closed_site_closed(store: Store, settings: Settings) -> None:
    """A setting is easily left behind in a restore or a move, and the default would show everything."""
    key = keys.for_members()
    if settings.access == "members":
        await store.commit([ops.put(key, b"yes")])
    elif await store.get(key):
        if "access" not in settings.model_fields_set:
            raise StoreSetupError(
                "This site was last served for members only. Start it with --access members again, "
                "or with --access open to show it to everyone."
            )
        await store.commit([ops.delete(key)])


class RiskWatch:
    """A failover or a command can change what a node checked at its start. Games then go on."""

    def __init__(self, store: Store, metrics: Metrics) -> None:
        self._store = store
        self._gauge = metrics.store_at_risk
        self._known: Collection[Risk] = ()

    async def look(self) -> None:
        risks = self._store.risks
        for risk in risks.difference(self._known):
            log.warning(risk.meaning, cause=risk.name)
        for risk in risks.union(self._known):
            self._gauge.labels(risk.name).set(risk in risks)
        self._known = risks
