"""``klondike`` run to its end in a process of its own.

Importing is most of what a command costs, so each is forked from one process that has done that.
"""

import asyncio
import multiprocessing
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from klondike_cli.main import main
from klondike_server.runtime.clock import StoreClock

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "klondike_client", "klondike_server.app.node"])


def _become_the_command(words, environment, folder, now):
    if now:
        StoreClock.now = lambda _: now
    os.environ.clear()
    os.environ.update(environment)
    output = os.open(folder / "output", os.O_WRONLY | os.O_CREAT)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output, stream.fileno())
    sys.argv[1:], sys.stdin = words, (folder / "input").open()
    main()


def _run(words, typed, now):
    with TemporaryDirectory() as name:
        (folder := Path(name)).joinpath("input").write_text(typed)
        process = _FORKS.Process(target=_become_the_command, args=(words, dict(os.environ), folder, now))
        process.start()
        process.join()
        return process.exitcode, (folder / "output").read_text()


async def attempt(*words, answer=None, now=None):
    """Return the exit status, and both streams as one text. ``now`` stands in for the store's clock."""
    return await asyncio.to_thread(_run, list(map(str, words)), f"{answer}\n" if answer else "", now)


async def klondike(*words, status=0, **options):
    ended, output = await attempt(*words, **options)
    assert ended == status, output
    return output
