"""The browser's protocol types follow the schemas, and are strict enough to be worth having."""

import json
import re
import subprocess

from scripts.generate_browser_types import ROOT, TYPES, generated

RIGHT = [
    '(await connection.ask("profile")).draws[0].best_game;',
    'connection.send("move", { move: "draw", seq: 0 });',
    'connection.on("room", (event) => event.room.phase);',
]
WRONG = [
    '(await connection.ask("profile")).draws[0].best_gaem;',
    'connection.ask("profile", { palyer: null });',
    'connection.ask("ping", { extra: 1 });',
    'connection.ask("join");',
    'connection.ask("jion");',
    'connection.send("configure", { rules: { draw: 2 } });',
    'connection.on("room", (event) => event.room.fase);',
    'connection.on("pong", () => {});',
    'seat.on("dealt", (event) => event.standings);',
    'seat.on("review", () => {});',
]


def test_the_generated_types_are_current():
    assert TYPES.read_text("utf-8") == generated(), "Run: make types"


def test_types_are_named_as_the_models_are_and_closed():
    types = TYPES.read_text("utf-8")
    assert re.findall(r"export \w+ \w+\d\b", types) == []
    open_fields = re.findall(r"(\w+)\??: \{\s+\[k: string\]", types)
    assert (sorted(open_fields), types.count("[k: string]")) == (
        ["columns", "foundations", "items", "reply", "runs"],
        5,
    )  # these are maps by design


def test_the_checker_refuses_what_the_protocol_lacks(tmp_path):
    scripts = ROOT / "clients/web/klondike_web/static/js"
    opening = [
        f'import {{ connection }} from "{scripts}/core/connection.js";',
        f'import {{ Seat }} from "{scripts}/room/seat.js";',
        'const seat = new Seat("", new AbortController().signal, () => {});',
    ]
    lines = [*opening, *RIGHT, *WRONG]
    (tmp_path / "use.js").write_text("\n".join(lines))
    config = tmp_path / "jsconfig.json"
    config.write_text(json.dumps({"extends": str(ROOT / "jsconfig.json"), "include": ["use.js"]}))
    command = [ROOT / "node_modules/.bin/tsc", "--project", config]
    report = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert {lines[int(number) - 1] for number in re.findall(r"use\.js\((\d+),", report)} == set(WRONG), report
