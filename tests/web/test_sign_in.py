import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.processes import NodeProcess, free_port
from tests.support.providers import OidcProvider, StandIns

pytestmark = pytest.mark.slow


@pytest.fixture
async def stand_ins():
    async with StandIns().running() as running:
        yield running


@pytest.fixture
def node(tmp_path, redis_url, stand_ins):
    port = free_port()
    site = f"http://cards.test:{port}"
    with OidcProvider(tmp_path, site) as oidc:
        settings = oidc.settings | stand_ins.settings | {"public_url": site}
        env = {f"KLONDIKE_{name.upper()}": value for name, value in settings.items()}
        with NodeProcess(tmp_path, "--redis", redis_url, env=env, port=port) as process:
            process.oidc = oidc
            yield process
    assert "Traceback" not in process.log.read_text() and "hush" not in process.log.read_text()


async def sign_in(seat, provider):
    await seat.button(f"Sign in with {provider}").click()
    if provider == "School":
        await seat.page.locator("[name=login]").fill("ada")
        await seat.page.locator("[name=password]").fill("any")
        await seat.button("Sign-in").click()
        await seat.button("Continue").click()


@pytest.mark.parametrize("provider", ["School", "GitHub", "Discord"])
async def test_a_guest_signs_in_and_another_browser_with_a_record_asks_first(visit, node, provider):
    ada, bob = await visit("/profile"), await visit("/profile", PHONE)
    await ada.rename("Ada")
    await ada.resign_the_daily()
    await ada.page.goto("/profile")
    async with ada.page.expect_request(
        lambda request: "/signin/" in request.url and "code=" in request.url
    ) as callback:
        await sign_in(ada, provider)
    await ada.sees(f"You sign in with {provider}")
    assert await ada.violations() == []
    await ada.page.goto((await callback.value).url)
    await ada.sees("already used, or has expired. You are still Ada.")

    await bob.rename("signed in")
    await bob.resign_the_daily()
    await expect(bob.page.locator("tr:has(.signed-in)")).to_contain_text("Ada")
    await bob.page.goto("/profile")
    await sign_in(bob, provider)
    await bob.answer("Switch")
    await bob.is_player("Ada")
    await expect(bob.button("Switch back to signed in")).to_be_visible()


async def test_a_refusal_a_hang_and_a_dead_provider_each_end_on_a_clear_page(visit, node, stand_ins):
    ada = await visit("/profile")
    await ada.rename("Ada")

    async def ends_with(text):
        await ada.sees(f"{text} You are still Ada.")
        await ada.page.get_by_role("link", name="Back to your profile").click()

    await ada.button("Sign in with School").click()
    await ada.page.get_by_role("link", name="Cancel").click()
    await ends_with("declined at School.")
    stand_ins.faults = {"token": "hang"}
    await sign_in(ada, "GitHub")
    await ends_with("GitHub did not answer in time.")
    stand_ins.error = "server_error"
    await sign_in(ada, "Discord")
    await ends_with("Discord reported an error (server_error).")
    node.oidc.kill()
    node.kill()
    node.start()  # and so forgets where the provider's pages are
    await ada.page.reload()
    await ada.button("Sign in with School").click()
    await ada.sees("School could not confirm who you are. You are still Ada.")
    await ada.page.keyboard.press("Escape")
    await ada.is_player("Ada")
    await expect(ada.page.locator(".signed-in")).to_have_count(0)
