"""The door of a site for members, and the console."""

from playwright.async_api import expect


async def test_a_stranger_waits_at_the_door_until_the_operator_invites_them(make_world, visit, tmp_path):
    (tmp_path / "rules.md").write_text("# House rules")
    world = await make_world(data_dir=tmp_path, access="members", site_name="Class 5b", site_pages=tmp_path)
    boss = await world.player("Olga", invite=(await world.node.services.door.invite(1, 10**6, None)).code)
    await world.node.site.actions.take(None, "appoint_operator", boss.id)
    olga = await visit("/console?show=invitations", port=world.node.port, token=boss.token)
    await olga.button("Make it").click()
    link = await olga.dialog.locator(".link").inner_text()

    ada = await visit("/daily", port=world.node.port)
    await ada.sees("This site is for its members")
    assert await ada.page.title() == "Class 5b"
    await expect(ada.page.locator("#footer a")).to_have_text(["House rules"])
    assert await ada.violations() == []
    await ada.page.get_by_label("A recovery key or a code").fill("AAAA-BBBB")
    await ada.button("Continue").click()
    await ada.sees("That code is wrong")
    await ada.page.get_by_label("An invitation link or code").fill(link)
    await ada.button("Open").click()
    await ada.give_name("Ada")
    await ada.sees("Daily challenge")
    await olga.sees("Used: 1 of 50")

    await boss.ask("announce", message="Break at ten")
    await expect(ada.page.locator("#banner")).to_have_text("Break at ten")
    await ada.page.get_by_role("link", name="House rules").click()
    await expect(ada.page.locator("h1")).to_have_text("House rules")
    assert await ada.violations() == []
