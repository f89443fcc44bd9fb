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
from klondike_server.solving.turns import Turns
from klondike_words import Text

log = structlog.get_logger()

_T = TypeVar("_T")


class Worker:
    """One process for one kind of work, so that no kind can starve another.

    It starts when first needed, is replaced if it dies, and ends with the node. The standard
    library's pool does neither of the last two.
    """

    def __init__(self, purpose: str, *, niceness: int) -> None:
        self.turns = Turns()
        self._purpose = purpose
        self._niceness = niceness
        self._process: Process | None = None

    async def run(self, who: str | None, function: Callable[..., _T], *arguments: object) -> _T:
        """Run a call in the turn of ``who``; with None, when nobody waits."""
        async with self.turns.take(who):
            return await self.call(function, *arguments)

    async def call(self, function: Callable[..., _T], *arguments: object) -> _T:
        """For one who has the turn."""
        call = pickle.dumps((function, arguments))
        for _ in range(2):
            with suppress(asyncio.IncompleteReadError, OSError):
                answer: _T = pickle.loads(await self._exchange(call))
                return answer
            log.warning("a worker died, and is being replaced", purpose=self._purpose)
        raise RefusedError(ErrorCode.UNAVAILABLE, Text("The search could not be run just now. Ask again."))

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
        self.proofs = Worker("Finish proofs", niceness=0)
        self.hints = Worker("hints", niceness=0)
        self.deals = Worker("dealing", niceness=5)
        self.reviews = Worker("reviews", niceness=10)
        self.pars = Worker("pars", niceness=10)
        self.studies = Worker("hard reviews", niceness=15)

    async def close(self) -> None:
        for worker in (self.proofs, self.hints, self.deals, self.reviews, self.pars, self.studies):
            await worker.close()
