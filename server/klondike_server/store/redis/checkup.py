"""What a Redis server's own report says about how safe games are in it.

Only INFO is read, since managed services forbid CONFIG.
"""

from klondike_server.store.base import Risk

NO_APPEND_ONLY_FILE = Risk(
    "no_append_only_file",
    "Redis keeps no append-only file, so a restart would lose every player and game since its last snapshot",
    "appendonly yes",
)
EVICTION = Risk(
    "eviction",
    "Redis evicts keys when it is full, so players and games would vanish",
    "maxmemory-policy noeviction",
)
NO_REPLICA = Risk("no_replica", "Redis has no replica left, so it cannot fail over")


def fields_of(info: bytes) -> dict[str, str]:
    return dict(line.partition(":")[::2] for line in info.decode(errors="replace").splitlines())


def version_problem(fields: dict[str, str]) -> str | None:
    version = fields.get("redis_version", "7")
    return (
        f"Redis {version} is too old: 7.0 or later is needed" if int(version.partition(".")[0]) < 7 else None
    )


def risks_in(fields: dict[str, str]) -> set[Risk]:
    risks = set()
    if fields.get("aof_enabled") == "0":
        risks.add(NO_APPEND_ONLY_FILE)
    if fields.get("maxmemory_policy", "noeviction") != "noeviction":
        risks.add(EVICTION)
    return risks
