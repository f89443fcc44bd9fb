"""Friends, challenges, the inbox, statistics and joining a site, from the terminal."""

import json

from tests.support.commands import klondike
from tests.support.wire import eventually


async def test_a_friend_is_added_and_their_challenge_is_declined(one_world, monkeypatch):
    monkeypatch.setenv("KLONDIKE_SERVER", f"127.0.0.1:{one_world.node.port}")
    bob = await one_world.player("Bob")
    listed = await klondike("friends", "--name", "Ada", "--add", bob.id)
    assert "Bob  has not added you yet" in listed
    ada_id = listed.split()[-1]
    await bob.ask("add_friend", player=ada_id)

    async def is_shown_online():  # from the next heartbeat on
        return "Bob  online" in await klondike("friends")

    await eventually(is_shown_online)
    assert "No friend is called Cy" in await klondike("challenge", "--with", "Cy", status=1)

    challenge = (await bob.ask("challenge", players=[ada_id]))["challenge"]["id"]
    await one_world.jobs_done()
    assert "Bob has challenged you" in await klondike("inbox")
    assert "your turn" in await klondike("challenge")
    await klondike("challenge", challenge, "--decline")
    assert "your turn" not in await klondike("challenge")


async def test_statistics_show_a_best_time(one_world, monkeypatch):
    monkeypatch.setenv("KLONDIKE_SERVER", f"127.0.0.1:{one_world.node.port}")
    _, ada = await one_world.race("Ada")
    await one_world.win(ada)
    await one_world.jobs_done()
    assert "The best time is 1:00.0" in await klondike("stats", ada.id)
    assert json.loads(await klondike("stats", ada.id, "--json"))["best_time_ms"] == 60_000


async def test_an_invitation_lets_the_terminal_into_a_site_for_members(make_world, redis_url, monkeypatch):
    world = await make_world(redis=redis_url, access="members")
    monkeypatch.setenv("KLONDIKE_SERVER", f"127.0.0.1:{world.node.port}")
    assert "invitation" in await klondike("friends", status=1)
    code = (await world.operate("invite")).split()[-1]
    assert "You are Ada" in await klondike("join", code, "--name", "Ada")
    assert "Others can add you" in await klondike("friends")
