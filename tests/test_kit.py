"""The docs, examples and machine-readable forms that other people's clients are built from."""

import asyncio
import doctest
import json
import re
import subprocess
import sys
import urllib.request
from hashlib import sha256
from pathlib import Path

import pytest
from jsonschema_rs import Draft202012Validator, meta
from websockets.asyncio.client import connect

from klondike_engine import Game, Rules, commitment, shuffled_deck
from klondike_protocol.schemas import REQUEST_MODELS, client_schema, server_schema
from scripts import generate_dicts
from scripts.generate_docs import generated
from tests.support.world import rows

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


async def run(*command, **options):
    return await asyncio.to_thread(
        subprocess.check_output, command, text=True, cwd=ROOT, timeout=90, **options
    )


def test_the_generated_docs_are_current():
    assert [path.name for path, text in generated().items() if path.read_text() != text] == [], (
        "Run: make docs"
    )


def test_the_generated_dicts_are_current():
    assert generate_dicts.FILE.read_text() == generate_dicts.generated(), "Run: make types"


def test_links_between_pages_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            path = page.parent / (target or page.name)
            assert path.exists(), (page.name, target)
            assert not anchor or re.search(rf"(?im)^#+ {anchor.replace('-', ',?.')}$", path.read_text()), (
                anchor
            )


def agrees(shown, real):
    if isinstance(shown, dict):
        return all(name in real and agrees(value, real[name]) for name, value in shown.items())
    if isinstance(shown, list):
        return len(shown) == len(real) and all(map(agrees, shown, real))
    return shown in ("…", real)


async def test_the_tutorials_transcript_is_real(one_world):
    async with connect(f"ws://127.0.0.1:{one_world.node.port}/ws", proxy=None) as websocket:
        for line in blocks(ROOT / "docs/protocol.md", "text")[0].splitlines():
            if line.startswith(">"):
                await websocket.send(line[2:])
                continue
            shown, real = json.loads(line[2:]), json.loads(await websocket.recv())
            while (
                real["type"] == "standings" != shown["type"]
            ):  # these are coalesced, and come when they come
                real = json.loads(await websocket.recv())
            assert agrees(shown, real), (shown, real)


async def test_the_python_examples_in_the_docs_run(one_world):
    examples = [block for page in PAGES for block in blocks(page, "python")]
    assert len(examples) == 2
    for example in examples:
        assert await run(sys.executable, "-c", example.replace("8765", str(one_world.node.port)))
    outcome = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
    assert outcome.attempted and not outcome.failed


async def test_the_example_bots_race_each_other(one_world):
    code, host = await one_world.lobby("Host", seed=1)
    link = f"http://127.0.0.1:{one_world.node.port}/r/{code}"
    bots = asyncio.gather(
        run(sys.executable, "examples/bot.py", link),
        run("node", "--import", "./tests/support/websocket.mjs", "examples/bot.mjs", link),
    )
    await host.event("room", lambda event: len(event["standings"]) == 3)
    await host.ask("start")
    await host.ask("resign")
    results = rows(await host.event("race_ended"), "status")
    assert sorted(results) == [("Host", "resigned"), ("JavaScript bot", "won"), ("Python bot", "won")]
    assert [printed.count(" won 52") for printed in await bots] == [2, 2]


@pytest.mark.slow
async def test_the_official_parser_accepts_the_served_asyncapi_document(one_world):
    get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    served = await asyncio.to_thread(
        lambda: get(f"http://127.0.0.1:{one_world.node.port}/schema/asyncapi.json").read()
    )
    parsed = json.loads(await run("node", "tests/support/parse_asyncapi.mjs", input=served.decode()))
    assert parsed == {"errors": [], "operations": len(REQUEST_MODELS) + 1}


@pytest.mark.parametrize(
    ("schema", "message", "is_valid"),
    [
        (client_schema, {"type": "move", "move": "draw"}, True),
        (client_schema, {"type": "move", "move": "draw", "novelty": 1}, False),
        (server_schema, {"type": "pong", "now": 1, "novelty": 1}, True),
        (server_schema, {"type": "novelty"}, True),
        (server_schema, {"type": "error", "code": "novelty", "message": ""}, True),
        (server_schema, {"type": "pong"}, False),
    ],
)
def test_only_the_servers_schema_leaves_room_for_more(schema, message, is_valid):
    meta.validate(schema())
    assert Draft202012Validator(schema()).is_valid(message) == is_valid


def test_the_vectors_hold():
    vectors = json.loads((ROOT / "docs/vectors.json").read_text())
    for vector in vectors["decks"]:
        digests = [sha256(f"klondike/1/{vector['seed']}/{card}".encode()).digest() for card in vector["deck"]]
        assert digests == sorted(digests)
        assert (list(shuffled_deck(vector["input"])), commitment(vector["input"])) == (
            vector["deck"],
            vector["commitment"],
        )
    for vector in vectors["games"]:
        game = Game(vector["seed"], Rules(**vector["rules"]))
        for step in vector["moves"]:
            assert (str(game.play(step["move"])[0]), game.position.score) == (step["played"], step["score"])
        assert json.loads(json.dumps(game.position.view())) == vector["end"]
    assert [vector["won"] for vector in vectors["games"]] == [False, True, True, True]
