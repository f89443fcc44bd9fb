"""What the home page shows."""

from klondike_server.live.limits import ROOMS_SHOWN
from tests.support.quick import quick_race
from tests.support.world import deal


def names(live):
    return [room["name"] for room in live["open_rooms"]], [room["name"] for room in live["races"]]


async def shows(watcher, *expected):
    live = await watcher.event("live", lambda event: names(event) == expected)
    watcher.events.clear()
    return live


async def test_a_listed_room_shows_on_every_node_while_it_has_people_and_a_private_one_never(world):
    watcher = await world.player(node=await world.far_node())
    empty = await watcher.ask("live", watch=True)
    assert (empty["playing"], names(empty), [each["total"] for each in empty["leaders"]]) == (
        0,
        ([], []),
        [0, 0],
    )
    private, *_ = await world.race("Cy", "Di")
    code, ada, bob = await world.lobby("Ada", "Bob")
    assert await bob.refusal("list_room", name="Mine") == "not_host"
    await ada.ask("list_room", name="  Lunch\u202e ")
    (room,) = (await shows(watcher, ["Lunch"], []))["open_rooms"]
    assert (room["code"], room["players"], room["host"]["name"]) == (code, 2, "Ada")
    await ada.ask("lock_room")
    await shows(watcher, [], [])
    await deal(ada, bob)
    await watcher.event("live", lambda event: (event["playing"], names(event)) == (4, ([], ["Lunch"])))
    watcher.events.clear()
    for wire in (ada, bob):
        await wire.close()
    await shows(watcher, [], [])
    await quick_race(world, await world.player())
    await shows(watcher, [], [None])
    assert not any(private in frame for frame in watcher.frames)


async def test_a_name_goes_when_it_is_unlisted_or_its_giver_is_silenced_or_deleted(world, tmp_path):
    (code, ada, _), watcher = await world.lobby("Ada", "Bob"), await world.player()
    await watcher.ask("live", watch=True)
    actions = world.node.site.actions
    await ada.ask("list_room", name="Rude words")
    await shows(watcher, ["Rude words"], [])
    await watcher.ask("report", room=code)
    await actions.take(None, "appoint", watcher.id)
    (report,) = (await watcher.ask("moderation"))["reports"]
    assert (report["kind"], report["player"]["id"], report["lines"][0]["text"]) == (
        "room name",
        ada.id,
        "Rude words",
    )
    silence = await actions.take(None, "silence", ada.id, for_s=60)
    await shows(watcher, [], [])
    assert await ada.refusal("list_room", name="More") == "not_allowed"
    await actions.undo(None, silence.id)
    await shows(watcher, ["Rude words"], [])
    await ada.ask("list_room", name=None)
    await shows(watcher, [], [])
    assert await watcher.refusal("report", room=code) == "not_found"
    await ada.ask("list_room", name="Rude words")
    assert (await ada.ask("my_data", cursor="chat"))["items"][0]["listed_as"] == "Rude words"
    await ada.ask("delete_player")
    await world.jobs_done()
    assert "Rude words" not in await world.export(tmp_path / "backup")


async def test_a_stand_in_cannot_show_the_owners_room(one_world):
    _, ada, bob = await one_world.lobby("Ada", "Bob")
    await ada.close()
    await bob.event("room", lambda event: event["standings"][0]["away"])
    one_world.clock.advance(31)
    assert await bob.refusal("list_room", name="Come in") == "not_allowed"


async def test_the_overview_is_bounded_and_has_todays_leaders(one_world):
    for number in range(ROOMS_SHOWN + 3):
        _, host, *_ = await one_world.lobby(*["Host"] * (1 + (number == 5)))
        await host.ask("list_room", name=f"Room {number}")
    ada = await one_world.player("Ada")
    await ada.ask("live", watch=True)
    for kind in ("join_daily", "start", "resign"):
        await ada.ask(kind)
    live = await ada.event("live", lambda event: event["leaders"][0]["total"])
    assert (len(live["open_rooms"]), live["open_rooms"][0]["name"]) == (ROOMS_SHOWN, "Room 5")
    assert [row["player"]["name"] for row in live["leaders"][0]["entries"]] == ["Ada"]
