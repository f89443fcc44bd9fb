"""What a Redis server's own report says about how safe games are in it."""


def fields_of(info: bytes) -> dict[str, str]:
    return dict(line.partition(":")[::2] for line in info.decode(errors="replace").splitlines())


def version_problem(fields: dict[str, str]) -> str | None:
    version = fields.get("redis_version", "7")
    return (
        f"Redis {version} is too old: 7.0 or later is needed" if int(version.partition(".")[0]) < 7 else None
    )


def warnings_about(info: bytes, appendfsync: bytes | None) -> list[str]:
    """Read the answer to INFO. ``appendfsync`` is None where CONFIG is not allowed."""
    fields = fields_of(info)
    warnings = []
    if fields.get("aof_enabled") == "0":
        warnings.append("Redis has appendonly off, so a restart loses every game since its last snapshot")
    elif appendfsync not in (None, b"always"):
        warnings.append("Redis has appendfsync other than always, so a power cut can lose the latest moves")
    if fields.get("maxmemory_policy", "noeviction") != "noeviction":
        warnings.append("Redis may evict games when it is full; set maxmemory-policy to noeviction")
    return warnings
