"""Which Redis server holds a partition, and how to connect to it."""

from typing import Any, TypeAlias
from urllib.parse import urlsplit

from redis.asyncio.connection import AbstractConnection, Connection, parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from klondike_server.store.base import StoreSetupError

Address: TypeAlias = tuple[str, int]

#: How long Redis may take before it counts as down. Two of these must fit in the 5 s promised.
PATIENCE_S = 2.0


class Topology:
    """One server."""

    def __init__(self, url: str) -> None:
        try:
            self._options: dict[str, Any] = dict(parse_url(url))
        except ValueError:
            raise StoreSetupError("The Redis URL must look like redis://host:6379/0.") from None
        self._address = (self._options.pop("host", "localhost"), self._options.pop("port", 6379))
        parts = urlsplit(url)
        self.description = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
        self.database = int(self._options.get("db", 0))

    def locate(self, partition: str) -> Address:
        return self._address

    def addresses(self) -> set[Address]:
        return {self._address}

    async def refresh(self) -> None:
        """Find out again where the partitions are."""

    def connection(self, address: Address) -> AbstractConnection:
        options = dict(self._options)
        kind: type[AbstractConnection] = options.pop("connection_class", Connection)
        if "path" not in options:
            options["host"], options["port"] = address
        # A retry could apply a write twice, and the library's own time-out swallows cancellations.
        options.update(retry=Retry(NoBackoff(), 0), socket_timeout=None, protocol=2)
        return kind(**options)
