"""The working tree against other commits, finely enough to see a few percent.

A shared machine changes speed within seconds. So the nodes all run at once, and take turns at slices of the
same games that each last well under a second.
"""

import argparse
import gc
import os
import subprocess
import tempfile
import tomllib
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random

import uvloop

from benchmarks.meters import Figures, cpu_s, prepare_generator, print_table
from klondike_cli.load.generator import Measurement, Player, pace, saturate
from klondike_cli.load.racers import MOST_DEALS, fill_rooms, open_room
from tests.support.processes import NodeProcess, RedisServer

RELEASED = "ce31bcf"
_ROOT = Path(__file__).parent.parent
_PACE, _PACED_SLICES, _SLICE_S, _SLICE_MOVES = 2, 16, 0.5, 3

Load = Callable[[Sequence[Player]], Awaitable[Measurement]]


def unpack(commit: str, folder: Path) -> dict[str, str]:
    """Return the environment in which Python imports that commit's packages."""
    folder.mkdir(parents=True)
    archive = subprocess.check_output(["git", "archive", commit], cwd=_ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    project = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    return {"PYTHONPATH": os.pathsep.join(str((folder / package).parent) for package in packages)}


async def _seat_players(node: NodeProcess, count: int, is_lean: bool) -> Sequence[Player]:
    rooms = partial(open_room, [f"ws://127.0.0.1:{node.port}/ws"], is_lean=is_lean)
    await saturate(await fill_rooms(20, rooms, first_deal=MOST_DEALS), lambda player: len(player.line))
    return await fill_rooms(count, rooms)


async def _take_turns(nodes: list[NodeProcess], count: int, is_lean: bool) -> list[Figures]:
    """Return each node's CPU a move. Only the first is ever asked for lean frames."""
    players = {node: await _seat_players(node, count, is_lean and node is nodes[0]) for node in nodes}
    spent: Counter[tuple[NodeProcess, str]] = Counter()
    moves: Counter[tuple[NodeProcess, str]] = Counter()
    random = Random()

    async def play(kind: str, load: Load) -> int:
        for node in random.sample(nodes, len(nodes)):
            before = cpu_s(node)
            made = len((await load(players[node])).waits)
            spent[node, kind] += round((cpu_s(node) - before) * 1e6)
            moves[node, kind] += made
        return made

    def flat_out(own: Sequence[Player]) -> Awaitable[Measurement]:
        return saturate(own, lambda player: min(player.acknowledged + _SLICE_MOVES, len(player.line)))

    for _ in range(_PACED_SLICES):
        await play("saturated", flat_out)
        await play("paced", lambda own: pace(own, _PACE, _SLICE_S))
    while any(player.acknowledged < len(player.line) for own in players.values() for player in own):
        await play("saturated", flat_out)
    return [
        {kind: spent[node, kind] / moves[node, kind] for kind in ("paced", "saturated")} for node in nodes
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commits", nargs="*", default=[RELEASED])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--players", type=int, default=600)
    parser.add_argument("--rate-limits", action="store_true", help="keep them on; they allow 180 players")
    parser.add_argument("--lean", action="store_true", help="ask this tree for the frames of our own clients")
    options = parser.parse_args()
    prepare_generator()
    flags = [] if options.rate_limits else ["--no-rate-limits"]
    ratios: dict[str, list[Figures]] = {f"This tree against {commit}": [] for commit in options.commits}
    for _ in range(options.runs):
        with ExitStack() as stack:
            root, nodes = Path(stack.enter_context(tempfile.TemporaryDirectory())), []
            for number, commit in enumerate([None, *options.commits]):
                folder = root / str(number)
                env = unpack(commit, folder / "source") if commit else None
                store = stack.enter_context(RedisServer(folder, "--appendfsync", "everysec"))
                nodes.append(stack.enter_context(NodeProcess(folder, *flags, "--redis", store.url, env=env)))
            ours, *others = uvloop.run(_take_turns(nodes, options.players, options.lean))
        for runs, theirs in zip(ratios.values(), others, strict=True):
            runs.append({kind: ours[kind] / theirs[kind] for kind in ours})
        gc.collect()
    print_table(ratios, ["paced", "saturated"], places=2)


if __name__ == "__main__":
    main()
