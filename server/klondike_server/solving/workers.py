"""Searches run in other processes, so that they never delay a move."""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import structlog

from klondike_protocol.errors import ErrorCode
from klondike_server.runtime.refusal import RefusedError

log = structlog.get_logger()

_T = TypeVar("_T")


class Worker:
    """One process for one kind of work, so that no kind can starve another.

    It starts when first needed, is replaced if it dies, and ends with the node. The standard
    library's pool does neither of the last two.
    """

    def __init__(self, purpose: str, *, queue_limit: int, niceness: int) -> None:
        self._purpose = purpose
        self._queue_limit = queue_limit
        self._niceness = niceness
        self._queued = 0
        self._turn = asyncio.Lock()
        self._process: Process | None = None

    def check_capacity(self) -> None:
        if self._queued >= self._queue_limit:
            raise RefusedError(
                ErrorCode.RATE_LIMITED, f"The server is busy with {self._purpose}. Try again soon."
            )

    async def run(self, function: Callable[..., _T], *arguments: object) -> _T:
        self.check_capacity()
        call = pickle.dumps((function, arguments))
        self._queued += 1
        try:
            async with self._turn:
                for _ in range(2):
                    with suppress(asyncio.IncompleteReadError, ConnectionError):
                        answer: _T = pickle.loads(await self._exchange(call))
                        return answer
                    log.warning("a worker died, and is being replaced", purpose=self._purpose)
        finally:
            self._queued -= 1
        raise RefusedError(ErrorCode.UNAVAILABLE, f"The worker for {self._purpose} failed. Try again.")

    async def _exchange(self, call: bytes) -> bytes:
        if self._process is None or self._process.returncode is not None:
            command = (sys.executable, "-P", "-m", "klondike_server.solving.worker_main", str(self._niceness))
            self._process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
        calls, answers = self._process.stdin, self._process.stdout
        assert calls is not None
        assert answers is not None
        try:
            if calls.is_closing():
                raise BrokenPipeError
            calls.write(len(call).to_bytes(4) + call)
            return await answers.readexactly(int.from_bytes(await answers.readexactly(4)))
        except BaseException:
            await self.close()  # else its answer would go to the next caller
            raise

    async def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


class Workers:
    def __init__(self) -> None:
        self.proofs = Worker("Finish proofs", queue_limit=64, niceness=0)
        self.hints = Worker("hints", queue_limit=256, niceness=0)
        self.deals = Worker("dealing", queue_limit=16, niceness=5)
        self.reviews = Worker("reviews", queue_limit=3, niceness=10)

    async def close(self) -> None:
        for worker in (self.proofs, self.hints, self.deals, self.reviews):
            await worker.close()
