"""Frames on their way out."""

import asyncio
from typing import Protocol


class Writer(Protocol):
    def write(self, data: bytes) -> None: ...


class Outbox:
    """It writes once a turn of the event loop.

    A reply and its events then share a system call. And a batch of replies is worked out before any is
    written, which keeps the kernel from pushing the interpreter out of the processor's caches each time.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: dict[Writer, bytes] = {}

    def add(self, writer: Writer, frame: bytes) -> None:
        waiting = self._waiting
        if not waiting:
            self._loop.call_soon(self._flush)
        waiting[writer] = waiting[writer] + frame if writer in waiting else frame

    def take_back(self, writer: Writer) -> bytes:
        return self._waiting.pop(writer, b"")

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, {}
        for writer, frames in waiting.items():
            writer.write(frames)
