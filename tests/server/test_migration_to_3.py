"""What the release with format 2 stored, and what it answered about that, against this version."""

import json

import pytest

from klondike_server.app import formats
from klondike_server.runtime.keys import KeyKind, by_name, kind_of
from klondike_server.store import ops
from klondike_server.streams import keys as stream_keys
from tests.support import released
from tests.support.clubs import found_club, schedule
from tests.support.deals import DATA

FOLDER = DATA / "format-2"


async def check_answers(world, known):
    ada = await world.player(token=known["players"]["Ada"]["token"])
    for asked in known["asked"]:
        reply = await ada.ask(asked["type"], **asked["fields"])
        assert comparable(reply) == comparable(asked["reply"]), asked["fields"]


def without_what_is_new(value):
    """It gave no credit, had other words for a hold, and marked none in a tournament."""
    if isinstance(value, list):
        return list(map(without_what_is_new, value))
    if not isinstance(value, dict):
        return value
    assert value.get("credit_ms", 0) == 0
    left_out = ["credit_ms", "held_reason", *(["held"] if "dropped" in value else [])]
    left_out += [
        "description",
        "difficulty",
        "next_at",
        "listed",
        "team_size",
        "skipped",
        "paused",
        "notice",
        "rulings",
        "void",
    ]
    left_out += [
        "barred",
        "removed",
        "teams",
        "champion",
        *(["tie_break", "club"] if "disqualified" in value else []),
    ]
    left_out += ["ranked_note"] if value.get("held") or value.get("result", {}).get("held") else []
    return {name: without_what_is_new(each) for name, each in value.items() if name not in left_out}


def comparable(reply):
    """Leave out the race that the release had not yet counted, and what it showed in other ways."""
    reply = {name: value for name, value in without_what_is_new(reply).items() if name != "id"}
    if reply["type"] == "leaderboard":
        rows = [row for row in reply["entries"] if row["player"]["name"] not in ("Gus", "Hal")]
        return [row | {"place": None} if reply["board"] == "rating" else row for row in rows]
    if reply["type"] == "daily" and reply["share"]:  # it gave any day today's streak
        reply["share"] = reply["share"].splitlines()[:2]
    if reply["type"] == "my_data":
        return [
            (each["rival"], {how: n for how, n in each["record"].items() if n}) for each in reply["items"]
        ]
    for row in reply.get("standings", ()):
        if reply["type"] == "race" and row["game"] is None:  # a deleted player's
            row.pop("struck", None), row.pop("rating_change", None)
    return reply


async def test_every_answer_is_the_same_and_no_copy_is_left(make_world, store_settings):
    known = released.lay_out(store_settings, 2)
    world = await make_world(**store_settings, now=known["now"])
    await check_answers(world, known)
    kinds = {kind_of(info.key) async for info in world.node.store.scan()}
    assert kinds <= {kind.name for kind in world.node.services.features.key_kinds}


async def test_its_backup_opens_in_any_pairing(make_world, store_settings):
    known = json.loads((FOLDER / "sqlite.json").read_text())
    await check_answers(
        await make_world(**store_settings, now=known["now"], backup=FOLDER / "backup.jsonl"), known
    )


@pytest.mark.parametrize(
    "step", [number for number, (kinds, _) in enumerate(formats.MIGRATIONS[1]) if "stream_of" not in kinds]
)
async def test_a_migration_that_dies_in_any_step_ends_the_same(make_world, tmp_path, monkeypatch, step):
    known, steps = released.lay_out({"data_dir": tmp_path}, 2), list(formats.MIGRATIONS[1])

    def dying(convert):
        async def convert_then_die(services, found):
            await convert(services, found)
            raise ConnectionAbortedError  # before its position is saved, so the batch is done twice

        return convert_then_die

    with monkeypatch.context() as patch:
        patch.setattr(formats, "_BATCH", 5)
        kinds, convert = steps[step]
        steps[step] = (
            (kinds, dying(convert)) if kinds != ("contest",) else (["game"], dying(steps[step + 1][1]))
        )
        patch.setattr(formats, "MIGRATIONS", [formats.MIGRATIONS[0], steps])
        with pytest.raises(ConnectionAbortedError):
            await make_world(data_dir=tmp_path, now=known["now"])
    await check_answers(await make_world(data_dir=tmp_path, now=known["now"]), known)


async def test_what_the_release_left_undone_or_wrong_is_put_right(make_world, store_settings):
    known = released.lay_out(store_settings, 2)
    world = await make_world(**store_settings, now=known["now"])
    gus, bob, cy, eve = [
        await world.player(token=known["players"][name]["token"]) for name in ("Gus", "Bob", "Cy", "Eve")
    ]

    uncounted = await gus.ask("profile")
    assert (uncounted["games"], uncounted["wins"], uncounted["draws"][0]["rating"]) == (1, 1, 1025)
    cheated = (await bob.ask("race", code=known["cheated"], race=1))["standings"]
    assert [(row["player"]["name"], row["place"]) for row in cheated] == [
        ("Bob", 1),
        ("Cy", 2),
        ("Former player", 3),
    ]

    await eve.ask("join", code=known["running"])
    await eve.ask("resign")
    await world.jobs_done()
    assert [row["struck"] for row in (await eve.ask("race", code=known["running"], race=1))["standings"]] == [
        False,
        True,
    ]

    before = await cy.ask("profile")
    await world.node.site.actions.undo(None, known["strike"])
    after = await cy.ask("profile")
    assert (after["wins"], after["draws"][0]["best_game"]) == (before["wins"] + 1, known["games"]["struck"])
    assert after["draws"][0]["rating"] > before["draws"][0]["rating"]


async def test_a_private_clubs_stream_link_becomes_its_owners(one_world):
    club, owner = await found_club(one_world, "Owner")
    cup, services = await schedule(one_world, owner, club=club), one_world.node.services
    key = (await owner.ask("stream_link", tournament=cup))["stream"]
    as_then = ops.put(KeyKind("stream_of", by_name)(cup), key.encode())
    await services.store.commit([ops.delete(stream_keys.links(cup)), as_then])
    convert = dict(formats.MIGRATIONS[1])["stream_of",]
    await convert(
        services, [info async for info in services.store.scan() if kind_of(info.key) == "stream_of"]
    )
    assert (await owner.ask("stream", stream=key))["name"] == "Friday"
    assert (await owner.ask("stream_links", tournament=cup))["players"][0]["id"] == owner.id
