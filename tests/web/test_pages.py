import gzip
import re
from importlib.resources import files

import pytest
from playwright.async_api import expect

from tests.support.http import fetch
from tests.support.nginx import Nginx


async def test_the_daily_ends_in_a_place_and_a_result_to_share(visit):
    ada = await visit("/daily?draw=3")
    await ada.button("Start the clock").click()
    await ada.give_name("Ada")
    await ada.dealt()
    await ada.button("Resign").click()
    await ada.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    await ada.sees("You reached 0/52. 1st of 1 so far.")
    await expect(ada.page.locator("tr.own")).to_contain_text("Ada")
    await ada.sees("Klondike Race daily")


def test_files_have_types_caching_and_a_strict_policy(node):
    status, headers, page = fetch(node.port, "/r/K7QX2M?x=1")
    assert (status, headers.get_all("Content-Type")) == (200, ["text/html; charset=utf-8"])
    assert "default-src 'none'" in headers["Content-Security-Policy"] and "unsafe" not in str(headers)
    assert fetch(node.port, "/r/K7QX2M", If_None_Match=headers["ETag"])[0] == 304
    assert gzip.decompress(fetch(node.port, "/r/K7QX2M", Accept_Encoding="gzip")[2]) == page
    assert fetch(node.port, "/static/js/main.js", "HEAD")[1]["Content-Type"].startswith("text/javascript")
    assert fetch(node.port, "/qr.svg?link=http://a.test/r/K7QX2M")[1]["Content-Type"] == "image/svg+xml"
    assert (fetch(node.port, "/qr.svg?link=anything")[0], fetch(node.port, "/", "POST")[0]) == (400, 405)


def test_a_path_cannot_leave_the_static_folder(node):
    for path in (
        "/static/../__init__.py",
        "/static/%2e%2e/__init__.py",
        "/static/js/",
        "/static//etc/passwd",
    ):
        assert fetch(node.port, path)[0] == 404


async def test_the_site_has_a_manifest_from_any_page(visit, site_port):
    ada = await visit("/r/NOSUCH")
    found = await (await ada.page.context.new_cdp_session(ada.page)).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["startUrl"]) == ([], f"http://cards.test:{site_port}/")


def test_no_colour_needs_light_dark():
    for sheet in (files("klondike_web") / "static/css").iterdir():
        assert not re.search(r":\s*light-dark\(", sheet.read_text("utf-8"))


@pytest.mark.parametrize("language", ["en", "ar"])  # Arabic has the longest catalogue
async def test_the_first_page_is_under_250_kb(visit, language):
    ada = await visit(locale=language)
    await expect(ada.page.locator(".columns")).to_be_visible()
    sizes = await ada.page.evaluate("performance.getEntries().map(entry => entry.decodedBodySize ?? 0)")
    assert 100_000 < sum(sizes) < 250_000


async def test_the_site_can_be_installed(visit, site_port):
    ada = await visit(f"http://127.0.0.1:{site_port}/profile/nobody")  # a browser trusts its own machine
    devtools = await ada.page.context.new_cdp_session(ada.page)
    problems = (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    assert [problem for problem in problems if problem["errorId"] != "in-incognito"] == []
    icon = await ada.page.request.get(await ada.page.locator("[rel=apple-touch-icon]").get_attribute("href"))
    assert (await icon.body()).startswith(b"\x89PNG")


@pytest.mark.slow
async def test_the_site_works_under_a_sub_path(visit, site_port, tmp_path):
    with Nginx(tmp_path, site_port, site_port) as nginx:
        ada = await visit("/cards", port=nginx.port)
        path = "/cards" + await ada.host("Ada")
        await ada.sees(f"http://cards.test:{nginx.port}{path}")
        await ada.page.wait_for_function("() => document.querySelector('.invitation img').naturalWidth > 0")
        bob = await visit(path, port=nginx.port)
        await bob.give_name("Bob")
        await ada.sees("Bob")
        await ada.button("Start the race").click()
        await bob.dealt()
        await bob.page.reload()
        await bob.dealt()
        await bob.page.get_by_role("link", name="Home").click()
        await bob.page.get_by_role("link", name="Profile").click()
        await bob.is_player("Bob")
        assert bob.page.url.endswith("/cards/profile")
