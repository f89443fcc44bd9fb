"""Which Redis server holds a partition, and how to connect to it: alone, by Sentinel, or in a Cluster."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from redis.asyncio.connection import AbstractConnection, Connection, parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.crc import key_slot
from redis.exceptions import RedisError

from klondike_server.store.base import StoreSetupError, StoreUnavailableError
from klondike_server.store.ops import PARTITIONS

Address: TypeAlias = tuple[str, int]

#: How long Redis may take before it counts as down. Two of these must fit in the 5 s promised.
PATIENCE_S = 2.0
_ASKING_S = 1.0

_URL = re.compile(
    r"(?P<scheme>(?i:rediss?|valkeys?|unix))(?P<sentinel>\+sentinel)?://(?P<login>[^/?#]*@)?(?P<hosts>[^/?#@]*)"
    r"(?P<path>/[^?#@]*)?(?P<query>\?[^#]*)?"
)
_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|::1", re.IGNORECASE)
_USAGE = (
    "The Redis URL must look like redis://:password@host:6379/0, or redis+sentinel://host1,host2/name. "
    "Percent-encode any of / ? # @ in a password."
)


class Topology:
    def __init__(self, url: str) -> None:
        parts = _URL.fullmatch(url.strip())
        if parts is None:
            raise StoreSetupError(_USAGE)
        scheme, login, path, query = (parts[name] or "" for name in ("scheme", "login", "path", "query"))
        self.description = f"{scheme}{parts['sentinel'] or ''}://{parts['hosts']}{path}"
        self._service = None
        self.is_behind_sentinel = bool(parts["sentinel"])
        if parts["sentinel"]:
            self._service, _, database = path[1:].partition("/")
            path = f"/{database}"
        scheme = scheme.lower().replace("valkey", "redis")
        if scheme != "unix" and not re.fullmatch("/?[0-9]*/?", path):
            raise StoreSetupError("The Redis URL's database, after the last slash, must be a number.")
        try:
            parsed: list[dict[str, Any]] = [
                dict(parse_url(f"{scheme}://{login}{host}{path}{query}"))
                for host in parts["hosts"].split(",")
            ]
            usual_port = 26379 if parts["sentinel"] else 6379
            self._seeds = [(each.pop("host", "localhost"), each.pop("port", usual_port)) for each in parsed]
            self._options = parsed[0]
            self._sentinel_login = {
                name: self._options.pop(f"sentinel_{name}", None) for name in ("username", "password")
            }
            self.connection(self._seeds[0])
        except (ValueError, TypeError, RedisError):  # their text may quote the password
            raise StoreSetupError(_USAGE) from None
        if self._service == "":
            raise StoreSetupError(_USAGE)
        self.is_on_this_machine = all(_LOOPBACK.fullmatch(host) for host, _ in self._seeds)
        self.database = int(self._options.get("db", 0))
        self._homes = dict.fromkeys(PARTITIONS, self._seeds[0])
        self.shards: list[list[str]] = [list(PARTITIONS)]
        self._is_cluster: bool | None = None
        self._informants: dict[Address, AbstractConnection] = {}

    def locate(self, partition: str) -> Address:
        return self._homes[partition]

    def addresses(self) -> set[Address]:
        return set(self._homes.values())

    def connection(self, address: Address, **overrides: Any) -> AbstractConnection:
        options = self._options | overrides
        kind: type[AbstractConnection] = options.pop("connection_class", Connection)
        if "path" not in options:
            options["host"], options["port"] = address
        # A retry could apply a write twice, and the library's own time-out swallows cancellations.
        options.update(retry=Retry(NoBackoff(), 0), socket_timeout=None, protocol=2)
        # A URL that is shared with other programs may ask for these, which only that library understands.
        options.update(decode_responses=False, health_check_interval=0)
        return kind(**options)

    async def refresh(self) -> None:
        """Find out where the partitions are now."""
        if self._service:
            await self._first_to_answer(self._ask_sentinel)
        elif self._is_cluster is not False:
            await self._first_to_answer(self._ask_server)

    async def _first_to_answer(self, ask: Callable[[Address], Awaitable[None]]) -> None:
        for address in list(self._seeds):
            try:
                await ask(address)
            except (RedisError, OSError) as error:
                failure = str(error) or "no answer in time"
                self._seeds.append(self._seeds.pop(0))  # ask it last from now on
            else:
                return
        raise StoreUnavailableError(failure)

    async def _call(self, address: Address, *command: str, **overrides: Any) -> Any:
        # Kept open, since preparing TLS afresh for each question would stall the event loop.
        if address not in self._informants:
            self._informants[address] = self.connection(address, **overrides)
        async with asyncio.timeout(_ASKING_S):
            await self._informants[address].send_command(*command)
            return await self._informants[address].read_response()

    async def close(self) -> None:
        for connection in self._informants.values():
            await connection.disconnect(nowait=True)

    async def _ask_sentinel(self, sentinel: Address) -> None:
        question = "SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._service or ""
        primary = await self._call(sentinel, *question, db=0, **self._sentinel_login)
        if primary is None:
            raise RedisError(f"Sentinel knows no service called {self._service}")
        self._homes = dict.fromkeys(PARTITIONS, (primary[0].decode(), int(primary[1])))

    async def _ask_server(self, server: Address) -> None:
        if self._is_cluster is None:
            self._is_cluster = b"cluster_enabled:1" in await self._call(server, "INFO")
        if not self._is_cluster:
            return
        homes: dict[str, Address] = {}
        for first, last, *members in await self._call(server, "CLUSTER", "SLOTS"):
            addresses = [((host or b"").decode() or server[0], port) for host, port, *_ in members]
            self._seeds += [address for address in addresses if address not in self._seeds]
            homes |= {
                partition: addresses[0]
                for partition in PARTITIONS
                if first <= key_slot(partition.encode()) <= last
            }
        self._homes |= homes
        self.shards = [
            [each for each in PARTITIONS if self._homes[each] == home] for home in self.addresses()
        ]
        if len(homes) < len(PARTITIONS):  # a server that was taken out of the Cluster still answers
            raise RedisError(f"{server[0]}:{server[1]} does not know where all of the Cluster's slots are")
