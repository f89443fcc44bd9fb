"""What a player did is never dropped or destroyed unasked."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, PHONE, STOCK, WITH_MOTION
from tests.support.deals import SHORT_DEAL, SHORT_LINE
from tests.support.proxy import Proxy


async def has_moves(seat, count):
    await expect(seat.page.locator(".stats dd").nth(1)).to_have_text(str(count))


async def test_moves_made_offline_outlast_the_page_and_a_new_deal_does_not(visit, node):
    ada = await visit()
    await ada.play_solo(seed="42")
    node.kill()
    await expect(ada.page.locator("#connection")).to_contain_text("Offline")
    await ada.play(["3S t2", "draw", "draw"])
    await ada.button("New deal").click()
    await ada.answer("New deal")
    await expect(ada.page.locator("#toast")).to_contain_text("You are offline, so nothing was done")
    await ada.page.get_by_role("link", name="Home").click()
    await asyncio.to_thread(node.start)
    await ada.page.reload()
    await ada.page.get_by_role("link", name="Continue").click()
    await expect(ada.card("AC")).to_be_visible()
    await has_moves(ada, 3)


async def test_quick_undos_after_a_reload_all_count(visit, site_port):
    async with Proxy(lambda: site_port) as proxy:
        ada = await visit(port=proxy.port)
        await ada.play_solo(seed="42")
        await ada.play(["draw"] * 7)
        await expect(ada.page.locator('.card.up[data-pile="11"]')).to_have_count(7)
        await ada.page.reload()
        await has_moves(ada, 7)
        proxy.answering.clear()
        for _ in range(6):
            await ada.button("Undo").click()
        proxy.answering.set()
        await expect(ada.page.locator('.card[data-pile="11"]')).to_have_count(1)


async def test_a_new_deal_asks_and_leaves_space_to_the_stock_and_a_double_click_buries_nothing(visit):
    ada = await visit()
    await ada.play_solo(seed="42", rules={"passes": 1})
    await ada.page.mouse.dblclick(*await ada.spot(STOCK))
    await expect(ada.card("2D")).to_be_visible()
    await has_moves(ada, 1)
    await ada.button("New deal").click()
    await ada.answer("New deal")
    await has_moves(ada, 0)
    await ada.page.keyboard.press("Space")
    await has_moves(ada, 1)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.slow
async def test_a_line_begun_before_the_deal_is_finished_and_sent_once(visit, device):
    ada = await visit()
    bob = await visit(await ada.host("Ada"), device)
    await bob.give_name("Bob")
    await bob.page.get_by_label("Say something").press_sequentially("goo")
    await ada.button("Start the race").click()
    await bob.dealt()
    await bob.page.keyboard.type("d luck")
    await bob.button("Send").dblclick()
    await bob.page.get_by_label("Say something").fill("all")
    await bob.button("Send").click()
    await expect(ada.page.locator(".chat-log p > bdi")).to_have_text(["good luck", "all"])
    await has_moves(bob, 0)


async def test_chat_opens_on_its_newest_line_and_stays_put_while_one_reads(visit, one_world):
    code, bob = await one_world.lobby("Bob")
    for number in range(30):
        await bob.ask("chat", text=f"line {number}.")
    ada = await visit(f"/r/{code}", port=one_world.node.port)
    await ada.give_name("Ada")
    log = ada.page.locator(".chat-log")
    await log.scroll_into_view_if_needed()
    await expect(log.get_by_text("line 29.")).to_be_in_viewport()
    await log.evaluate("log => new Promise(done => { log.onscroll = done; log.scrollTo(0, 0) })")
    await bob.ask("chat", text="one more")
    await expect(log.get_by_text("one more")).to_be_attached()
    await expect(log.get_by_text("line 0.")).to_be_in_viewport()


@pytest.mark.slow
async def test_a_new_deal_during_the_celebration_lies_still(visit):
    ada = await visit(device=WITH_MOTION)
    await ada.play_solo(**SHORT_DEAL)
    await ada.hurry_through(SHORT_LINE)
    await ada.button("Finish").click()
    whirling = "document.getAnimations().filter(each => each.effect.getTiming().duration === 3000)"
    # Paused, the whirl would last for ever, so only the new deal can end it.
    await ada.page.wait_for_function(f"() => {whirling}.map(each => each.pause()).length === 52")
    await ada.button("New deal").click()
    await has_moves(ada, 0)
    assert await ada.page.evaluate(f"{whirling}.length") == 0


async def test_a_new_deal_on_a_silent_line_is_refused_and_wipes_nothing_later(visit, site_port):
    async with Proxy(lambda: site_port) as proxy:
        ada = await visit(port=proxy.port)
        await ada.play_solo(seed="42")
        await ada.play(["draw"])
        await expect(ada.card("2D")).to_be_visible()
        proxy.answering.clear()
        await ada.button("New deal").click()
        await ada.answer("New deal")
        await expect(ada.page.locator("#toast")).to_contain_text("this game stays")
        proxy.answering.set()
        await ada.play(["draw"])
        await expect(ada.card("AC")).to_be_visible()
        await has_moves(ada, 2)


async def test_a_run_of_taps_on_a_one_pass_stock_loses_only_the_double_click_and_says_so(visit):
    ada = await visit()
    await ada.play_solo(seed="42", rules={"passes": 1})
    await ada.page.mouse.click(*await ada.spot(STOCK), click_count=6)
    await expect(ada.page.locator("#toast")).to_contain_text("draws once")
    await has_moves(ada, 5)
