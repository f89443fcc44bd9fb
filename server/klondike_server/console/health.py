"""The site's health, in plain words."""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from klondike_protocol import dicts
from klondike_server.console.nodes import NodeReport
from klondike_server.runtime import keys
from klondike_server.runtime.clock import DAY, MINUTE, SECOND
from klondike_server.store import DatabaseUnavailableError, ops
from klondike_server.webhooks import keys as webhook_keys
from klondike_server.wiring.services import Services
from klondike_words import Plural, Text

_BACKUP_EVERY_MS = 7 * DAY


async def health(services: Services, nodes: list[NodeReport]) -> list[dicts.Check]:
    """It was possible to read the nodes, so the live store answers."""
    checks = {
        "nodes": _nodes(nodes),
        "store": (True, Text("The live store answers: {place}.", place=services.store.description)),
        "database": await _database(services),
        "disk": _disk(nodes),
        "jobs": await _jobs(services),
        "webhooks": await _webhooks(services),
        "backup": await _backup(services),
    }
    if services.store.damage:
        checks["store"] = False, Text("The live store is damaged: {cause}", cause=services.store.damage)
    return [
        {"name": name, "well": is_well, "message": message} for name, (is_well, message) in checks.items()
    ]


def _nodes(nodes: list[NodeReport]) -> tuple[bool, Text]:
    versions = sorted({node.version for node in nodes})
    if len(versions) > 1:
        return False, Text("The nodes run different versions: {versions}.", versions=", ".join(versions))
    if not nodes:
        return False, Text("No node is running.")
    return True, Plural(
        "{count} node runs version {version}.",
        "{count} nodes run version {version}.",
        len(nodes),
        version=versions[0],
    )


async def _database(services: Services) -> tuple[bool, Text]:
    try:
        await services.database.read(lambda db: db.scalar(sa.select(1)))
    except DatabaseUnavailableError:
        return False, Text("The database does not answer. Games go on, and their results wait for it.")
    return True, Text("The database answers: {place}.", place=services.database.description)


def _disk(nodes: list[NodeReport]) -> tuple[bool, Text]:
    if any(node.is_disk_full for node in nodes):
        return False, Text("The disk is nearly full, so no new game starts. Free some space.")
    free_mb = min((node.free_mb for node in nodes if node.free_mb is not None), default=None)
    if free_mb is None:
        return True, Text("No running node keeps data on its own disk. Watch those of Redis and PostgreSQL.")
    return True, Text("The disk has {gigabytes} GB free.", gigabytes=round(free_mb / 1000, 1))


async def _jobs(services: Services) -> tuple[bool, Text]:
    late, store = services.clock.now() - MINUTE, services.store
    waiting = sum(await asyncio.gather(*(store.count(keys.jobs.at(each), late) for each in ops.PARTITIONS)))
    if await store.get(keys.job_failed()):
        return False, Text("A background job has failed within the last hour. The log says why.")
    if waiting:
        return False, Plural(
            "{count} background job is over a minute late.",
            "{count} background jobs are over a minute late.",
            waiting,
        )
    return True, Text("No background job is waiting.")


async def _webhooks(services: Services) -> tuple[bool, Text]:
    if failing := await services.store.count(webhook_keys.failing()):
        return False, Plural(
            "{count} club has a webhook that fails. Its admins see why on its page.",
            "{count} clubs have a webhook that fails. Their admins see why on their pages.",
            failing,
        )
    return True, Text("No webhook is failing.")


async def _backup(services: Services) -> tuple[bool, Text]:
    if (stored := await services.store.get(keys.last_backup())) is None:
        return False, Text(
            "No backup has been made. Make one with {command}.", command="klondike export FILE"
        )
    time = datetime.fromtimestamp(int(stored) // SECOND, ZoneInfo(services.calendar.zone))
    return services.clock.now() - int(stored) < _BACKUP_EVERY_MS, Text(
        "The last backup was made on {time}.", time=time
    )
