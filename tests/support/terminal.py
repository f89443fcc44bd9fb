import asyncio
import re
import signal
from asyncio.subprocess import PIPE, STDOUT

from tests.support.processes import KLONDIKE


def _hear_ctrl_c():
    """A shell's background job ignores it, and so would all that the job starts."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Terminal:
    """``klondike`` at the far end of two pipes."""

    @staticmethod
    async def run(*arguments, program=KLONDIKE):
        terminal = Terminal()
        terminal.process = await asyncio.create_subprocess_exec(
            *program, *arguments, stdin=PIPE, stdout=PIPE, stderr=STDOUT, preexec_fn=_hear_ctrl_c
        )
        terminal.screen = ""
        return terminal

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())

    async def shows(self, pattern):
        while not (found := re.search(pattern, self.screen)):
            line = await asyncio.wait_for(self.process.stdout.readline(), 30)
            assert line, self.screen
            self.screen += line.decode()
        return found

    async def end(self, status=0):
        self.process.stdin.close()
        self.screen += (await self.process.stdout.read()).decode()
        assert await self.process.wait() == status, self.screen
        return self.screen
