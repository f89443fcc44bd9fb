import re

from playwright.async_api import expect

from tests.engine.test_review import casual_game
from tests.support.browser import PHONE
from tests.support.wire import Wire
from tests.support.world import KNOWN_DEAL, KNOWN_LINE


async def game_played(port, line, **deal):
    wire = await (await Wire.open(port)).hello("Bob")
    await wire.ask("create_room", max_players=1, countdown_s=0, **deal)
    await wire.ask("start")
    wire.game = (await wire.event("dealt"))["game"]
    if (await wire.play(line))["status"] != "won":
        await wire.ask("resign")
    await wire.close()
    return wire.game["id"]


async def test_par_stands_beside_a_result_and_is_played_back(visit, site_port):
    ada = await visit(f"/replay/{await game_played(site_port, KNOWN_LINE, **KNOWN_DEAL)}")
    await ada.sees(f"the shortest we found. This game took {len(KNOWN_LINE)}.")
    await ada.page.get_by_role("link", name="Show a win").click()
    await expect(ada.page.locator(".caption")).to_contain_text(re.compile(r"^[1-9]\d*/"))  # it plays
    await ada.page.get_by_label("Move").press("End")
    await expect(ada.page.locator('.card.up[data-pile="7"]')).to_have_count(13)
    await ada.button("Play this deal").click()
    await ada.button("Resign").click()
    await ada.answer("Resign")
    await ada.sees("the shortest we found")
    await ada.page.goto("/par?seed=Oracle-1&draw=3")
    await ada.sees("cannot be won, so it has no par")


async def test_a_mistake_is_shown_and_tried_again(visit, site_port):
    game = casual_game(7, 1)
    lost = await game_played(site_port, [move.text for move in game.history], seed=game.seed)
    ada = await visit(f"/replay/{lost}", PHONE)
    await ada.sees("A mistake in which card to chase")
    await ada.sees("Par is")
    for width, height in ((320, 568), (640, 340), (1366, 650), (360, 640)):
        await ada.page.set_viewport_size({"width": width, "height": height})
        felt = await ada.page.locator(".felt").bounding_box()
        assert felt["height"] > height / 3
        await ada.button("Save").click(trial=True)
    await ada.button("The better choice").click()
    await ada.sees("88/88 · The better choice")
    await ada.button("Try again from here").click()
    await expect(ada.button("Undo")).to_be_enabled()
    await ada.play(["7S t2", "6H t2"])
    await ada.page.reload()
    await expect(ada.card("6H")).to_have_attribute("data-pile", "1")
    await ada.button("Undo").click()
    await ada.button("Undo").click()
    await expect(ada.card("7S")).not_to_have_attribute("data-pile", "1")
