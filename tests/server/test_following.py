from klondike_protocol.requests import Read
from klondike_server.sockets.limits import FOLLOWS
from tests.support.clubs import found_club, schedule


async def changed(wire, name, where=lambda reply: True):
    return (await wire.event("changed", lambda event: event["follow"] == name and where(event["reply"])))[
        "reply"
    ]


async def test_a_followed_answer_is_sent_again_as_it_would_be_if_asked(world):
    club, owner, member = await found_club(world, "Ada", "Bob")
    await member.ask("club", club=club, follow="page")
    await member.ask("members", club=club, follow="who")
    await owner.ask("edit_club", club=club, name="The Lab")
    await owner.ask("rename", name="Ida")
    for name, kind in (("page", "club"), ("who", "members")):
        pushed, asked = await changed(member, name), await member.ask(kind, club=club)
        assert {**pushed, "id": asked["id"]} == asked
    assert asked["members"][0]["player"]["name"] == "Ida"


async def test_who_may_read_is_asked_each_time_and_a_refusal_is_followed_too(world):
    club, owner, member = await found_club(world, "Ada", "Bob")
    tournament = await schedule(world, owner, club=club)
    asked = {
        "club": {"club": club},
        "leaderboard": {"board": "daily", "club": club},
        "tournament": {"tournament": tournament},
    }
    for kind, fields in asked.items():
        await member.ask(kind, **fields, follow=kind)
    await owner.ask("set_role", club=club, player=member.id, role="removed")
    for kind in asked:
        assert (await changed(member, kind, lambda reply: reply["type"] == "error"))["code"] == "not_found"
    await owner.ask("edit_club", club=club, open=True)
    for kind in asked:
        await changed(member, kind, lambda reply, kind=kind: reply["type"] == kind)


async def test_nothing_is_sent_for_what_is_unchanged_or_unfollowed(one_world):
    club, owner = await found_club(one_world, "Ada")
    for name in ("dropped", "kept"):
        await owner.ask("club", club=club, follow=name)
    await owner.ask("archive", follow="quiet")
    await owner.ask("unfollow", names=["dropped", "unknown"])
    for name in ("One", "Two"):
        await owner.ask("edit_club", club=club, name=name)
        await changed(owner, "kept", lambda reply, name=name: reply["club"]["name"] == name)
    assert [event for event in owner.events if event["type"] == "changed"] == []


async def test_a_connection_follows_only_so_much(one_world):
    ada = await one_world.player()
    for number in range(FOLLOWS):
        await ada.ask("games", follow=str(number))
    await ada.ask("games", follow="0")
    assert await ada.refusal("games", follow="one more") == "limit_reached"


async def test_an_invitation_that_was_replaced_uses_up_no_guesses(make_world, redis_url):
    world = await make_world(redis=redis_url, no_rate_limits=False)
    owner, stranger = await world.player("Ada"), await world.player("Bob")
    made = await owner.ask("create_club", name="The Lab")
    await stranger.ask("club", invite=made["invite"], follow="door")
    await owner.ask("edit_club", club=made["club"]["id"], new_invite=True)
    await changed(stranger, "door", lambda reply: reply["type"] == "error")
    assert not any(world.node.site.following._follows.values())


async def test_no_request_that_can_be_followed_has_words_for_others(one_world):
    reads = [route for route in one_world.node.services.features.routes if issubclass(route.request, Read)]
    assert reads and not [route for route in reads if route.speech or route.origin]


async def test_entrants_are_called_to_each_deal_wherever_they_are(world):
    owner, entrant = await world.player("Ada"), await world.player("Bob", await world.far_node())
    tournament = await schedule(world, owner, entrant, in_s=600, deals=2, time_limit_s=60)
    await entrant.ask("step_out")
    for deal, after_s in ((1, 545), (2, 116)):
        world.clock.advance(after_s)
        called = await entrant.event("starting")
        assert (called["tournament"], called["name"], called["deal"]) == (tournament, "Friday", deal)
        assert called["opens_at"] > world.clock.now()
    assert [event for event in owner.events if event["type"] == "starting"] == []
