"""Kinds of key. A key holds only ids that the server made or checked, never users' text."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass

from klondike_server.store.ops import PARTITIONS, key_in, partition_for

_ID = re.compile("[0-3][0-9a-f]{19}")


def new_id(partition: str) -> str:
    """Make the id of a player or a game. It begins with its partition, so it finds its own keys."""
    return partition + secrets.token_hex(9)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def by_id(identifier: str) -> str:
    return identifier[:2]


def by_name(name: str) -> str:
    return partition_for(name)


def in_first(_: str) -> str:
    return PARTITIONS[0]


@dataclass(frozen=True, slots=True)
class KeyKind:
    """Call it to name a key. ``partition_of`` places the key by the first part of its name."""

    name: str
    partition_of: Callable[[str], str] = in_first
    #: False for what belongs to the running nodes, or follows from other keys.
    exported: bool = True

    def __call__(self, *parts: str) -> str:
        return key_in(self.partition_of(parts[0] if parts else ""), ":".join((self.name, *parts)))

    def at(self, partition: str, *parts: str) -> str:
        return key_in(partition, ":".join((self.name, *parts)))


def kind_of(key: str) -> str:
    return key.partition("}")[2].partition(":")[0]


def last_part(key: str) -> str:
    return key.rpartition(":")[2]


heartbeat = KeyKind("node", by_name, exported=False)
#: How far game time has come, and its lead on the store's clock.
clock = KeyKind("clock", exported=False)
#: By a hash of a limit and whom it counts: when their allowance is whole again.
allowance = KeyKind("allowance", by_name, exported=False)
#: Each partition's ranking of jobs, by when they are due.
jobs = KeyKind("jobs")
#: How often in a row a job has failed.
job_failures = KeyKind("job_failures", exported=False)
#: Present for an hour after any job has failed.
job_failed = KeyKind("job_failed", exported=False)
#: Present while an import is unfinished.
importing = KeyKind("importing")
#: How far an unfinished migration has come.
migration = KeyKind("migration", exported=False)
#: The id of the node that is migrating. It expires unless it is renewed.
migrator = KeyKind("migrator", exported=False)
#: The ids of this store and of its database.
pair = KeyKind("pair", exported=False)

#: The site's time zone, and those that it had before.
zones = KeyKind("zones")

#: In the first partition of each shard: until when it took moves, and its outages.
uptime = KeyKind("uptime")
#: The announcement, maintenance and a pause of new guests. A restored site starts with none of them.
switches = KeyKind("switches", exported=False)
#: It exists if the site was last served for members only.
for_members = KeyKind("for_members")
#: When the last export ended.
last_backup = KeyKind("last_backup", exported=False)

ALL = (
    job_failed,
    switches,
    for_members,
    last_backup,
    uptime,
    zones,
    heartbeat,
    clock,
    allowance,
    jobs,
    job_failures,
    importing,
    migration,
    migrator,
    pair,
)
