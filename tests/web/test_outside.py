"""A stream's page, a race replayed whole, CSV files and webhooks."""

import io

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.support.receiver import Receiver
from tests.support.world import deal

FULL_HD = {"viewport": {"width": 1920, "height": 1080}}


@pytest.mark.slow
async def test_a_stream_is_clear_framed_and_live_and_its_race_can_be_replayed_whole(visit, one_world):
    world, port = one_world, one_world.node.port
    code, ada, bob = await world.race("Ada", "<b>Bob</b>")
    key = (await ada.ask("stream_link"))["stream"]
    stream = await visit(f"/stream/{key}", FULL_HD, port)
    await expect(stream.page.locator("li")).to_have_count(2)
    await bob.play(["draw"] * 2)
    await world.win(ada, 40)
    await expect(stream.page.locator("li.won")).to_have_text("1Ada0:40.0")
    assert code not in await stream.page.content()
    assert (await stream.page.locator("li.won").bounding_box())["height"] > 50
    picture = Image.open(io.BytesIO(await stream.page.screenshot(omit_background=True)))
    assert picture.getpixel((1500, 800))[3] == 0

    framing = await visit(f"http://127.0.0.1:{port}/healthz", port=port)
    await framing.page.set_content(f'<iframe src="http://cards.test:{port}/stream/{key}"></iframe>')
    await bob.ask("resign")
    await ada.event("race_ended")
    await deal(ada, bob)
    await expect(framing.page.frame_locator("iframe").locator("h1")).to_contain_text("Race 2")

    await stream.page.goto(f"/race/{code}/1")
    assert "<b>Bob</b>" in (await stream.download("Download CSV")).read_text("utf-8-sig")
    await stream.page.get_by_role("link", name="Replay the whole race").click()
    await expect(stream.page.locator(".boards .table")).to_have_count(2)
    await stream.page.get_by_label("Time").fill("40000")
    await expect(stream.page.locator(".boards .won h2")).to_have_text("Ada1. 0:40.0")
    assert await stream.violations() == []


async def test_an_admin_adds_a_webhook_tries_it_and_sees_it_fail(visit, make_world, redis_url):
    async with Receiver().running() as receiver:
        world = await make_world(redis=redis_url, webhook_hosts=receiver.url)
        olga = await visit("/clubs", port=world.node.port)
        await olga.page.get_by_label("The club’s name").fill("Office")
        await olga.button("Found it").click()
        await olga.give_name("Olga")
        await olga.page.get_by_label("A webhook’s address").fill(receiver.discord)
        await olga.page.keyboard.press("Enter")
        await olga.button("Try it").click()
        await olga.sees("Last posted")
        assert f"http://cards.test:{world.node.port}/club/" in receiver.posts[0].json["content"]
        receiver.answers = [(404, {})]
        world.clock.advance(1)
        await olga.button("Try it").click()
        await olga.sees("the webhook is gone")
        assert "s3cret" not in await olga.page.content()
