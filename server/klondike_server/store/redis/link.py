"""One pipelined connection to one Redis server."""

import asyncio
from collections.abc import Callable
from hashlib import sha1
from importlib.resources import files
from typing import Any

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, RedisError, ResponseError

from klondike_server.store.base import StoreUnavailableError
from klondike_server.store.batching import Batcher
from klondike_server.store.redis.topology import PATIENCE_S

COMMIT_SCRIPT = files(__package__).joinpath("commit.lua").read_bytes()
COMMIT_SHA = sha1(COMMIT_SCRIPT).hexdigest().encode()

_RETRY_S = 0.2
_REPLICA_WAIT_MS = 500


class Link:
    """After a failure it refuses work at once, so that nobody queues behind a dead server."""

    def __init__(
        self,
        connection: AbstractConnection,
        replicas: int,
        on_trouble: Callable[[], None],
        on_batch: Callable[[float], None],
    ) -> None:
        self._replicas = replicas
        self._connection = connection
        self._on_trouble = on_trouble
        self._batcher: Batcher[bytes] = Batcher(self._run, on_batch)
        self._recovery: asyncio.Task[None] | None = None
        self._failure = ""
        self.send = self._batcher.submit

    async def close(self) -> None:
        await self._batcher.close()
        if self._recovery:
            self._recovery.cancel()
            await asyncio.wait([self._recovery])
        await self._connection.disconnect(nowait=True)

    async def _run(self, commands: list[bytes]) -> list[Any]:
        if self._recovery:
            raise StoreUnavailableError(self._failure)
        try:
            async with asyncio.timeout(PATIENCE_S):
                if not self._connection.is_connected:
                    await self._connect()
                await self._connection.send_packed_command(b"".join(commands), check_health=False)
                replies = [await self._read() for _ in commands]
                return await self._await_replicas(commands, replies) if self._replicas else replies
        except (RedisError, OSError) as error:
            self._fail(str(error) or "no answer in time")
            raise StoreUnavailableError(self._failure) from None

    async def _await_replicas(self, commands: list[bytes], replies: list[Any]) -> list[Any]:
        is_commit = [COMMIT_SHA in command[:80] for command in commands]
        if not any(is_commit):
            return replies
        await self._connection.send_command("WAIT", self._replicas, _REPLICA_WAIT_MS)
        if await self._connection.read_response() >= self._replicas:
            return replies
        unconfirmed = StoreUnavailableError("too few replicas confirmed the write")
        return [unconfirmed if written else reply for written, reply in zip(is_commit, replies, strict=True)]

    async def _read(self) -> Any:
        try:
            return await self._connection.read_response()
        except NoScriptError:
            raise  # reconnecting loads the script again
        except ResponseError as refusal:
            self._on_trouble()
            return StoreUnavailableError(str(refusal))

    async def _connect(self) -> None:
        await self._connection.disconnect(nowait=True)
        await self._connection.send_command("SCRIPT", "LOAD", COMMIT_SCRIPT)
        await self._connection.read_response()

    def _fail(self, reason: str) -> None:
        self._failure = reason
        self._recovery = asyncio.create_task(self._recover())

    async def _recover(self) -> None:
        while True:
            self._on_trouble()
            try:
                async with asyncio.timeout(PATIENCE_S):
                    await self._connect()
            except (RedisError, OSError):
                await asyncio.sleep(_RETRY_S)
            else:
                self._recovery = None
                return
