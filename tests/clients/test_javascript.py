"""The JavaScript kit, as someone who installs it meets it."""

import asyncio
import json
import re
import shutil
import subprocess

import pytest

from scripts.pack_kit import ROOT, pack
from tests.support.http import get
from tests.support.terminal import Terminal
from tests.support.world import rows

TSC = [ROOT / "node_modules/.bin/tsc", "--strict", "--target", "es2023", "--module", "nodenext"]
NARROWING = """
import type { ServerMessage } from "./served.js";
export function seq(m: ServerMessage): number {
  // @ts-expect-error
  if (m.type === "pong") return m.game.seq;
  return m.type === "moved" ? m.game.board.tableau[0].down : m.type === "error" ? (m.game?.seq ?? 0) : 0;
}
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("name", ["server", "server-known"])
async def test_the_usual_generator_gives_types_that_narrow_and_have_no_numbers(one_world, tmp_path, name):
    schema = (await get(one_world, f"/schema/{name}.json"))[2].decode()
    types = await asyncio.to_thread(run, "node", ROOT / "node_modules/.bin/json2ts", input=schema)
    assert re.findall(r"export \w+ \w+\d\b", types) == []
    (tmp_path / "served.d.ts").write_text(types)
    (tmp_path / "use.ts").write_text(NARROWING)
    await asyncio.to_thread(run, *TSC, "--noEmit", "use.ts", cwd=tmp_path)


async def test_the_example_installs_compiles_and_races_through_a_restart(one_world, tmp_path):
    world, port = one_world, one_world.node.port
    (tmp_path / "package.json").write_text(json.dumps({"type": "module"}))
    tarball = await asyncio.to_thread(pack, tmp_path / "dist")
    await asyncio.to_thread(
        run, "npm", "install", "--offline", "--no-audit", "--no-fund", tarball, cwd=tmp_path
    )
    await asyncio.to_thread(run, *TSC, shutil.copy(ROOT / "examples/racer.ts", tmp_path), cwd=tmp_path)
    status, headers, served = await get(world, "/static/kit/client.js")
    assert (status, headers["Access-Control-Allow-Origin"]) == (200, "*")
    installed = (tmp_path / "node_modules/klondike-client/client.js").read_text()
    assert installed.replace("./protocol.js", "protocol") == served.decode()

    code, host = await world.lobby("Host", seed="42")
    racer = await Terminal.run(
        f"127.0.0.1:{port}", code, program=["node", "--experimental-websocket", tmp_path / "racer.js"]
    )
    await racer.shows("Seated")
    await host.ask("start")
    await racer.shows("Move 10:")
    await world.restart(port=port)
    host = await world.again(host)
    await host.ask("join", code=code)
    await host.ask("resign")
    assert ("Racer", "resigned", 60) in rows(await host.event("race_ended"), "status", "moves")
    assert re.findall(r"Move (\d+):", await racer.end()) == [str(number) for number in range(1, 61)]
