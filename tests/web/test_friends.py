"""From a race with a stranger to a challenge between friends."""

from playwright.async_api import expect

from tests.support.clubs import give_up


async def test_a_rival_becomes_a_friend_who_is_challenged_and_invites_back(scene, visit):
    code, rival = await scene.race(), scene.rival
    ada = await visit(f"/race/{code}/1", port=scene.world.node.port, token=scene.me.token)
    await ada.button("Add, mute or report Борис").click()
    await ada.answer("Add as a friend")
    await rival.event("inbox_changed")
    await rival.ask("add_friend", player=scene.me.id)
    await expect(ada.page.locator(".unread")).to_have_text("1")
    await ada.page.get_by_role("link", name="Friends").click()
    await expect(ada.page.locator(".unread")).to_have_text("")
    await ada.button("Challenge").click()
    await ada.sees("It closes in")
    await rival.ask("join_challenge", challenge=ada.page.url.rpartition("/")[2])
    await rival.ask("start")
    await give_up(rival)
    await ada.button("Start the clock").click()
    await ada.dealt()
    await expect(ada.page.locator(".rivals li")).to_have_count(2)
    await ada.button("Resign").click()
    await ada.answer("Resign")
    await expect(ada.button("Challenge back")).to_be_visible()

    room = await scene.room()
    await rival.ask("invite_friend", player=scene.me.id)
    await ada.page.locator("#call").get_by_role("link", name="Join").click()
    await ada.sees(f"Room {room}")
