"""A room on its second race, and after."""

import asyncio

import pytest
from playwright.async_api import expect

from klondike_engine import shuffled_deck
from klondike_engine.decks import write_deck
from tests.support.browser import PHONE


async def guest(visit, path, name, **options):
    seat = await visit(path, **options)
    await seat.give_name(name)
    return seat


async def resign(seat):
    await seat.button("Resign").click()
    await seat.answer("Resign")


@pytest.mark.slow
async def test_after_a_race_the_page_shows_the_room_as_it_is(visit):
    ada = await visit()
    path = await ada.host("Ada")
    bob = await guest(visit, path, "Bob", device=PHONE)
    await ada.sees("Bob")
    await ada.button("Add a computer, hard").click()
    await ada.page.get_by_label("Series").select_option(label="3 deals")
    await ada.page.get_by_label("A seed to deal").fill("42")
    await ada.button("Use seed").click()
    await bob.sees("Seed 42")
    await ada.button("Start the race").click()
    await bob.sees("Deal 1 of 3")
    await bob.dealt()
    await bob.play(["draw", "draw", "AC f"])
    await resign(bob)
    await resign(ada)
    await ada.sees("resigned · 3 moves · score 10")
    await ada.sees("Series after deal 1 of 3")
    await ada.page.get_by_label("Scoring").select_option(label="Vegas")
    await bob.sees("Unranked: only unlimited passes")

    await ada.button("Remove Computer (hard)").click()
    await ada.button("Remove Bob").click()
    await ada.answer("Remove")
    await expect(ada.page.locator(".people li")).to_have_count(1)
    await ada.button("Host options").click()
    assert await ada.violations() == []
    await ada.answer("Let removed players back (1)")
    cy = await visit(f"{path}?watch")
    await cy.sees("Invite friends")
    await cy.sees("Last race")
    await cy.button("Take a seat").click()
    await cy.give_name("Cy")
    await expect(ada.page.locator(".people li")).to_have_count(2)
    await bob.page.reload()
    await expect(ada.page.locator(".people li")).to_have_count(3)

    await ada.page.get_by_role("link", name="Replay of Bob").click()
    await ada.button("Race this deal").click()
    await ada.sees("Seed 42")


@pytest.mark.slow
async def test_a_host_who_sits_out_watches_a_board_through_a_reconnect(visit, node):
    ada = await visit()
    bob = await guest(visit, await ada.host("Ada"), "Bob")
    await ada.sees("Bob")
    await ada.page.get_by_label("Spectators see boards").click()
    await ada.page.get_by_label("Sit out and watch").click()
    await bob.sees("host · sitting out")
    await ada.button("Start the race").click()
    await bob.dealt()
    await ada.button("Watch Bob").click()
    await ada.dealt()
    node.kill()
    await expect(ada.page.locator("#connection")).to_contain_text("Offline")
    await asyncio.to_thread(node.start)
    await bob.play(["draw", "draw"])
    await expect(ada.page.locator(".stats dd").nth(1)).to_have_text("2")


async def test_an_invitation_to_this_machine_says_so(visit, site_port):
    ada = await visit(f"http://127.0.0.1:{site_port}")
    await ada.host("Ada")
    await ada.sees("--lan")


@pytest.mark.real_dealing
async def test_a_room_is_told_that_its_deal_is_being_looked_for(visit, one_world):
    ada = await visit(port=one_world.node.port)
    await ada.host("Ada")
    async with one_world.node.services.workers.deals.turns.take("someone"):
        await ada.button("Start the race").click()
        await expect(ada.page.locator("#toast")).to_contain_text("Looking for a deal… The server is shared")
    await expect(ada.page.locator(".countdown span")).to_be_visible()


@pytest.mark.slow
async def test_a_pasted_deal_is_played_replayed_and_copied(visit):
    cards = shuffled_deck("42")
    ada = await visit(device=PHONE)
    await ada.host("Ada")
    await ada.page.get_by_label("A seed to deal").fill(write_deck(cards, "digits"))
    await ada.button("Use seed").click()
    await expect(ada.page.get_by_text("If it is a deal, use “Paste a deal”")).to_be_visible()
    await ada.page.get_by_label("A seed to deal").fill("7")
    await ada.button("Use seed").click()
    await ada.sees("Seed 7")
    await ada.button("Paste a deal").click()
    await ada.page.get_by_label("The deal").fill(write_deck(cards, "pysol").replace("AS", "AC"))
    await ada.answer("Use this deal")
    await ada.sees("Missing: AS. More than once: AC.")
    assert await ada.violations() == []
    await ada.page.get_by_label("The deal").fill(f"{write_deck(cards, 'cards')}\n" * 40)
    await ada.answer("Use this deal")
    await ada.sees("far longer than one deal")
    await ada.page.get_by_label("The deal").fill("# A long comment.\n" * 400 + write_deck(cards, "pysol"))
    await ada.answer("Use this deal")
    await ada.button("Start the race").click()
    await ada.dealt()
    await ada.play(["draw", "draw", "AC f"])
    await resign(ada)
    await ada.page.locator("a[href^='/replay/']").first.click()
    await ada.page.get_by_text("Check the deal").click()
    await ada.page.evaluate("navigator.clipboard = { writeText: (text) => (window.copied = text) }; 0")
    for label in ("Cards", "Digits", "PySol"):
        await ada.page.get_by_role("button", name=label, exact=True).click()
        assert await ada.page.evaluate("window.copied") == write_deck(cards, label.lower())
