"""``klondike`` run to its end in a process of its own."""

import asyncio
import os
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

from tests.support.forks import Forked


def _run(words, typed, now):
    with TemporaryDirectory() as name:
        (folder := Path(name)).joinpath("input").write_text(typed)
        status = Forked(words, dict(os.environ), folder / "output", typed=folder / "input", now=now).wait()
        return status, (folder / "output").read_text()


def run(*words):
    """Return how it ended, with its two streams apart."""
    with TemporaryDirectory() as name:
        output, errors = Path(name, "output"), Path(name, "errors")
        status = Forked(list(map(str, words)), dict(os.environ), output, errors=errors).wait()
        return CompletedProcess(words, status, output.read_text(), errors.read_text())


async def attempt(*words, answer=None, now=None):
    """Return the exit status, and both streams as one text. ``now`` stands in for the store's clock."""
    return await asyncio.to_thread(_run, list(map(str, words)), f"{answer}\n" if answer else "", now)


async def klondike(*words, status=0, **options):
    ended, output = await attempt(*words, **options)
    assert ended == status, output
    return output
