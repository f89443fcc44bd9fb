import asyncio

import pytest
from playwright.async_api import expect

from klondike_server.solving.stock import Kind
from tests.support.browser import PHONE, STOCK, WITH_MOTION, Seat
from tests.support.deals import SHORT_DEAL, SHORT_LINE
from tests.support.proxy import Proxy
from tests.support.terminal import Terminal
from tests.support.world import KNOWN_DEAL, KNOWN_LINE

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.real_dealing
@pytest.mark.slow
async def test_a_desktop_and_a_phone_race_to_finish(visit, node_in_process):
    await node_in_process.services.dealer.stock.add(Kind(3, None, None), SHORT_DEAL["seed"])
    ada = await visit(device=WITH_MOTION)
    link = await ada.host("Ada")
    assert not await ada.page.evaluate("isSecureContext")
    await ada.button("Copy link").click()
    await expect(ada.page.locator("#toast")).to_have_text("Copied")
    await ada.page.get_by_label("Draw").select_option(label="3 cards")
    bob = await visit(link, PHONE)
    await bob.use_finger()
    await bob.give_name(MARKUP)
    await bob.page.get_by_label("Say something").fill(f"<b>{MARKUP}")
    await bob.button("Send").click()
    await ada.sees(f"<b>{MARKUP}")
    await ada.button("Start the race").click()
    await asyncio.gather(ada.dealt(), bob.dealt())

    line = SHORT_LINE
    await asyncio.gather(ada.play(line[:-1]), bob.play(line[:-1]))
    await expect(ada.button("Finish")).to_be_hidden()
    await ada.play(line[-1:])
    await ada.button("Finish").click()
    await expect(bob.page.locator("#toast")).to_contain_text("Ada pressed Finish")
    await ada.button("Watch").click()
    await ada.sees(f"Watching {MARKUP}")
    await bob.play(line[-1:])
    await bob.button("Finish").tap()

    await ada.sees("You won!")
    await bob.sees("You finished 2nd")
    await bob.sees("The seed matches the commitment")
    await expect(ada.page.locator(".chart .run")).to_have_count(2)
    await expect(ada.page.locator("main img:not(.invitation img), main b")).to_have_count(0)
    await ada.button("Rematch").click()
    await bob.dealt()


@pytest.mark.slow
async def test_a_reload_and_a_restart_lose_nothing(visit, node):
    ada = await visit()
    await ada.host("Ada")
    await ada.page.get_by_label("Draw").select_option(label="3 cards")
    await ada.button("Start the race").click()
    await ada.dealt()
    line = ada.line_to_finish()
    await ada.play(line[:12])
    await ada.button("Undo").click()
    await expect(ada.page.locator("#announcer")).to_contain_text("Undo")
    before = await ada.cards_shown()
    await ada.page.reload()
    await ada.dealt()
    assert await ada.cards_shown() == before

    node.kill()
    await expect(ada.page.locator("#connection")).to_contain_text("Offline")
    await ada.play(line[11:12])
    await asyncio.to_thread(node.start)
    await expect(ada.page.locator("#connection")).to_be_empty()
    await ada.play(line[12:16])
    await ada.hurry_through(line[16:])
    await ada.button("Finish").click()
    await ada.sees("You won!")


@pytest.mark.slow
async def test_a_whole_game_over_a_slow_connection(visit, site_port):
    async with Proxy(lambda: site_port, round_trip_s=0.3) as proxy:
        ada = await visit(port=proxy.port)
        await ada.play_solo(**SHORT_DEAL)
        await ada.play(SHORT_LINE)
        await ada.button("Finish").click()
        await ada.sees("You won!")


async def test_moves_show_before_the_server_answers_and_survive_a_lost_reply(visit, site_port):
    async with Proxy(lambda: site_port) as proxy:
        ada = await visit(device=WITH_MOTION, port=proxy.port)
        await ada.play_solo(seed="42")
        proxy.answering.clear()
        await ada.tap("3S")
        await ada.tap("4H")
        await ada.tap(STOCK)
        for card in ("3S", "4H"):
            await expect(ada.card(card)).to_have_attribute("data-pile", "2")
        await expect(ada.page.locator("#connection")).to_contain_text("Waiting")
        proxy.cuts = 1
        proxy.answering.set()
        for card in ("7D", "KS", "2D"):
            await expect(ada.card(card)).to_be_visible()
        await expect(ada.page.locator(".stats dd").nth(1)).to_have_text("3")


async def test_a_refused_move_rolls_back(visit):
    ada = await visit(device=WITH_MOTION)
    await ada.play_solo(seed="42")
    before = await ada.cards_shown()
    corrupt = """() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) { send.call(this, text.replace("3S t2", "3S t1")); };
    }"""
    await ada.page.evaluate(corrupt)
    await ada.tap("3S")
    await expect(ada.page.locator("#toast")).to_contain_text("cannot go on")
    assert await ada.cards_shown() == before


async def test_a_second_tab_takes_over_and_gives_back(visit, redis_url):
    first = await visit()
    await first.play_solo(seed="42")
    second = Seat(await first.page.context.new_page(), redis_url)
    await second.page.goto("/")
    await second.page.get_by_role("link", name="Continue").click()
    await first.sees("Playing elsewhere")
    await second.tap(STOCK)
    await expect(second.card("2D")).to_be_visible()
    await first.button("Play here").click()
    await expect(first.card("2D")).to_be_visible()
    await second.sees("Playing elsewhere")


@pytest.mark.slow
async def test_a_phone_that_was_locked_catches_up_with_a_rival_in_a_terminal(visit, node):
    deal = ["--seed", KNOWN_DEAL["seed"], "--draw", str(KNOWN_DEAL["rules"]["draw"]), "--countdown", "0"]
    ada = await Terminal.run("play", "--server", node.url, "--name", "Ada", *deal)
    bob = await visit((await ada.shows(r"/r/\w+"))[0], PHONE)
    await bob.give_name("Bob")
    await ada.shows("Bob")
    ada.type("start")
    await bob.dealt()
    await bob.play(KNOWN_LINE[:5])
    await expect(bob.page.locator("#connection")).to_be_empty()
    before = await bob.cards_shown()

    phone = await bob.page.context.new_cdp_session(bob.page)
    await phone.send("Page.setWebLifecycleState", {"state": "frozen"})
    ada.type(*KNOWN_LINE)
    await ada.shows("You won")
    node.kill()  # a sleeping phone's socket dies unnoticed
    await asyncio.to_thread(node.start)
    await phone.send("Page.setWebLifecycleState", {"state": "active"})

    assert await bob.cards_shown() == before
    await bob.play(KNOWN_LINE[5:10])
    await bob.hurry_through(KNOWN_LINE[10:])
    await bob.sees("You finished 2nd")
    await ada.shows("Race 1 is over")
    await ada.end()
