"""A real PostgreSQL on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
import psycopg

from scripts.install_programs import POSTGRES
from tests.support.processes import Process, free_port, wait_for


class PostgresServer(Process):
    """Unless it is ``durable``, it does not wait for the disk, which only a power cut could tell."""

    def __init__(self, *, durable: bool = False) -> None:
        programs = Path(next(filter(None, map(shutil.which, POSTGRES)))).resolve().parent
        # It will not run as root, and another user cannot enter the tests' own folders.
        self._folder = Path(tempfile.mkdtemp(prefix="klondike-postgres-"))
        if os.geteuid() == 0:
            self.user = "nobody"
            shutil.chown(self._folder, self.user)
        data = str(self._folder / "data")
        make = [
            str(programs / "initdb"),
            "--no-sync",
            "--auth=trust",
            "--username=klondike",
            "--encoding=UTF8",
            "--no-locale",
            data,
        ]
        subprocess.run(make, check=True, capture_output=True, user=self.user, cwd=self._folder)
        self.port = free_port()
        self.url = f"postgresql://klondike@127.0.0.1:{self.port}/postgres"
        command = [str(programs / "postgres"), "-D", data, "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        super().__init__(
            command if durable else [*command, "-F"], self._folder / "log", "ready to accept connections"
        )

    def run(self, statement: str) -> list[Any]:
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def send_to_all(self, number: int) -> list[psutil.Process]:
        """Each connection has a process of its own."""
        server = psutil.Process(self.popen.pid)
        server.send_signal(signal.SIGSTOP)  # so that it starts no more
        processes = [*server.children(), server]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)
        return processes

    def kill(self) -> None:
        if self.popen.poll() is None:
            children = self.send_to_all(signal.SIGKILL)[:-1]
            self.popen.wait()
            wait_for(lambda: not any(map(_is_alive, children)), "PostgreSQL to end")

    def __exit__(self, *_: object) -> None:
        if self.popen.poll() is None:  # a kill would leave its shared memory behind
            self.send_to_all(signal.SIGCONT)
            self.popen.send_signal(signal.SIGQUIT)
            self.popen.wait()
        shutil.rmtree(self._folder)


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
