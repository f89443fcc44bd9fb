"""At any window size, nothing hides an index or a control, and a hit is where the card is painted."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from klondike_engine import Position
from tests.support.deals import SHORT_DEAL, SHORT_LINE, board
from tests.support.wire import Wire

PHONES = [(320, 568), (360, 640), (375, 553), (390, 664), (412, 800)]
SIDEWAYS_PHONES = [(568, 320), (640, 340), (844, 340), (932, 400)]
LARGER = [(width, height) for width in (600, 768, 896, 1024, 1248, 1366, 1440) for height in (500, 650, 790)]
SIZES = [*PHONES, *SIDEWAYS_PHONES, *LARGER, (768, 1024), (1920, 1000)]

LONGEST = board(
    "| KH QS JH TS", *[""] * 5, "2C 3C 4C 5C 6C 7C | KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS", waste="TD TC QD"
)
LATE = board("| KH", "| KS", "| KD", waste="QH QS QD JD", foundations=(13, 10, 11, 11))
BOARDS = [
    Position.deal("42").view() | {"fan": 1},
    LONGEST.view() | {"fan": 3, "stock": 27},
    LATE.view() | {"fan": 3},
]
INSPECTOR = (Path(__file__).parent / "inspect_layout.js").read_text("utf-8")
SAY = """async ([toast, trouble]) => {
    const notices = await importModule("core/notices.js");
    notices.toast(toast);
    notices.showConnectionTrouble(trouble);
}"""


async def faults_by_size(seat, toast, trouble="", sizes=SIZES):
    found = []
    for width, height in sizes:
        await seat.page.set_viewport_size({"width": width, "height": height})
        await seat.page.evaluate(SAY, [toast, trouble])
        if faults := await seat.page.evaluate(
            f"boards => {{ {INSPECTOR}; return layoutFaults(boards) }}", BOARDS
        ):
            found.append(f"{width}x{height}: {'; '.join(faults)}")
    return "\n".join(found)


@pytest.mark.slow
async def test_eight_racers_with_finish_a_toast_and_a_lost_line_fit_every_window(visit, site_port):
    ada = await visit()
    code = (await ada.host("Ada Lovelace")).rpartition("/")[2]
    rivals = [await (await Wire.open(site_port)).hello(f"Rival number {number}") for number in range(7)]
    for rival in rivals:
        await rival.ask("join", code=code)
    configure = "async deal => (await importModule('core/connection.js')).connection.ask('configure', deal)"
    await ada.page.evaluate(configure, SHORT_DEAL | {"countdown_s": 0, "hints": True, "series": 3})
    await ada.button("Start the race").click()
    await ada.dealt()
    await ada.hurry_through(SHORT_LINE)
    await expect(ada.button("Finish")).to_be_visible()
    await expect(ada.page.locator(".rivals li")).to_have_count(8)
    assert await faults_by_size(ada, "Rival number 3 pressed Finish with 31 cards to go: 1st in 2:41.5") == ""
    assert await faults_by_size(ada, "The connection was lost.", "Offline. Reconnecting…") == ""
    for rival in rivals:
        await rival.close()


@pytest.mark.slow
async def test_a_solo_table_with_the_longest_refusal_fits_every_window(visit):
    ada = await visit()
    await ada.play_solo(seed="42", rules={"passes": 3, "scoring": "vegas"})
    refusal = "The queen of diamonds cannot go on the seven of diamonds: build down, in the other colour."
    assert await faults_by_size(ada, refusal) == ""


async def test_the_sweep_sees_a_planted_fault(visit):
    ada = await visit()
    await ada.play_solo(seed="42")
    await ada.page.locator(".news").evaluate("news => { news.style.translate = '0 -120px' }")
    assert '"Covering" overlaps felt' in await faults_by_size(ada, "Covering", sizes=PHONES)


async def test_a_card_that_has_landed_covers_no_neighbour(visit):
    ada = await visit(device={"viewport": {"width": 844, "height": 300}}, reduced_motion="no-preference")
    await ada.play_solo(seed="42")
    await ada.play(["draw", "draw", "AC f"])
    is_below_the_next = """() => {
        const layer = (selector) => Number(document.querySelector(selector).style.zIndex);
        return layer('[data-card="AC"][data-pile="7"]') < layer('.slot[data-pile="8"]');
    }"""
    await ada.page.wait_for_function(is_below_the_next)
