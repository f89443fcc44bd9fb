"""The wheel serves a game with no checkout in sight."""

import asyncio
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from klondike_client import Client
from tests.support.http import fetch
from tests.support.processes import NodeProcess

ROOT = Path(__file__).parent.parent


@pytest.mark.slow
async def test_an_installed_wheel_serves_a_game(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, ROOT], check=True)
    venv.create(tmp_path / "venv", symlinks=True)
    python = tmp_path / "venv/bin/python"
    subprocess.run([*pip, "--python", python, "install", "--no-deps", *tmp_path.glob("*.whl")], check=True)
    # A path file lends the dependencies. It does not run the other path files, which lend the checkout.
    packages = next((tmp_path / "venv/lib").glob("*/site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    where = subprocess.check_output(
        [python, "-c", "import klondike_server as s; print(s.__file__)"], cwd=tmp_path
    )
    assert where.decode().startswith(str(packages))

    with NodeProcess(tmp_path, klondike=[str(tmp_path / "venv/bin/klondike")]) as node:
        assert fetch(node.port, "/static/js/main.js")[0] == 200
        async with asyncio.timeout(60), Client(node.url) as client:
            await client.create_room(countdown_s=0)
            await client.start()
            assert (await client.move("draw")).game.board.stock == 23
