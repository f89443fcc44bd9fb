"""A browser stays its player, and becomes another only on purpose."""

import json

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.http import fetch
from tests.support.nginx import Nginx
from tests.support.wire import Wire, eventually


@pytest.mark.slow
async def test_a_stale_tab_follows_a_switch_and_the_way_back_works(visit, node):
    ada, bob = await visit("/profile"), await visit("/profile")
    await ada.rename("Ada")
    await bob.rename("Bob")
    await bob.resign_the_daily()
    stale = await bob.new_tab("/")
    await stale.play_solo()
    code = await ada.link_code()

    await bob.page.goto("/profile")
    await bob.use_code(code)
    for text in ("Bob", "Ada", "In play"):
        await expect(bob.dialog).to_contain_text(text)
    assert await bob.violations() == []
    await bob.button("Cancel").click()
    await bob.is_player("Bob")
    await bob.use_code(code)  # it was not spent
    await bob.answer("Switch")
    await bob.is_player("Ada")
    await expect(stale.page.locator("#toast")).to_contain_text("Another tab has switched to Ada")

    node.kill()
    await expect(stale.page.locator("#connection")).to_contain_text("Offline")
    node.start()
    await stale.page.get_by_role("link", name="Profile").click()
    await stale.is_player("Ada")
    await bob.page.evaluate("localStorage.clear()")
    await bob.page.reload()
    await bob.is_player("Ada")
    await bob.button("Switch back to Bob").click()
    await bob.is_player("Bob")
    await stale.is_player("Bob")


async def test_tabs_agree_on_one_new_guest_after_a_deletion(visit):
    first = await visit("/profile")
    await first.rename("Ada")
    tabs = [first, *[await first.new_tab("/profile") for _ in range(3)]]
    for tab in tabs:
        await tab.is_player("Ada")
    await first.button("Delete me").click()
    await first.answer("Delete")

    async def agree():
        names = {await tab.page.locator("h1 bdi").inner_text() for tab in tabs}
        return len(names) == 1 and names != {"Ada"}

    await eventually(agree)
    await first.rename("Anew")
    for tab in tabs:
        await tab.is_player("Anew")
    await expect(first.button("Switch back")).to_have_count(0)


async def test_the_cookie_brings_a_player_back_but_never_opens_a_socket(visit, node, tmp_path):
    with Nginx(tmp_path, node.port, node.port) as nginx:
        ada = await visit("/cards/profile", port=nginx.port)
        await ada.rename("Ada")
        await ada.page.goto(f"http://cards.test:{node.port}/profile")  # another site on the same host
        await ada.rename("Other")
        await ada.page.goto("/cards/help")
        await ada.page.evaluate("localStorage.clear()")
        failures = []

        async def fail_at_first(route):
            failures.append(route)
            await (route.fulfill(status=502) if len(failures) == 1 else route.continue_())

        await ada.page.route("**/recall", fail_at_first)
        await ada.page.goto("/cards/profile")
        await ada.is_player("Ada")
    cookies = await ada.page.context.cookies()
    assert {(each["path"], each["httpOnly"], each["sameSite"]) for each in cookies} == {
        ("/cards/browser", True, "Strict"),
        ("/browser", True, "Strict"),
    }
    header = "; ".join(f"{each['name']}={each['value']}" for each in cookies)
    wire = await (await Wire.open(node.port, additional_headers={"Cookie": header})).hello()
    assert wire.welcome["player"]["name"].startswith("Guest")
    await wire.close()
    assert fetch(node.port, "/browser/recall", "POST", Cookie=header, Content_Type="text/plain")[0] == 403
    status, headers, _ = fetch(node.port, "/browser/recall", "OPTIONS", Origin="http://other.test")
    assert (status, headers["Access-Control-Allow-Origin"]) == (405, None)


@pytest.mark.slow
async def test_a_key_is_offered_once_and_works_as_text_file_and_link(visit):
    ada = await visit("/profile", PHONE)
    await ada.rename("Ada")
    await ada.resign_the_daily()
    await ada.button("Get a recovery key").click()
    await expect(ada.dialog.get_by_role("img", name="QR code")).to_be_visible()
    assert await ada.violations() == []
    saved = (await ada.download("Save as text")).read_text()
    assert (await ada.download("Save QR code")).read_bytes().startswith(b"\x89PNG")
    await ada.button("Done").click()

    laptop, tablet = await visit("/recover"), await visit(saved.split()[-1])
    await laptop.page.get_by_label("Recovery key").fill(saved)
    await laptop.button("Use key").click()
    await laptop.is_player("Ada")
    await expect(tablet.dialog).to_contain_text("Ada")
    assert "#" not in tablet.page.url
    await tablet.answer("Switch")
    await tablet.is_player("Ada")

    await laptop.button("Replace recovery key").click()
    await laptop.dialog.get_by_role("button", name="Replace").dblclick()
    await expect(laptop.dialog.locator(".key")).to_be_visible()
    await (await visit(saved.split()[-1])).sees("a newer one has replaced it")


async def test_an_offer_that_was_passed_over_does_not_come_again(visit):
    ada = await visit("/profile")
    await ada.rename("Ada")
    await ada.resign_the_daily()
    await ada.sees("Keep your record")
    await ada.button("Get a recovery key").scroll_into_view_if_needed()
    await ada.page.wait_for_function("() => JSON.parse(localStorage.klondike).offered")
    await ada.page.reload()
    await expect(ada.page.locator("tr.own")).to_contain_text("Ada")  # asked for after the offer would be
    await expect(ada.button("Get a recovery key")).to_have_count(0)


@pytest.mark.parametrize("is_open", [True, False])
async def test_a_device_that_is_signed_out_says_so_and_is_a_guest(visit, is_open):
    ada = await visit("/profile")
    await ada.rename("Ada")
    phone = await visit("/profile", PHONE, user_agent="Mozilla/5.0 (iPhone; like Mac OS X) Safari/604.1")
    await phone.use_code(await ada.link_code())
    await phone.is_player("Ada")
    if not is_open:
        await phone.page.goto("about:blank")
    await ada.page.reload()
    await ada.button("Sign out Safari on iPhone").click()
    await ada.answer("Sign out")
    await expect(ada.button("Sign out Safari on iPhone")).to_have_count(0)
    if not is_open:
        await phone.page.goto("/profile")
    await expect(phone.page.locator("#toast")).to_contain_text("signed out")
    await expect(phone.page.locator("h1")).to_contain_text("Guest")


async def test_a_rename_and_a_deletion_reach_an_open_room_and_the_data_downloads(visit):
    bob = await visit()
    ada = await visit(await bob.host("Bob"))
    await ada.give_name("Ada")
    await ada.page.get_by_label("Say something").fill("Hello")
    await ada.button("Send").click()
    profile = await ada.new_tab("/profile")
    await profile.rename("Countess")
    await expect(bob.page.locator(".chat-log")).to_contain_text("Countess Hello")
    data = json.loads((await profile.download("Download my data")).read_text())
    assert (data["player"][0]["name"], data["chat"][0]["lines"][0]["text"]) == ("Countess", "Hello")
    await profile.button("Delete me").click()
    await profile.answer("Delete")
    await expect(bob.page.locator("#app")).not_to_contain_text("Countess")
    await ada.sees("Same deal")
    await expect(bob.page.locator("#app")).not_to_contain_text("Guest")
