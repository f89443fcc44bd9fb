"""What people wait for: a server's start, and a first and second visit on a slow phone."""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from playwright.async_api import Browser, Page, async_playwright

from benchmarks.meters import Figures, print_table
from klondike_client import Client
from tests.support.browser import PHONE, QUIET, chromium
from tests.support.processes import NodeProcess

_LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
_SLOWER_BY = 4
_DEALT = "() => document.querySelectorAll('.card.up').length >= 7 && performance.now()"


async def _slow_phone(browser: Browser) -> Page:
    page = await (await browser.new_context(**PHONE)).new_page()  # type: ignore[arg-type]
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Network.enable")
    await devtools.send("Network.emulateNetworkConditions", _LINE)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWER_BY})
    return page


async def _from_home(page: Page, site: str) -> float:
    """Return the seconds until there are cards, for someone who presses the button as soon as it shows."""
    await page.goto(site, wait_until="commit")
    button = page.get_by_role("button", name="Play solo").first
    for event in ("pointerdown", "click"):
        await button.dispatch_event(event)
    return float(await (await page.wait_for_function(_DEALT)).json_value()) / 1000


async def _visits(site: str) -> Figures:
    async with async_playwright() as playwright, Client(site) as host:
        browser = await playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        page = await _slow_phone(browser)
        figures = {"first visit s": await _from_home(page, site)}
        await page.goto("about:blank")
        figures["second visit s"] = await _from_home(page, site)
        room = await host.create_room()
        page = await _slow_phone(browser)
        await page.goto(f"{site}/r/{room.code}", wait_until="commit")
        shown = await page.wait_for_function(
            "() => document.querySelector('#app input') && performance.now()"
        )
        return figures | {"first visit by an invitation s": await shown.json_value() / 1000}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = []
    for _ in range(parser.parse_args().runs):
        with tempfile.TemporaryDirectory() as folder:
            began = time.perf_counter()
            with NodeProcess(Path(folder)) as node:
                ready_s = time.perf_counter() - began
                runs.append({"ready s": ready_s} | asyncio.run(_visits(f"http://127.0.0.1:{node.port}")))
    print_table({"A new SQLite site": runs}, list(runs[0]), places=1)


if __name__ == "__main__":
    main()
