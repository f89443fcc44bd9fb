"""Posting a club's news."""

import base64
import hmac
import json
import re

import pytest

from klondike_server.runtime.refusal import RefusedError
from klondike_server.webhooks import delivery, messages
from klondike_server.webhooks.addresses import SERVICES, kind_of
from klondike_words import Text
from klondike_words.languages import ENGLISH
from tests.support.clubs import found_club, give_up, open_deal, page_when, schedule
from tests.support.receiver import Receiver
from tests.support.wire import eventually

SLY = "@everyone <@1> <!here> **x** [a](b.c)"


@pytest.fixture
async def receiver():
    async with Receiver().running() as running:
        yield running


@pytest.fixture
async def hooked(make_world, store_settings, receiver):
    return await make_world(**store_settings, webhook_hosts=receiver.url, public_url="https://cards.test")


async def posted(world, receiver, count):
    """Let time pass, a pace's worth at a time, until so many more posts have come."""

    async def have_come():
        await world.jobs_done()
        return len(receiver.posts) >= count

    await eventually(have_come)
    posts, receiver.posts = receiver.posts, []
    assert len(posts) == count
    return sorted(posts, key=lambda post: post.url.path)


async def state_when(owner, club, condition):
    async def state():
        (found,) = (await owner.ask("webhooks", club=club))["webhooks"]
        return condition(found) and found

    return await eventually(state)


@pytest.mark.parametrize(
    ("url", "outcome"),
    [
        ("https://discord.com/api/webhooks/1/a-b_c?thread_id=2", "discord"),
        ("HTTPS://Discord.com:443/api/v10/webhooks/1/abc/", "discord"),
        ("https://hooks.slack.com/services/T0/B0/xyz", "slack"),
        ("https://own.example/in", "json"),
        ("https://discord.com/api/users/@me", "bad_request"),
        ("https://discord.com/api/webhooks/1/a/../../../users/1", "bad_request"),
        ("https://discord.com@other.example/api/webhooks/1/abc", "bad_request"),
        ("ftp://discord.com/api/webhooks/1/abc", "bad_request"),
        ("https://discord.com:port/api/webhooks/1/abc", "bad_request"),
        ("http://discord.com/api/webhooks/1/abc", "not_allowed"),
        ("https://discord.com:8443/api/webhooks/1/abc", "not_allowed"),
        ("https://discord.com.other.example/api/webhooks/1/abc", "not_allowed"),
        ("https://other.example#discord.com", "not_allowed"),
        ("discord.com/api/webhooks/1/abc", "not_allowed"),
        ("http://127.0.0.1/", "not_allowed"),
    ],
)
def test_only_allowed_hosts_are_taken(url, outcome):
    allowed = [*SERVICES, "own.example"]
    if outcome in ("discord", "slack", "json"):
        assert kind_of(url, allowed) == outcome
        return
    with pytest.raises(RefusedError) as refusal:
        kind_of(url, allowed)
    assert refusal.value.code == outcome and "abc" not in str(refusal.value)


def test_a_long_post_fits_discord():
    news = messages.News("", [Text("{name}", name=messages.Written("@" * 40 + "😀" * 40))] * 20, "")
    content = messages.for_discord(news, ENGLISH, "https://cards.test/t/1")["content"]
    assert 3600 < len(content.encode("utf-16-le")) <= 4000 and content.endswith("/t/1")


async def test_each_service_hears_of_a_tournament_its_podium_and_the_daily(hooked, receiver, logs):
    world = hooked
    club, ada, bob = await found_club(world, SLY, "Bob")
    assert await bob.refusal("add_webhook", club=club, url=receiver.slack) == "not_allowed"
    for url in (receiver.discord, f" <{receiver.slack}> ", f"{receiver.url}/own/s3cret"):
        secret = (await ada.ask("add_webhook", club=club, url=url))["secret"]
    assert await ada.refusal("add_webhook", club=club, url=f"{receiver.url}/more") == "limit_reached"
    cup = await schedule(world, ada, ada, bob, club=club, name=SLY, in_s=3600)
    discord, own, slack = await posted(world, receiver, 3)
    starts_at = own.json["tournament"]["starts_at"]
    assert f"<t:{starts_at // 1000}:F>" in discord.json["content"] and discord.url.query == "wait=true"
    assert (own.json["type"], own.json["link"]) == ("scheduled", f"https://cards.test/t/{cup}")
    signed = f"{own.headers['webhook-id']}.{own.headers['webhook-timestamp']}.".encode() + own.body
    digest = hmac.digest(base64.b64decode(secret.removeprefix("whsec_")), signed, "sha256")
    assert own.headers["webhook-signature"] == f"v1,{base64.b64encode(digest).decode()}"

    world.clock.set(starts_at - 600_000)
    assert (await posted(world, receiver, 3))[1].json["type"] == "starting"
    await open_deal(world, cup, 1, ada, bob)
    await world.win(ada)
    await give_up(bob)
    await page_when(ada, cup, lambda page: page["tournament"]["phase"] == "finished")
    discord, own, slack = await posted(world, receiver, 3)
    assert own.json["text"] == f"The final table of {SLY}:\nPlace 1: {SLY}, 2 points\nPlace 2: Bob, 1 point"
    content = discord.json["content"].removesuffix(f"https://cards.test/t/{cup}")
    assert discord.json["allowed_mentions"] == {"parse": []} and "@everyone" not in content
    assert re.findall(r"(?<!\\)[<>*\[\]()@]", content) == []
    words, link = (block["text"] for block in slack.json["blocks"])
    assert (words["type"], "&lt;!here&gt;" in words["text"]) == ("plain_text", True)
    assert "everyone" not in slack.json["text"] + link["text"]

    await ada.ask("disqualify", tournament=cup, player=bob.id)
    correction = (await posted(world, receiver, 3))[1].json
    assert (correction["type"], len(correction["standings"])) == ("corrected", 1)
    for wire in (bob, await world.player("Outsider")):
        for kind in ("join_daily", "start", "resign"):
            await wire.ask(kind)
    world.clock.advance(13 * 3600)
    assert (await posted(world, receiver, 3))[1].json["text"].endswith("Draw 1, 1 player\nPlace 1: Bob, 0/52")
    world.clock.advance(86_400)
    await posted(world, receiver, 0)
    assert "s3cret" not in json.dumps(
        [ada.frames, bob.frames, str(logs), await ada.ask("my_data", cursor="clubs")]
    )


async def test_a_podium_has_all_who_share_a_place(hooked, receiver):
    club, *members = await found_club(hooked, "Ada", "Bob", "Cy", "Di")
    await members[0].ask("add_webhook", club=club, url=f"{receiver.url}/own")
    cup = await schedule(hooked, members[0], *members, club=club)
    await posted(hooked, receiver, 1)
    await open_deal(hooked, cup, 1, *members)
    for member in members:
        await give_up(member)
    await page_when(members[0], cup, lambda page: page["tournament"]["phase"] == "finished")
    assert (await posted(hooked, receiver, 1))[0].json["text"].count("Place 1: ") == 4


async def test_a_failure_is_shown_and_retried_when_the_other_side_allows(hooked, receiver, monkeypatch):
    world = hooked
    club, owner = await found_club(world, "Owner")
    hook = (await owner.ask("add_webhook", club=club, url=receiver.discord))["webhooks"][0]["id"]
    monkeypatch.setattr(delivery, "PATIENCE_S", 3)
    receiver.answers = [
        (429, {"Retry-After": "100.5"}),
        (502, {}),
        "hang",
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "50"}),
    ]
    for _ in range(2):
        await owner.ask("try_webhook", club=club, webhook=hook)
    for number, (failure, wait_s) in enumerate(
        (("HTTP 429", 100.5), ("HTTP 502", 60), ("did not answer", 300)), 1
    ):
        state = await state_when(
            owner, club, lambda state, failure=failure: failure in (state["failure"] or "")
        )
        assert (state["waiting"], len(receiver.posts)) == (2, number)
        world.clock.advance(wait_s - 10)
        await world.jobs_done()
        assert len(receiver.posts) == number
        world.clock.advance(10)
    await state_when(owner, club, lambda state: state["delivered_at"])
    await world.jobs_done()
    assert len(receiver.posts) == 4

    receiver.answers = [(302, {"Location": f"{receiver.url}/elsewhere"}), (404, {})]
    world.clock.advance(50)
    await state_when(owner, club, lambda state: "redirect" in state["failure"] and not state["waiting"])
    await owner.ask("try_webhook", club=club, webhook=hook)
    world.clock.advance(1)
    await state_when(owner, club, lambda state: state["stopped"])
    assert await owner.refusal("try_webhook", club=club, webhook=hook) == "not_allowed"
    await schedule(world, owner, club=club)
    await world.jobs_done()
    assert [post.url.path for post in receiver.posts] == ["/api/v10/webhooks/12/s3cret"] * 6


async def test_every_move_and_a_cancellation_are_posted_as_such(hooked, receiver):
    club, owner = await found_club(hooked, "Owner")
    await owner.ask("add_webhook", club=club, url=f"{receiver.url}/own")
    cup = await schedule(hooked, owner, club=club, in_s=7200)
    (first,) = await posted(hooked, receiver, 1)
    two = first.json["tournament"]["starts_at"]
    for before, after, hour in ((two, two + 3_600_000, "15:00"), (two + 3_600_000, two, "14:00")):
        await owner.ask("edit_tournament", tournament=cup, starts_at=after)
        (post,) = await posted(hooked, receiver, 1)
        assert (post.json["type"], post.json["moved_from"]) == ("scheduled", before)
        assert re.match(f"Friday has moved to [^.]*{hour}", post.json["text"])
    await owner.ask("cancel_tournament", tournament=cup)
    assert (await posted(hooked, receiver, 1))[0].json["type"] == "cancelled"


async def test_discord_may_refuse_once_and_a_forum_gets_threads(hooked, receiver):
    club, owner = await found_club(hooked, "Owner")
    hook = (await owner.ask("add_webhook", club=club, url=receiver.discord))["webhooks"][0]["id"]
    receiver.answers = [(403, {}), (400, {}, {"code": 220001})]
    await owner.ask("try_webhook", club=club, webhook=hook)
    (refused,) = await posted(hooked, receiver, 1)
    assert re.fullmatch(r"DiscordBot \(https://cards.test, [\d.]+\)", refused.headers["User-Agent"])
    assert not (await state_when(owner, club, lambda state: "permissions" in (state["failure"] or "")))[
        "stopped"
    ]
    await owner.ask("try_webhook", club=club, webhook=hook)
    assert ["thread_name" in post.json for post in await posted(hooked, receiver, 2)] == [False, True]


def test_a_slack_workflow_is_told_which_address_to_use():
    with pytest.raises(RefusedError, match="Incoming Webhooks"):
        kind_of("https://hooks.slack.com/triggers/T0/123/abc", SERVICES)


async def test_a_webhook_is_in_a_backup_heeds_a_new_list_of_hosts_and_goes_with_its_club(
    hooked, receiver, make_world, tmp_path
):
    club, owner = await found_club(hooked, "Owner")
    hook = (await owner.ask("add_webhook", club=club, url=receiver.slack))["webhooks"][0]["id"]
    await hooked.export(tmp_path / "backup")
    copy = await make_world(backup=tmp_path / "backup", data_dir=tmp_path / "copy", webhook_hosts="none")
    twin = await copy.again(owner)
    await twin.ask("try_webhook", club=club, webhook=hook)
    await state_when(twin, club, lambda state: "no longer allows" in (state["failure"] or ""))
    assert receiver.posts == []
    await owner.ask("delete_player")
    await hooked.jobs_done()
    assert "s3cret" not in await hooked.export(tmp_path / "backup")
