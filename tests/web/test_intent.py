"""What a player means is done or answered, and nothing else is done."""

from playwright.async_api import expect

from tests.support.clubs import schedule
from tests.support.proxy import Proxy
from tests.support.wire import eventually

WASTE = '.card.up[data-pile="11"]'


async def test_the_dailys_clock_never_starts_behind_the_players_back(scene, visit):
    async with Proxy(lambda: scene.world.node.port) as line:
        ada = await visit("/daily", port=line.port, token=scene.me.token)
        await ada.sees("Start the clock")
        with line.cut():
            await expect(ada.page.locator("#connection")).to_contain_text("Offline")
            await ada.button("Start the clock").click()
            await expect(ada.page.locator("#toast")).to_have_text("You are offline, so nothing was done.")
            await ada.button("Start the clock").click()
            await ada.page.get_by_role("link", name="Klondike Race home").click()
        await ada.sees("Today’s leaders")
        await ada.button("Today’s daily").click()
        await ada.sees("Start the clock")
        line.answering.clear()  # the first step is taken, and the player leaves before its answer
        await ada.button("Start the clock").click()
        await ada.page.get_by_role("link", name="Klondike Race home").click()
        line.answering.set()
        await ada.sees("Today’s leaders")
        assert (await scene.me.ask("daily"))["attempt"] is None
        await ada.page.close()


async def test_a_ghosts_rules_do_not_become_ones_own(visit):
    ada = await visit()
    await ada.play_solo(seed="42", rules={"draw": 3, "scoring": "vegas"})
    await ada.button("Resign").click()
    await ada.answer("Resign")
    await ada.page.get_by_role("checkbox", name="Undo").uncheck()
    await ada.page.get_by_label("Passes").select_option("3")
    await ada.page.wait_for_function("() => JSON.parse(localStorage.klondike).passes === 3")
    assert (
        (await ada.page.evaluate("JSON.parse(localStorage.klondike)")).keys().isdisjoint({"draw", "scoring"})
    )


async def test_a_silenced_player_is_told_before_they_write(scene, visit):
    guest = await scene.world.player()
    code = await scene.room()
    silence = await scene.world.node.site.actions.take(None, "silence", guest.id, for_s=3600)
    ada = await visit(f"/r/{code}", port=scene.world.node.port, token=guest.token)
    await ada.sees("A moderator has silenced you")
    await expect(ada.page.locator("dialog, .chat input")).to_have_count(0)
    await scene.world.node.site.actions.undo(None, silence.id)
    await expect(ada.page.get_by_label("Say something")).to_be_visible()


async def test_an_entrant_on_another_page_is_called(scene, visit):
    tournament = await schedule(scene.world, scene.rival, scene.me, in_s=600)
    ada = await visit("/leaderboards", port=scene.world.node.port, token=scene.me.token)
    await ada.sees("Fastest wins")
    scene.world.clock.advance(550)
    await expect(ada.page.locator("#call")).to_contain_text("Deal 1 of Friday starts in")
    await ada.page.get_by_role("link", name="Go there").click()
    await expect(ada.page).to_have_url(f"/t/{tournament}")
    await expect(ada.page.locator("#call")).to_be_empty()


async def test_a_new_deal_shows_no_game_over_on_the_way(visit):
    ada = await visit()
    await ada.play_solo()
    await ada.play(["draw"])
    await ada.page.evaluate(
        """() => new MutationObserver(() => {
            window.flashed ||= /game (is )?over/i.test(document.body.textContent);
        }).observe(document.body, { subtree: true, childList: true, characterData: true })"""
    )
    await ada.button("New deal").click()
    await ada.answer("New deal")
    await expect(ada.page.locator(WASTE)).to_have_count(0)
    await ada.dealt()
    assert await ada.page.evaluate("window.flashed") is False


async def test_two_clicks_send_two_aces_up_and_a_double_click_says_what_it_left(visit):
    ada = await visit()
    await ada.play_solo(seed="567")
    devtools, (x, y) = await ada.page.context.new_cdp_session(ada.page), await ada.spot(11)
    began = await ada.page.evaluate("Date.now() / 1000")

    async def click_at(seconds):
        for kind in ("mousePressed", "mouseReleased"):
            event = {
                "type": kind,
                "x": x,
                "y": y,
                "button": "left",
                "clickCount": 1,
                "timestamp": began + seconds,
            }
            await devtools.send("Input.dispatchMouseEvent", event)

    await ada.play(["draw", "draw"])
    await expect(ada.page.locator(WASTE)).to_have_count(2)
    for seconds in (0, 0.3):
        await click_at(seconds)
    await expect(ada.page.locator(WASTE)).to_have_count(0)
    for _ in range(2):
        await ada.button("Undo").click()
    for seconds in (5, 5.1):
        await click_at(seconds)
    await expect(ada.page.locator("#toast")).to_contain_text("A double click moves one card")
    await expect(ada.page.locator(WASTE)).to_have_count(1)


async def test_draws_are_kept_while_an_undo_waits_for_the_server(visit, site_port):
    async with Proxy(lambda: site_port) as line:
        ada = await visit(port=line.port)
        await ada.play_solo(seed="42")
        await ada.play(["draw"])
        await expect(ada.page.locator(WASTE)).to_have_count(1)
        await ada.page.reload()
        await ada.dealt()
        line.answering.clear()
        await ada.button("Undo").click()
        await ada.play(["draw"] * 3)
        line.answering.set()
        await expect(ada.page.locator(WASTE)).to_have_count(3)
        await ada.page.close()


async def test_undo_keeps_the_focus_redo_follows_it_and_enter_is_the_focused_controls(visit):
    ada = await visit()
    await ada.play_solo(seed="42")
    await ada.play(["draw", "draw"])
    await ada.button("Undo").focus()
    for _ in range(2):
        await ada.page.keyboard.press("Enter")
    await expect(ada.button("Undo")).to_be_disabled()
    await expect(ada.button("Undo")).to_be_focused()
    await ada.page.locator(".news").focus()
    await ada.page.keyboard.press("Enter")
    await ada.page.keyboard.press("r")
    await expect(ada.page.locator(WASTE)).to_have_count(1)
    await ada.button("Redo").click()
    await expect(ada.page.locator(WASTE)).to_have_count(2)
    await expect(ada.button("Redo")).to_be_disabled()


async def test_a_tab_keeps_the_focus_when_it_is_chosen(visit):
    ada = await visit("/leaderboards")
    tab = ada.page.get_by_role("link", name="Rating")
    await tab.press("Enter")
    await ada.sees("Ratings from races")
    await expect(tab).to_be_focused()


async def test_a_pause_hides_the_cards_and_outlasts_a_reload(visit):
    ada = await visit()
    await ada.play_solo()
    await expect(ada.button("Pause")).to_have_count(0)
    await ada.play_solo(seed="42")
    await ada.button("Pause").click()
    await expect(ada.page.locator(".table")).to_be_hidden()
    await ada.page.reload()
    await ada.sees("your clock stands still")
    await ada.button("Resume").click()
    await expect(ada.page.locator(".table")).to_be_visible()
    await ada.page.keyboard.press("d")
    await expect(ada.page.locator(".stock-count")).to_have_attribute("data-count", "23")


async def test_the_table_is_read_as_it_is_shown_for_either_hand(visit):
    ada = await visit(device={"viewport": {"width": 1366, "height": 650}})
    await ada.play_solo(seed="42")
    await ada.play(["draw", "draw", "AC f"])
    read = "all => [...new Set(all.map((each) => Number(each.dataset.pile)))]"
    piles = ada.page.locator(".table [data-pile]")
    assert await piles.evaluate_all(read) == [12, 11, 7, 8, 9, 10, *range(7)]
    assert len({(await ada.spot(pile))[1] for pile in (7, 8, 9, 10, 12)}) == 1
    await ada.button("Help").click()
    await ada.page.get_by_label("Left-handed layout").check()
    await eventually(lambda: _are(piles.evaluate_all(read), [7, 8, 9, 10, 11, 12, *range(7)]))
    assert (await ada.spot(12))[0] == (await ada.spot(6))[0]


async def _are(found, wanted):
    return await found == wanted


async def test_a_newcomer_is_offered_a_guided_game_once_and_wins_it(visit):
    ada = await visit()
    await ada.page.get_by_role("link", name="Play a guided game").click()
    await ada.sees("Step 1 of 7")
    await ada.play(["draw"])
    await expect(ada.page.locator("#toast")).to_contain_text("try the one that glows")
    await ada.play(["AS f", "8S t3", "KD t2", "TC t2", "draw", "AH f"])
    await ada.button("Finish").click()
    await ada.sees("You won!")
    await expect(ada.card("KS")).to_have_attribute("data-pile", "10")
    await ada.page.goto("/")
    await ada.sees("Today’s leaders")
    await expect(ada.page.locator(".offer")).to_have_count(0)
