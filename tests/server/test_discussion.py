"""Comments on a daily."""

import pytest

from klondike_server.discussion import limits

DAY = {"date": "2027-01-06"}


async def played_yesterday(world, name="Ada"):
    ada = await world.player(name)
    await ada.ask("join_daily")
    await ada.ask("start")
    ada.game = await ada.play(["draw"] * 3)
    await ada.ask("resign")
    await ada.ask("step_out")
    world.clock.advance(13 * 3600)
    return ada


async def said(wire, **fields):
    return [
        (each["player"]["name"], each["text"])
        for each in (await wire.ask("comments", **DAY, **fields))["comments"]
    ]


async def post(world, wire, text, **fields):
    world.clock.advance(1)
    return (await wire.ask("comment", **DAY, text=text, **fields))["comment"]


async def test_nothing_can_be_posted_or_read_until_the_deal_is_revealed(world):
    ada = await world.player()
    await ada.ask("daily")
    for seconds in (0, 13 * 3600 - 1):
        world.clock.advance(seconds)
        assert await ada.refusal("comment", **DAY, text="Play the 7") == "wrong_phase"
        assert await ada.refusal("comments", **DAY) == "wrong_phase"
        assert not (await ada.ask("daily", **DAY))["revealed"]
    assert await ada.refusal("comment", date="2027-01-09", text="Soon") == "not_found"
    world.clock.advance(1)
    assert (await ada.ask("daily", **DAY))["revealed"] and await said(ada) == []


async def test_comments_are_paged_follow_names_and_point_at_moves_of_their_own_daily(world):
    ada = await played_yesterday(world)
    bob = await world.player("Bob", await world.far_node())
    first = await post(world, ada, " <b>Why\n this?\x1b ", game=ada.game["id"], move=3)
    await post(world, bob, "Because")
    assert (first["text"], first["game"], first["move"]) == ("<b>Why this?", ada.game["id"], 3)
    await ada.ask("rename", name="Adele")
    assert await said(bob) == [("Adele", "<b>Why this?"), ("Bob", "Because")]
    assert await said(bob, offset=1, limit=1) == [("Bob", "Because")]

    await bob.ask("join_daily")
    await bob.ask("start")
    live = (await bob.event("dealt"))["game"]["id"]
    assert await bob.refusal("comment", **DAY, text="x", game=live) == "wrong_phase"
    await bob.ask("resign")
    for pointer in ({"game": live}, {"move": 1}, {"game": ada.game["id"], "move": 4}, {"text": "x" * 501}):
        assert await bob.refusal("comment", **DAY, **{"text": "x", **pointer}) == "bad_request"

    await bob.ask("mute", player=ada.id)
    assert await said(bob) == [("Bob", "Because")]
    assert await bob.refusal("delete_comment", comment=first["id"]) == "not_allowed"
    await ada.ask("delete_comment", comment=first["id"])
    assert await said(ada) == [("Bob", "Because")]
    assert await ada.refusal("delete_comment", comment="nothing {00}") == "not_found"


async def test_moderators_reach_comments_and_can_undo_it(world):
    ada, mod = await played_yesterday(world), await world.player("Mod")
    actions = world.node.site.actions
    await actions.take(None, "appoint", mod.id)
    rude, _ = await post(world, ada, "Rude"), await post(world, ada, "Kind")
    await mod.ask("report", comment=rude["id"])
    (report,) = (await mod.ask("moderation"))["reports"]
    assert (report["kind"], report["comment"], report["lines"][0]["text"]) == ("comment", rude["id"], "Rude")
    await mod.ask("moderate", action="remove_comment", target=rude["id"])
    purge = await actions.take(None, "purge_chat", ada.id)
    assert await said(mod) == []
    await actions.undo(None, purge.id)
    assert await said(mod) == [("Ada", "Kind")]
    await actions.take(None, "silence", ada.id, for_s=60)
    assert await ada.refusal("comment", **DAY, text="More") == "not_allowed"


async def test_comments_are_in_a_backup_and_a_download_and_go_with_their_author(world, make_world, tmp_path):
    ada = await played_yesterday(world)
    await post(world, ada, "Zugzwang")
    assert [each["text"] for each in (await ada.ask("my_data", cursor="comments"))["items"]] == ["Zugzwang"]
    await world.export(tmp_path / "backup")
    copy = await make_world(backup=tmp_path / "backup", data_dir=tmp_path / "copy", now=world.clock.now())
    assert await said(await copy.player()) == [("Ada", "Zugzwang")]
    await ada.ask("delete_player")
    await world.jobs_done()
    assert "Zugzwang" not in await world.export(tmp_path / "backup")
    assert (await (await world.player()).ask("comments", **DAY))["total"] == 0


@pytest.mark.parametrize("limit", ["PER_DAILY", "PER_PLAYER_AND_DAILY", "PER_PLAYER"])
async def test_comments_are_bounded(one_world, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    ada = await played_yesterday(one_world)
    first, _ = await post(one_world, ada, "One"), await post(one_world, ada, "Two")
    assert await ada.refusal("comment", **DAY, text="Three") == "limit_reached"
    await ada.ask("delete_comment", comment=first["id"])
    await post(one_world, ada, "Three")


async def test_posting_needs_sign_in_where_there_is_a_provider(make_world, redis_url):
    provider = {"github_client_id": "a", "github_client_secret": "b", "public_url": "http://cards.test"}
    world = await make_world(redis=redis_url, **provider)
    ada = await played_yesterday(world)
    assert (await ada.ask("comments", **DAY))["needs_sign_in"]
    assert await ada.refusal("comment", **DAY, text="Hello") == "not_allowed"
    await world.mark_signed_in(ada)
    await post(world, ada, "Hello")
