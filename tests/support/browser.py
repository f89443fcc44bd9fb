"""A person at a browser, who plays by real pointer and key events."""

import json
import shutil
from pathlib import Path

import redis
from playwright.async_api import expect

from klondike_engine import Move, Rules
from klondike_engine.cards import SUITS
from klondike_server.daily import keys as daily_keys
from klondike_server.races import keys as race_keys
from scripts.install_programs import CHROMIUM
from tests.support.deals import line_of, until_finish
from tests.support.wire import schema_faults

DESKTOP = {"viewport": {"width": 1280, "height": 760}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS_PHONE = {**PHONE, "viewport": {"width": 640, "height": 340}}
WITH_MOTION = {**DESKTOP, "reduced_motion": "no-preference"}
STOCK = 12
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
]
# The page's own copy of a module, whose address has the version in it.
IMPORT_MODULE = """
new MutationObserver(() => { window.mainScript ??= document.querySelector("script[src]")?.src; })
    .observe(document, { childList: true, subtree: true });
window.importModule = (path) => import(new URL(path, window.mainScript));
"""

expect.set_options(timeout=30_000)

# Where an element is headed, whatever point its animation has reached.
SPOT = """element => {
    const [x, y = 0] = element.style.translate.split(" ").map(parseFloat);
    const table = element.parentElement.getBoundingClientRect();
    return [table.left + x + element.offsetWidth / 2, table.top + y + 7];
}"""


def chromium() -> str:
    return next(filter(None, map(shutil.which, CHROMIUM)))


class Seat:
    def __init__(self, page, redis_url, errors=None):
        self.page = page
        self.errors = [] if errors is None else errors
        self._redis_url = redis_url
        self._touch = None
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and self.errors.append(line.text))
        page.on("websocket", lambda websocket: websocket.on("framereceived", self._check))

    def _check(self, frame):
        self.errors += schema_faults(frame)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    async def sees(self, text):
        await expect(self.page.locator("#app").get_by_text(text).first).to_be_visible()

    async def give_name(self, name):
        await self.page.get_by_label("Your name").fill(name)
        await self.page.keyboard.press("Enter")

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    async def answer(self, verb):
        await self.dialog.get_by_role("button", name=verb).click()

    async def is_player(self, name):
        """On the profile page."""
        await expect(self.page.locator("h1 bdi")).to_have_text(name)

    async def rename(self, name):
        await self.give_name(name)
        await self.is_player(name)

    async def link_code(self):
        await self.button("Play on another device").click()
        return await self.page.locator("strong.code").inner_text()

    async def use_code(self, code):
        await self.page.get_by_label("Code from another device").fill(code)
        await self.button("Use code").click()

    async def download(self, button):
        async with self.page.expect_download() as download:
            await self.button(button).click()
        return await (await download.value).path()

    async def new_tab(self, path):
        tab = Seat(await self.page.context.new_page(), self._redis_url, self.errors)
        await tab.page.goto(path)
        return tab

    async def resign_the_daily(self):
        await self.page.goto("/daily")
        await self.button("Start the clock").click()
        await self.dealt()
        await self.button("Resign").click()
        await self.answer("Resign")
        await self.sees("You reached 0/52")

    async def host(self, name):
        await self.button("Race friends").click()
        await self.give_name(name)
        await self.sees("Invite friends")
        return "/r/" + (await self.page.locator(".link").inner_text()).rpartition("/")[2]

    async def play_solo(self, **settings):
        script = "async settings => (await importModule('room/starting.js')).playSolo(settings)"
        await self.page.evaluate(script, settings)
        await self.dealt()

    async def dealt(self):
        await expect(self.page.locator(".card.up").nth(6)).to_be_attached()

    def line_to_finish(self):
        """Solve the room's secret deal, by reading it from the store."""
        code = self.page.url.partition("?")[0].rpartition("/")[2]
        with redis.from_url(self._redis_url) as store:
            document = json.loads(store.get(race_keys.room(code)) or store.get(daily_keys.day(code)))
        deal = document.get("race", document)["deal"]
        rules = Rules(**deal["rules"])
        return until_finish(deal["seed"], rules, line_of(deal["seed"], rules))

    def card(self, card):
        return self.page.locator(f'.card[data-card="{card}"]')

    async def spot(self, what):
        element = (
            self.card(what) if isinstance(what, str) else self.page.locator(f'.slot[data-pile="{what}"]')
        )
        return await element.evaluate(SPOT)

    async def use_finger(self):
        self._touch = await self.page.context.new_cdp_session(self.page)

    async def tap(self, what):
        await (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(*await self.spot(what))

    async def drag(self, card, pile, miss=(0, 0)):
        start, (x, y) = await self.spot(card), await self.spot(pile)
        end = x + miss[0], y + miss[1]
        if self._touch:
            for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
                touches = [{"x": x, "y": y} for x, y in points]
                await self._touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        else:
            await self.page.mouse.move(*start)
            await self.page.mouse.down()
            await self.page.mouse.move(*end)
            await self.page.mouse.up()

    async def play(self, moves):
        for move in map(Move.parse, moves):
            if move.card is None:
                await self.tap(STOCK)
                continue
            pile = move.target + SUITS.index(move.card[1]) * (move.target == 7)
            if move.target < 7:  # a card that has not been seen yet cannot be built on
                await self.column_is_turned(pile)
            await self.drag(move.card, pile, miss=(9, 14))

    async def send(self, moves):
        """Play behind the table's back. A move by pointer costs a tenth of a second of CPU."""
        script = """async moves => {
            const { connection } = await importModule('core/connection.js');
            await Promise.all(moves.map((move) => connection.ask('move', { move })));
        }"""
        await self.page.evaluate(script, moves)

    async def hurry_through(self, moves):
        """Only the last few are played on the table."""
        await self.send(moves[:-3])
        await self.page.reload()
        await self.dealt()
        await self.play(moves[-3:])

    async def column_is_turned(self, pile):
        column = f'.card[data-pile="{pile}"]'
        await self.page.wait_for_selector(f".table:not(:has({column})), {column}.up", state="attached")

    async def cards_shown(self):
        script = "cards => cards.map(card => `${card.dataset.card} ${card.dataset.pile}`).sort()"
        return await self.page.locator(".card").evaluate_all(script)

    async def violations(self):
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text())
        found = (await self.page.evaluate("axe.run()"))["violations"]
        return [(each["id"], each["nodes"][0]["html"][:200]) for each in found]
