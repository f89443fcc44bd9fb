"""Playing a line at a time: for pipes, screen readers and the plainest terminals."""

import asyncio
import os
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from klondike_cli import wording
from klondike_cli.commands import HELP, obey
from klondike_cli.learning import par_lines
from klondike_cli.narrator import Narrator, board_lines, standings_lines
from klondike_cli.tables import debrief_lines
from klondike_cli.tournament_text import fetch_table
from klondike_client import Client, DisconnectedError, KlondikeError, RefusedError
from klondike_protocol.text import text_of

_OWN_HELP = [
    ("board, standings", "show them again"),
    ("wait", "wait for the deal, or for the end of the race"),
]


class LineMode:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._narrator = Narrator(client)
        self._reviewed = asyncio.Event()
        self._is_script = not sys.stdin.isatty()

    async def run(self) -> None:
        _say(*self._narrator.catch_up(), "Type help for the commands.")
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._obey_input())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        for task in done:
            task.result()

    async def _listen(self) -> None:
        async for event in self._client.events():
            _say(*self._narrator.tell(event))
            if event.type == "race_ended" and (room := self._client.room):
                with suppress(RefusedError, DisconnectedError):  # it had no game, or the next has begun
                    _say(
                        *await (
                            fetch_table(self._client, room.code, 20)
                            if room.deals
                            else debrief_lines(self._client)
                        )
                    )
                if not (self._is_script or room.deals):
                    self._telling_par = asyncio.create_task(self._tell_par())
            if event.type == "review":
                self._reviewed.set()
            if event.type == "removed":
                return

    async def _tell_par(self) -> None:
        """It comes when it comes, so a script, whose output must not vary, is told only if it asks."""
        with suppress(KlondikeError, ValueError):
            _say(*await par_lines(self._client))

    async def _obey_input(self) -> None:
        async for line in _input_lines():
            if line.lower() in ("quit", "exit", "q"):
                break
            try:
                await self._obey(line)
            except (RefusedError, DisconnectedError, ValueError) as error:
                _say(wording.refusal(error))
            if self._client.room is None:
                return
        with suppress(DisconnectedError):
            if self._client.connected:
                await self._client.request("ping")  # its reply follows the events of the last command

    async def _obey(self, line: str) -> None:
        client = self._client
        match line.lower():
            case "help" | "?":
                _say(*(f"  {command:<22}{meaning}" for command, meaning in HELP + _OWN_HELP))
            case "board" | "":
                _say(*board_lines(client.game) if client.game and client.room else ["Nothing is dealt yet."])
            case "standings":
                _say(*standings_lines(client.standings))
            case "wait":
                await self._wait()
            case "race":
                _say(wording.LOOKING_FOR_RIVALS)
                await obey(client, line)
            case "review":
                self._reviewed.clear()
                await obey(client, line)
                if self._is_script:
                    await self._reviewed.wait()
            case _:
                self._show(await obey(client, line, is_script=self._is_script))

    async def _wait(self) -> None:
        client = self._client
        if client.room and client.room.kind in ("race", "tournament"):
            is_on = client.game and not (client.room.phase == "finished" and client.room.next_at)
            _say("Waiting for the end of the race." if is_on else "Waiting for the deal.")
            await (client.race_over() if is_on else client.dealt())

    def _show(self, reply: Any) -> None:
        if reply is not None:
            _say(*self._narrator.tell(reply))


def _say(*lines: str) -> None:
    if lines:
        print(*lines, sep="\n", flush=True)


async def _input_lines() -> AsyncIterator[str]:
    """Read stdin on a thread, which is the one way that works for terminals, pipes and files anywhere."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[bytes] = asyncio.Queue()

    def read() -> None:
        # Unbuffered, because a thread blocked on sys.stdin's lock would abort the interpreter's exit.
        with suppress(RuntimeError), os.fdopen(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as stdin:
            for line in stdin:
                loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, b"")

    threading.Thread(target=read, daemon=True).start()
    while line := await lines.get():
        yield text_of(line).strip()
