import json
import subprocess

import pytest

from klondike_cli import replays
from klondike_cli.failure import CommandError
from klondike_engine import Rules
from tests.support.deals import until_finish
from tests.support.processes import KLONDIKE
from tests.support.world import KNOWN_DEAL, KNOWN_LINE


@pytest.fixture
async def replay(one_world):
    _, ada = await one_world.race("Ådå", **KNOWN_DEAL)
    await ada.play(["draw", "undo", "draw", "restart"])
    one_world.clock.advance(5)
    await ada.play(until_finish(KNOWN_DEAL["seed"], Rules(**KNOWN_DEAL["rules"]), KNOWN_LINE))
    one_world.clock.advance(60)
    await ada.play(["finish"])
    return await ada.ask("replay", game=ada.game["id"])


def test_a_replay_spells_out_what_was_played(replay, tmp_path):
    assert [move["move"] for move in replay["moves"][:4]] == ["draw", "undo", "draw", "restart"]
    assert {move["at_ms"] for move in replay["moves"] if move.get("auto")} == {65_000}
    (tmp_path / "replay.json").write_text(json.dumps(replay))
    assert subprocess.check_output([*KLONDIKE, "verify", tmp_path / "replay.json"]).startswith(
        b"Valid: won in 1:05.0"
    )


def test_it_is_read_as_editors_and_shells_save_it(replay, tmp_path):
    text = json.dumps(replay, indent=2, ensure_ascii=False).replace("\n", "\r\n") + "\r\n"
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"):
        (tmp_path / "replay.json").write_bytes(text.encode(encoding))
        assert replays.verify(replays.read(tmp_path / "replay.json")).startswith("Valid")


FORGERIES = {
    "commitment": lambda replay: replay.update(seed="another"),
    r"move 6 \(KS f\)": lambda replay: replay["moves"][5].update(move="KS f"),
    "move 7 .* runs backwards": lambda replay: replay["moves"][6].update(at_ms=1),
    "move 5 .* face up": lambda replay: replay["moves"][4].update(auto=True),
    "did not end in a win": lambda replay: replay["moves"].pop(),
    "time_ms is 1,": lambda replay: replay["result"].update(time_ms=1),
    "score is 9999": lambda replay: replay["result"].update(score=9999),
    "result is resigned": lambda replay: replay["result"].update(status="resigned"),
    "not a replay: moves": lambda replay: replay.pop("moves"),
    "not a replay: rules": lambda replay: replay["rules"].update(draw=2),
}


def test_a_forgery_is_named(replay, tmp_path):
    for cause, forge in FORGERIES.items():
        forged = json.loads(json.dumps(replay))
        forge(forged)
        (tmp_path / "forged.json").write_text(json.dumps(forged))
        with pytest.raises(CommandError, match=cause):
            replays.verify(replays.read(tmp_path / "forged.json"))
