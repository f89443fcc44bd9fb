"""Each screen, as a narrow phone, a screen reader and a translator meet it."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from klondike_words import languages
from scripts.update_catalogues import template
from tests.support.screens import SCREENS
from tests.support.world import KNOWN_DEAL, KNOWN_LINE

NARROW = {"viewport": {"width": 320, "height": 568}}
INSPECTOR = (Path(__file__).parent / "inspect_words.js").read_text("utf-8")
GREEK = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπϙρστθωςχυζ")


def stretched(text):
    """A third longer, in Greek letters, with its values' names left alone."""
    parts = re.split(r"(\{\w+\})", text)
    parts[::2] = [
        re.sub(r"[a-z]{3,}", lambda word: word[0] + word[0][: len(word[0]) // 3], part).translate(GREEK)
        for part in parts[::2]
    ]
    return "".join(parts)


@pytest.fixture
def pseudo_language(monkeypatch):
    """It goes by Greek's tag, so that dates and numbers have no Latin letters either."""
    catalogue = template()
    for message in catalogue:
        message.string = tuple(map(stretched, message.id)) if message.pluralizable else stretched(message.id)
    monkeypatch.setitem(languages._loaded, "el", languages.Translation("el", catalogue))
    languages.tags().append("el")
    yield "el"
    languages.tags().remove("el")


async def each_screen(scene, seat):
    """Yield a name for each screen once it is shown, those that one must play to reach included."""
    page = seat.page

    async def open_at(path, ready="h1"):
        await page.goto(path)
        await expect(page.locator(ready).first).to_be_attached()

    for name, set_up in SCREENS.items():
        await open_at(
            (await set_up(scene))[0],
            {"home": ".columns", "results": ".chart", "race": ".chart"}.get(name, "h1"),
        )
        yield name
    for path in ("/help", "/learn", "/recover", "/schedule", "/r/NOSUCH", "/moderation?list=log", "/quick"):
        await open_at(path, ".waiting-seats .face" if path == "/quick" else ".panel, .card.up")
        yield path
    await open_at(f"/par?seed={KNOWN_DEAL['seed']}", ".card.up")
    yield "par"
    await seat.play_solo(**KNOWN_DEAL)
    await seat.play(KNOWN_LINE[:2])
    yield "solo"
    await page.keyboard.press("p")
    await expect(page.locator(".paused")).to_be_visible()
    yield "paused"
    await page.locator(".actions button").last.click()
    await expect(seat.dialog).to_be_visible()
    yield "dialog"
    await seat.dialog.locator(".primary").click()
    await expect(page.locator(".chart")).to_be_visible()
    yield "solo results"
    await page.locator(".moment a").click()
    await expect(page.locator(".blame")).to_be_visible()
    yield "review"
    await open_at(f"/r/{await scene.room()}", ".start")
    yield "seated"
    await scene.rival.ask("start")
    await seat.dealt()
    yield "racing"
    await scene.world.win(scene.rival)
    await page.locator(".actions button").nth(3).click()
    await seat.dialog.locator(".primary").click()
    await expect(page.locator(".podium")).to_be_visible()
    yield "own results"


@pytest.mark.slow
async def test_a_stretched_language_is_neither_left_out_nor_cut_off(scene, visit, pseudo_language):
    ada = await visit(port=scene.world.node.port, token=scene.me.token, device=NARROW, locale=pseudo_language)
    inspect = f"() => {{ {INSPECTOR}; return wordFaults() }}"
    found = {name: await ada.page.evaluate(inspect) async for name in each_screen(scene, ada)}
    assert {name: faults for name, faults in found.items() if faults} == {}
    await ada.page.locator("h1").evaluate("heading => heading.append('Planted')")
    await ada.page.locator(".primary").first.evaluate(
        "button => { button.style.cssText = 'width: 9px; min-width: 0; white-space: pre' }"
    )
    assert {fault.partition(":")[0] for fault in await ada.page.evaluate(inspect)} == {
        "untranslated",
        "cut off",
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        NARROW | {"color_scheme": "light"},
        {"viewport": {"width": 1366, "height": 650}, "color_scheme": "dark", "locale": "ar"},
    ],
    ids=["narrow and light", "wide, dark and right to left"],
)
async def test_every_screen_passes_axe_and_fits_its_width(scene, visit, options):
    ada = await visit(port=scene.world.node.port, token=scene.me.token, device=options)

    async def faults():
        is_too_wide = await ada.page.evaluate("document.documentElement.scrollWidth > innerWidth")
        return [*await ada.violations(), *(["too wide"] if is_too_wide else [])]

    found = {name: await faults() async for name in each_screen(scene, ada)}
    await ada.page.goto("/api/v1/")
    found["reference"] = await faults()
    assert {name: faults for name, faults in found.items() if faults} == {}


async def test_black_suits_stay_on_paper_in_dark_forced_colours(visit):
    ada = await visit(forced_colors="active", color_scheme="dark")
    await ada.play_solo(seed="42")
    await expect(ada.page.locator(".card.up .front").first).to_have_css(
        "background-color", "rgb(255, 253, 247)"
    )
